"""The plane's numbers, against the library, the textbook's formulas and simulation."""

import random
from typing import get_type_hints

import numpy as np
import pytest

import fitscope
from fitscope.stats.resampling import normal_draws
from fitscope.views.plane import MOST_POINTS, view
from support.replies import mismatches
from support.views import sample_of

N, NOISE = 30, 2.0
TRUE_SLOPES = np.array([0.3, -0.1])


def draws(seed, *shape):
    return normal_draws(random.Random(seed), int(np.prod(shape))).reshape(shape)


def measured(n=N):
    """Correlated predictors in different units, far from 0."""
    u, v, noise = draws(1, 3, n)
    a, b = 100 + 5 * u, -40 + 9 * (u + v)
    return sample_of(7 + np.column_stack([a, b]) @ TRUE_SLOPES + NOISE * noise, a=a, b=b)


def made_up():
    sample = measured()
    sample.truth = {"intercept": 7.0, "coef": TRUE_SLOPES, "noise": NOISE}
    return sample


def simulated_slopes(X, lam, count=20_000):
    """Ridge by its normal equation, on many samples with these x."""
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    Y = X @ TRUE_SLOPES + NOISE * draws(2, count, len(X))
    return np.linalg.solve(Z.T @ Z + lam * np.eye(2), Z.T @ Y.T).T / X.std(axis=0)


@pytest.mark.parametrize("lam", [0.0, 4.0])
@pytest.mark.parametrize("sample", [measured, made_up])
def test_each_plane_is_the_librarys_fit_to_the_points_that_are_drawn(sample, lam):
    reply = view(sample(), 0.9, lam)
    assert mismatches(reply, get_type_hints(view, include_extras=True)["return"]) == []
    X = reply["points"]["predictors"].T
    responses, planes = reply["points"]["responses"].reshape(-1, N), reply["fitted"]
    assert len(responses) == (20 if sample is made_up else 1)
    for k, y in enumerate(responses):
        fit = fitscope.ridge(X, y, lam)
        parameters = [planes["intercepts"][k], *planes["slopes"][:, k]]
        assert parameters == pytest.approx(fit.parameters, rel=1e-10)
        assert reply["levels"][k] == pytest.approx(fit.predict([reply["centre"]])[0])
        assert (reply["rss"][k], reply["r2"][k]) == pytest.approx((fit.rss, fit.r2))


@pytest.mark.parametrize("correlation", [-0.999, 0, 0.5, 0.99])
def test_made_up_data_takes_a_correlation_exactly_and_keeps_its_noise(correlation):
    sample = made_up()
    reply = view(sample, correlation)
    X, y = reply["points"]["predictors"].T, reply["points"]["responses"][:N]
    assert [np.corrcoef(X.T)[0, 1], reply["correlation"]] == pytest.approx([correlation] * 2)
    assert X.std(axis=0) == pytest.approx(sample.X.std(axis=0))
    assert y - X @ TRUE_SLOPES == pytest.approx(sample.y - sample.X @ TRUE_SLOPES)
    assert reply["inflation"] == pytest.approx((1 - correlation**2) ** -0.5)
    apart = np.array(view(sample, 0.0)["fitted"]["wobble"])
    assert reply["fitted"]["wobble"] == pytest.approx(reply["inflation"] * apart)
    # The axes hold still, and hold every x.
    assert np.array(reply["ends"]) == pytest.approx(np.array(view(made_up())["ends"]))
    for (low, high), column in zip(reply["ends"], X.T, strict=False):
        assert low <= column.min() and column.max() <= high


def test_measured_data_keeps_its_correlation_and_its_wobble_is_the_standard_error():
    sample = measured()
    reply = view(sample, 0.0)
    assert reply["truth"] is None
    assert (reply["points"]["predictors"].T == sample.X).all()
    X = np.column_stack([np.ones(N), sample.X])
    variance = np.linalg.lstsq(X, sample.y)[1][0] / (N - 3)
    errors = np.sqrt(variance * np.linalg.inv(X.T @ X).diagonal()[1:])
    assert reply["fitted"]["wobble"] == pytest.approx(errors)
    # The outlines scatter as the sentence says, within what 20 samples allow.
    outlines = reply["fitted"]["slopes"].T
    assert outlines.std(axis=0) == pytest.approx(errors, rel=0.35)
    assert np.corrcoef(outlines.T)[0, 1] == pytest.approx(-reply["correlation"], abs=0.25)


