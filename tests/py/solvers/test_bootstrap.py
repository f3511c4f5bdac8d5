import numpy as np
import pytest

from fitscope import bootstrap, diagnostics, huber, inference, lm, ols, polyfit, ridge
from fitscope.stats.resampling import random_rows
from support.closeness import assert_close
from support.data import linear_problem, normal, trial

X, Y = linear_problem("bootstrap", 40, 3)
WEIGHTS = np.exp(normal("weights", 40))
FITS = {
    "plain": lambda rows: ols(X[rows], Y[rows]),
    "weighted": lambda rows: ols(X[rows], Y[rows], weights=WEIGHTS[rows]),
    "no intercept": lambda rows: ols(X[rows], Y[rows], False, weights=WEIGHTS[rows]),
    "polynomial": lambda rows: polyfit(X[rows, 0] + 2000, Y[rows], 4),
    "polynomial through 0": lambda rows: polyfit(X[rows, 0], Y[rows], 2, False),
    "timestamps": lambda rows: ols(1.7e12 + 1e3 * X[rows], Y[rows]),
    "tiny": lambda rows: ols(X[rows], 1e-200 * Y[rows]),
    "a far point": lambda rows: ols(np.append(X[1:, 0], 1e9)[rows], Y[rows]),
    "the mean": lambda rows: lm("y ~ 1", {"y": Y[rows]}),
}


def picks(n, count, seed):
    return np.concatenate(list(random_rows(n, count, seed)))


def codes(result):
    return [note.code for note in result.notes]


@pytest.mark.parametrize("name", FITS)
def test_each_draw_is_the_fit_to_the_rows_that_were_picked(name):
    fit_to = FITS[name]
    draws = bootstrap(fit_to(slice(None)), 12, seed=3).draws
    assert_close(draws, [fit_to(rows).parameters for rows in picks(40, 12, 3)], rel=1e-8)


def test_a_formula_is_resampled_by_its_rows():
    data = trial()
    fit = lm("log(y) ~ a + g * b", data, weights="w")
    again = [
        lm("log(y) ~ a + g * b", {key: data[key][rows] for key in data}, weights="w").parameters
        for rows in picks(30, 5, 0)
    ]
    assert_close(bootstrap(fit, 5).draws, again, rel=1e-9)


def test_a_seed_picks_the_same_rows_on_every_platform_and_more_draws_keep_the_first():
    assert picks(6, 2, 0).tolist() == [[5, 2, 4, 5, 2, 0], [1, 5, 3, 2, 2, 5]]
    many = picks(3000, 50, 1)  # In several blocks.
    assert (picks(3000, 30, 1) == many[:30]).all()
    assert (many.min(), many.max()) == (0, 2999)
    assert (picks(3000, 1, 2) != many[:1]).any()


def test_rows_of_weight_zero_are_never_picked():
    weights = np.arange(40) >= 10
    assert_close(
        bootstrap(ols(X, Y, weights=weights * 1.0), 20).draws,
        bootstrap(ols(X[10:], Y[10:]), 20).draws,
        rel=1e-9,
    )


@pytest.mark.parametrize("weights", [np.ones(40), WEIGHTS])
def test_resampled_residuals_give_the_classical_errors_if_the_weights_are_right(weights):
    fit = ols(X, X.sum(axis=1) + normal("noise", 40) / np.sqrt(weights), weights=weights)
    found = bootstrap(fit, 4000, method="residuals")
    # The residuals' own estimate of σ is not quite the pooled one.
    expected = inference(fit).stderr * diagnostics(fit).studentized.std()
    assert_close(found.stderr, expected, rel=0.035)
    assert (abs(found.draws.mean(axis=0) - fit.parameters) < 0.06 * found.stderr).all()


@pytest.mark.parametrize("rare", [0.0, 1.0])
def test_a_category_of_one_row_has_no_interval_and_spoils_no_other(rare):
    flag = np.where(np.arange(40) == 0, rare, 1 - rare)
    fit = ols(np.c_[X[:, 0], flag], Y)
    found = bootstrap(fit, 60)
    lacks_it = (picks(40, 60, 0) != 0).all(axis=1)
    # Where the rare row is the only 0, the intercept is its own, and is lost with it.
    lost = np.array([rare == 0, False, True])
    assert (np.isnan(found.draws) == np.outer(lacks_it, lost)).all()
    assert (np.isnan(found.intervals[:, 0]) == lost).all()
    assert (np.isnan(found.stderr) == lost).all()
    assert codes(found) == ["many-degenerate-resamples"]

    remedy = bootstrap(fit, 4000, method="residuals")
    assert_close(remedy.stderr, inference(fit).stderr, rel=0.05)


def test_a_few_degenerate_resamples_are_left_out_and_counted():
    found = bootstrap(ols([1, 2, 3, 4], [1, 3, 2, 5]), 400)
    rows = picks(4, 400, 0)
    one_point = (rows == rows[:, :1]).all(axis=1)
    assert one_point.any()
    assert (np.isnan(found.draws) == one_point[:, None]).all()
    assert np.isfinite(found.intervals).all()
    assert codes(found) == ["degenerate-resamples", "few-rows"]
    assert f"Up to {one_point.sum()} of" in found.notes[0]


def test_collinear_columns_have_no_draws_and_the_others_keep_theirs():
    found = bootstrap(ols(np.c_[X, 2 * X[:, 0], np.full(40, 7)], Y), 50)
    assert np.isnan(found.draws[:, [1, 4, 5]]).all()
    assert_close(found.draws[:, [0, 2, 3]], bootstrap(ols(X, Y), 50).draws[:, [0, 2, 3]], rel=1e-9)
    assert "undetermined-errors" in codes(found)


def test_too_few_resamples_give_no_interval():
    assert np.isfinite(bootstrap(ols(X, Y), 39).intervals).all()
    found = bootstrap(ols(X, Y), 38)
    assert np.isnan(found.intervals).all()
    assert codes(found) == ["few-resamples"]


@pytest.mark.parametrize("y", [3 + 2 * X[:, 0], np.full(40, 3.0)])
def test_a_perfect_fit_never_moves(y):
    fit = ols(X[:, 0], y)
    assert_close(bootstrap(fit, 50).intervals, np.c_[fit.parameters, fit.parameters])


def test_progress_rises_to_one():
    done = []
    bootstrap(ols(X, Y), 4000, progress=done.append)
    assert len(done) > 1 and done == sorted(done) and done[-1] == 1


@pytest.mark.parametrize(
    ("fit", "options", "cause"),
    [
        (ridge(X, Y, 1.0), {}, "not a penalized fit"),
        (huber(X, Y), {}, "needs a fit from ols"),
        (ols(X[:4], Y[:4]), {}, "more rows than parameters"),
        (X, {"resamples": Y}, "needs a fit from ols or polyfit, not a value of type ndarray"),
        (ols(X, Y), {"resamples": 0}, "resamples must be"),
        (ols(X, Y), {"seed": 0.5}, "seed must be"),
        (ols(X, Y), {"level": 95}, "level must be"),
        (ols(X, Y), {"method": "wild"}, "method must be"),
    ],
)
def test_refusals_name_their_cause(fit, options, cause):
    with pytest.raises(ValueError, match=cause):
        bootstrap(fit, **options)
