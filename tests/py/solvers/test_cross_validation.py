"""Cross-validation, against refitting every training set from scratch."""

import numpy as np
import pytest

import fitscope
from fitscope import cross_validate
from support.closeness import assert_close
from support.data import linear_problem, normal, shuffled
from support.optimality import HARD_DESIGNS, correlated, powers


def rare_levels(seed):
    """Columns that are constant, or collinear, only once certain rows are held out."""
    X, y = linear_problem(seed, 40, 2)
    return np.c_[X, np.eye(40)[:, :2] * 0.1 + 0.3, X[:, 0] + np.eye(40)[5]], y


def outlier(seed):
    X, y = linear_problem(seed, 40, 3)
    X[0, 0], y[1] = 1e7, 1e4
    return X, y


def tall_powers(seed):
    x = np.linspace(0, 1, 90)
    return np.c_[powers(x, 8), np.eye(90)[0], np.ones(90)], np.sin(6 * x) + normal(seed, 90) / 4


DESIGNS = {
    **HARD_DESIGNS,
    "rare levels": rare_levels,
    "outlier": outlier,
    "tall powers": tall_powers,
    "many columns": lambda seed: linear_problem(seed, 500, 60),
}


def refitted(X, y, folds, lam, mix, standardize):
    """The pooled error and its standard error."""
    squares = np.zeros(len(y))
    groups = [folds == k for k in range(folds.max() + 1)]
    for out in groups:
        fit = fitscope.elastic_net(X[~out], y[~out], lam * (~out).mean(), mix, standardize)
        squares[out] = (y[out] - fit.predict(X[out])) ** 2
    spread = sum(out.mean() * (squares[out].mean() - squares.mean()) ** 2 for out in groups)
    return squares.mean(), (spread / (len(groups) - 1)) ** 0.5


@pytest.mark.parametrize("mix", [0.0, 0.5, 1.0])
@pytest.mark.parametrize("design", DESIGNS)
def test_it_equals_refitting_each_fold(design, mix):
    X, y = DESIGNS[design](0)
    for standardize, lam, folds in [(True, 0.2, 6), (False, 3.0, 3)]:
        scores = cross_validate(X, y, "elastic_net", folds, [lam], standardize, l1_ratio=mix)
        mse, se = refitted(X, y, scores.folds, lam, mix, standardize)
        assert_close([*scores.mse, *scores.se], [mse, se], absolute=1e-6 * mse)


def test_columns_are_scaled_inside_each_fold():
    scores = cross_validate([1, 2, 3, 4, 5, 20], [1, 3, 2, 5, 4, 6], "ridge", [0, 1, 2] * 2, [6])
    assert_close(scores.mse, [4.260757], absolute=1e-6)


@pytest.mark.parametrize("penalty", ["ridge", "lasso"])
def test_leaving_one_out_at_zero_is_the_leverage_shortcut(penalty):
    line = cross_validate([1, 2, 3, 4, 5], [1, 3, 2, 5, 4], penalty, folds=5, lambdas=[0])
    assert_close(line.mse, [1.811480], absolute=1e-6)
    X, y = tall_powers(0)
    scores = cross_validate(X[:, :8], y, penalty, folds=90, lambdas=[0])
    assert_close(scores.mse, [fitscope.leave_one_out(fitscope.ols(X[:, :8], y)).mse], rel=1e-7)


def test_the_two_chosen_lambdas():
    scores = cross_validate(*correlated(0, 60, 20, 0.5))
    best = scores.mse.argmin()
    assert (np.diff(scores.lambdas) < 0).all()
    assert scores.lambda_min == scores.lambdas[best]
    within = scores.lambdas[scores.mse <= scores.mse[best] + scores.se[best]]
    assert scores.lambda_1se == within.max() > scores.lambda_min


@pytest.mark.parametrize("mix", [0.0, 0.5, 1.0])
def test_the_default_grid_reaches_the_best_lambda_when_there_is_little_noise(mix):
    X, y = linear_problem(0, 60, 4, noise=1e-5)
    fractions = []
    scores = cross_validate(X, y * 1e4, "elastic_net", l1_ratio=mix, progress=fractions.append)
    assert scores.mse.min() < 1.1 * cross_validate(X, y * 1e4, lambdas=[0]).mse[0]
    assert fractions == sorted(fractions)
    assert fractions[0] > 0
    assert fractions[-1] == 1


def test_a_given_grid_that_ends_too_soon_gets_a_note():
    scores = cross_validate(*linear_problem(0, 60, 4), lambdas=[30, 60, 45])
    assert scores.lambdas.tolist() == [60, 45, 30]
    assert "still falling" in scores.notes[0]


def test_folds_are_even_seeded_and_reusable():
    X, y = linear_problem(0, 23, 3)
    first, other = (cross_validate(X, y, folds=5, seed=seed) for seed in (0, 1))
    assert np.bincount(first.folds).tolist() == [5, 5, 5, 4, 4]
    assert first.folds.tolist() == cross_validate(X, y, "ridge", 5).folds.tolist()
    assert first.folds.tolist() != other.folds.tolist()
    relabelled = cross_validate(X, y, folds=other.folds * 10 - 7)
    assert relabelled.mse.tolist() == other.mse.tolist()