@pytest.mark.parametrize(
    ("correlation", "lam", "verdict"),
    [
        (0.0, 0.1, "even"),
        (0.0, 30, "worse"),
        (0.99, 0.3, "better"),
        (0.99, 100, "better"),
        (0.9, 30, "worse"),
    ],
)
def test_wobble_bias_and_the_verdict_on_ridge_agree_with_simulation(correlation, lam, verdict):
    reply = view(made_up(), correlation, lam)
    X, truth = reply["points"]["predictors"].T, reply["truth"]
    slopes = simulated_slopes(X, lam)
    misses, unpenalized = slopes - TRUE_SLOPES, simulated_slopes(X, 0) - TRUE_SLOPES
    assert reply["fitted"]["wobble"] == pytest.approx(slopes.std(axis=0), rel=0.02)
    assert truth["biases"] == pytest.approx(misses.mean(axis=0), abs=0.04 * truth["wobble"])
    errors = [np.sqrt(np.mean(each**2)) for each in (misses, unpenalized)]
    assert [truth["error"], truth["least_squares_error"]] == pytest.approx(errors, rel=0.02)
    ratio = errors[0] / errors[1]
    found = "better" if ratio < 0.95 else "worse" if ratio > 1.05 else "even"
    assert truth["verdict"] == found == verdict


def test_every_row_is_fitted_though_only_some_are_drawn():
    whole = measured(5000)
    y = whole.y.copy()
    y[0] = np.nan
    reply = view(sample_of(y, a=whole.X[:, 0], b=whole.X[:, 1]))
    rows = reply["points"]["rows"]
    assert (reply["n"], len(set(rows.tolist())), rows[0], rows[-1]) == (4999, MOST_POINTS, 1, 4999)
    assert (reply["points"]["responses"] == y[rows]).all()
    assert reply["fitted"]["slopes"][:, 0] == pytest.approx(fitscope.ols(whole.X[1:], y[1:]).coef)
    assert [note.code for note in reply["notes"]] == ["rows-left-out"]


def test_timestamps_and_tiny_units_keep_their_slopes():
    t, b = 1.7e12 + 1000 * np.arange(6), 1e-9 * np.array([1, 0, 2, 5, 1, 3])
    reply = view(sample_of(0.002 * (t - t[0]) + 3e9 * b, t=t, b=b))
    assert reply["fitted"]["slopes"][:, 0] == pytest.approx([0.002, 3e9], rel=1e-12)
    assert (reply["noise"], reply["rss"][0], reply["fitted"]["wobble"]) == (0, 0, [0, 0])


def test_a_constant_response_is_a_level_plane_with_no_r2():
    reply = view(sample_of([0.1 + 0.2, 0.3, 0.3, 0.3], a=[1, 2, 3, 4], b=[0, 1, 1, 3]), lam=1.0)
    assert reply["fitted"]["slopes"][:, 0].tolist() == [0, 0]
    assert np.isnan(reply["r2"][0]) and reply["noise"] == 0


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({"a": [1, 2, 3, 4]}, "needs two predictors, but a is the only one"),
        ({"a": [1, 2, 3, np.nan], "b": [1, 0, 2, 2]}, "at least 4 complete rows"),
        ({"a": [1, 2, 3, 4], "b": [5, 5, 5, 5]}, "b is the same in every row"),
        ({"c": [0, 10, 20, 37], "f": [32, 50, 68, 98.6]}, "c and f are collinear"),
        ({"a": [1e200, 2, 3, 4], "b": [1, 0, 2, 2]}, "Change its units"),
    ],
)
def test_data_with_no_one_plane_is_refused_with_the_cause(columns, cause):
    with pytest.raises(ValueError, match=cause):
        view(sample_of([1, 3, 2, 5], **columns))