@pytest.mark.parametrize("penalty", ["ridge", "lasso"])
@pytest.mark.parametrize("design", ["plain", "wide", "binary", "dummies"])
def test_units_shifts_and_row_order_change_nothing(design, penalty):
    X, y = HARD_DESIGNS[design](3)
    scores, rows = cross_validate(X, y, penalty, 3), shuffled(0, len(y))
    units = np.logspace(-30, 30, X.shape[1])
    moved = cross_validate((X[rows] + 9) * units, (y[rows] + 9) * 1e-9, penalty, scores.folds[rows])
    assert_close(moved.mse, scores.mse * 1e-18, rel=1e-7)
    assert_close(moved.lambda_1se, scores.lambda_1se * (1e-9 if penalty == "lasso" else 1), 1e-7)


@pytest.mark.parametrize("mix", [0.0, 0.5, 1.0])
def test_the_smallest_and_flattest_data(mix):
    pair = cross_validate([1, 2], [3, 5], "elastic_net", 2, l1_ratio=mix)
    assert_close(pair.mse, 4)
    flat = cross_validate(normal(0, 12, 2), [0.1] * 12, "elastic_net", l1_ratio=mix)
    assert not flat.mse.any()
    assert flat.lambda_min == flat.lambdas[0]


@pytest.mark.parametrize(
    ("n", "folds", "cause"),
    [
        (1, 2, "at least 2 rows"),
        (4, 10, "4 rows cannot fill 10 folds"),
        (4, 1, "at least 2"),
        (4, 2.5, "whole number"),
        (4, [0, 1, 0], "folds has 3"),
        (4, [0, 1, 0, 0.5], "whole numbers"),
        (4, [3, 3, 3, 3], "all rows are in one"),
    ],
)
def test_bad_folds_name_their_cause(n, folds, cause):
    with pytest.raises(ValueError, match=cause):
        cross_validate(*linear_problem(0, n, 2), folds=folds)


@pytest.mark.parametrize("mix", [0.0, 0.5, 1.0])
def test_extra_lambdas_are_scored_in_their_order_but_never_chosen(mix):
    X, y = linear_problem(0, 40, 3, noise=0.1)
    scores = cross_validate(X, y, "elastic_net", 5, [20, 10], l1_ratio=mix, extra=[0, 50, 2])
    assert (scores.lambdas.tolist(), scores.lambda_min) == ([20, 10], 10)
    assert scores.extra.mse[0] < scores.mse.min()
    for lam, mse, se in zip([0, 50, 2], scores.extra.mse, scores.extra.se, strict=True):
        assert_close([mse, se], refitted(X, y, scores.folds, lam, mix, True), rel=1e-7)


@pytest.mark.parametrize("mix", [0.0, 1.0])
@pytest.mark.parametrize(("n", "p"), [(30, 2), (8, 12)])
def test_a_column_that_varies_only_by_rounding_in_a_fold_is_constant_there(n, p, mix):
    X, y = linear_problem(0, n, p)
    X[:, 0] = np.where(np.arange(n) % 2, 0.1 + 0.2, 0.3)
    X[0, 0] = 0.4
    scores = cross_validate(X, y, "elastic_net", 4, [0.01], l1_ratio=mix)
    assert_close(scores.mse, [refitted(X, y, scores.folds, 0.01, mix, True)[0]], rel=1e-7)


@pytest.mark.parametrize("likeness", [0, 3])
def test_ridge_on_many_columns_is_scored_as_its_refits_are(likeness):
    X, y = linear_problem(5, 400, 60)
    X = X + likeness * np.cumsum(X, axis=1)
    folds = np.arange(400) % 2
    scores = cross_validate(X, y, "ridge", folds, lambdas=[300, 1, 0])
    for lam, mse in zip(scores.lambdas, scores.mse, strict=True):
        fits = [fitscope.ridge(X[folds != k], y[folds != k], lam / 2) for k in (0, 1)]
        errors = [y[folds == k] - fit.predict(X[folds == k]) for k, fit in enumerate(fits)]
        assert_close(mse, np.mean(np.square(errors)), rel=1e-10)


@pytest.mark.parametrize("mix", [0.0, 0.5, 1.0])
@pytest.mark.parametrize("kind", ["plain", "rare level", "outlier", "near duplicate", "weighted"])
def test_folds_of_many_columns_are_scored_as_their_refits_are(monkeypatch, kind, mix):
    monkeypatch.setattr("fitscope.numerics.fold.SPARSE_COLUMNS", 10)
    X, y = linear_problem(3, 80, 14)
    weights = 1 + np.arange(80) % 5 if kind == "weighted" else np.ones(80)
    if kind == "rare level":
        X[:, 0], X[:, 1] = np.eye(80)[7], 3.0
    if kind == "outlier":
        X[0, 0] = 1e7
    if kind == "near duplicate":
        X[:, 0] = X[:, 1] + 1e-7 * X[:, 0]
    options = {"l1_ratio": mix, "weights": weights}
    scores = cross_validate(X, y, "elastic_net", 4, [30, 0.3], **options)
    for lam, mse in zip(scores.lambdas, scores.mse, strict=True):
        errors = np.zeros(80)
        for out in (scores.folds == k for k in range(4)):
            share = lam * 0.75
            fit = fitscope.elastic_net(X[~out], y[~out], share, mix, weights=weights[~out])
            errors[out] = y[out] - fit.predict(X[out])
        assert_close(mse, np.average(errors**2, weights=weights), rel=1e-6)
