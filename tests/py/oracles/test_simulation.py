"""Each verdict is a false alarm about one time in twenty, and finds its fault nine times in ten."""

import numpy as np
import pytest

from fitscope import diagnostics, inference, ols, polyfit

TRIALS = 600
DRAWS_OF_A_FAULT = 60


def line(rng, n):
    x = np.sort(rng.uniform(size=n))
    return ols(x, 2 * x + rng.normal(size=n))


def curve(rng, n):
    x = np.sort(rng.uniform(size=n))
    return polyfit(x, x**3 + rng.normal(size=n), 5)


def plane(rng, n, p):
    X = rng.normal(size=(n, p))
    return ols(X, X.sum(axis=1) + rng.normal(size=n))


def skewed(rng, n):
    X = rng.lognormal(size=(n, 3))
    return ols(X, X.sum(axis=1) + rng.normal(size=n))


def collinear(rng, n, p):
    X = rng.normal(size=(n, 1)) + rng.normal(size=(n, p)) / 10
    return ols(X, X.sum(axis=1) + rng.normal(size=n))


def categories(rng, n, count):
    X = np.column_stack([np.eye(count)[rng.integers(count, size=n), 1:], rng.normal(size=n)])
    return ols(X, X @ rng.normal(size=count) + rng.normal(size=n))


def calibration(rng, power=2):
    x = np.geomspace(1, 1000, 10).repeat(4)
    return ols(x, 5 + 2 * x + x * rng.normal(size=40) / 10, weights=x**-power)


def weighted_plane(rng, power=1):
    X, weights = rng.normal(size=(120, 10)), rng.lognormal(sigma=2, size=120)
    y = X.sum(axis=1) + rng.normal(size=120) / weights**0.5
    return ols(X, y, weights=weights**power)


DESIGNS = {
    "a dozen points sorted by x": lambda rng: line(rng, 12),
    "a sorted polynomial": lambda rng: curve(rng, 30),
    "three columns": lambda rng: plane(rng, 200, 3),
    "few rows per column": lambda rng: plane(rng, 40, 15),
    "skewed columns": lambda rng: skewed(rng, 100),
    "collinear columns": lambda rng: collinear(rng, 100, 6),
    "small categories": lambda rng: categories(rng, 60, 15),
    "many columns": lambda rng: plane(rng, 150, 20),
    "many rows": lambda rng: line(rng, 5001),
    "weights 1/x²": calibration,
    "any weights": weighted_plane,
}


@pytest.mark.parametrize("design", DESIGNS)
def test_false_alarms_come_at_about_the_stated_rate(design):
    rng = np.random.default_rng(0)
    alarms = [
        [check.verdict == "violated" for check in diagnostics(DESIGNS[design](rng)).checks]
        for _ in range(TRIALS)
    ]
    rates = np.mean(alarms, axis=0)
    assert ((rates > 0.02) & (rates < 0.08)).all(), rates


def share(seen, draws=DRAWS_OF_A_FAULT):
    rng = np.random.default_rng(1)
    return np.mean([seen(rng) for _ in range(draws)])


def hidden_curve(rng, idle=0):
    a, t = rng.uniform(20, 200, 400), rng.uniform(-5, 35, 400)
    y = 2 * a + 0.15 * (t - 15) ** 2 + 20 * rng.normal(size=400)
    return diagnostics(ols(np.column_stack([a, t, rng.normal(size=(400, idle))]), y))


def bow_tie(rng, idle=0):
    X = rng.uniform(-1, 1, (500, 1 + idle))
    return diagnostics(ols(X, X.sum(axis=1) + (0.05 + abs(X[:, 0])) * rng.normal(size=500)))


@pytest.mark.parametrize("idle", [0, 20])
def test_a_curve_along_a_minor_predictor_is_found_and_named(idle):
    assert share(lambda rng: hidden_curve(rng, idle).linearity.predictor == "x2") >= 0.9


@pytest.mark.parametrize("idle", [0, 20])
def test_a_spread_that_is_least_in_the_middle_is_found_and_named(idle):
    assert share(lambda rng: bow_tie(rng, idle).equal_variance.predictor == "x1") >= 0.9


def test_a_curve_and_an_unequal_spread_are_not_taken_for_each_other():
    assert share(lambda rng: hidden_curve(rng).equal_variance.verdict == "violated", 300) < 0.08
    assert share(lambda rng: bow_tie(rng).linearity.verdict == "violated", 300) < 0.08


@pytest.mark.parametrize("power", [0, 4])
def test_the_wrong_power_of_x_as_weights_is_found(power):
    assert share(lambda rng: diagnostics(calibration(rng, power)).equal_variance.p < 0.05) >= 0.9


def test_weights_that_overshoot_are_named():
    def is_named(rng):
        return "the weights" in diagnostics(weighted_plane(rng, 2)).equal_variance.message

    assert share(is_named) >= 0.9


def test_a_curve_that_only_weights_can_show_is_found():
    def is_found(rng):
        x = np.geomspace(1, 1000, 40)
        y = x + 0.3 * x * np.log(x) + x * rng.normal(size=40) / 10
        return diagnostics(ols(x, y, weights=x**-2)).linearity.verdict == "violated"

    assert share(is_found) >= 0.9


def test_intervals_for_x_hold_it_at_both_ends_of_a_calibration():
    rng, x, held = np.random.default_rng(2), np.array([2.0, 900]), []
    for _ in range(TRIALS):
        y = 5 + 2 * x + x * rng.normal(size=2) / 10
        found = inference(calibration(rng)).inverse_prediction(y)
        held.append((found.lower < x) & (x < found.upper))
    rates = np.mean(held, axis=0)
    assert ((rates > 0.92) & (rates < 0.98)).all(), rates


def one_out_of_place(rng, y, group):
    order = np.argsort(y).tolist()
    order.insert(rng.integers(len(y)), order.pop(rng.integers(len(y))))
    return order


@pytest.mark.parametrize("groups", [3, 20])
@pytest.mark.parametrize("group_is_fitted", [True, False])
@pytest.mark.parametrize(
    "arrange",
    [
        one_out_of_place,
        lambda rng, y, group: np.lexsort([y, group]),
        lambda rng, y, group: np.lexsort([-y, group]),
        lambda rng, y, group: np.lexsort([y, group > 0]),
    ],
)
def test_sound_rows_that_were_sorted_get_no_verdict_on_independence(
    arrange, group_is_fitted, groups
):
    def is_unjudged(rng):
        x, group = rng.normal(size=120), rng.integers(groups, size=120)
        y = x + rng.normal(size=120) + group_is_fitted * group / groups
        X = np.column_stack([x, np.eye(groups)[group, 1:] * group_is_fitted])
        order = arrange(rng, y, group)
        return diagnostics(ols(X[order], y[order])).independence.verdict == "undefined"

    assert share(is_unjudged, 20) >= 0.9


@pytest.mark.parametrize("time_is_fitted", [True, False])
@pytest.mark.parametrize("trend", [0, 0.3, 10])
def test_linked_errors_are_found_even_where_the_response_climbs(trend, time_is_fitted):
    def is_found(rng):
        errors = np.convolve(rng.normal(size=119), 0.6 ** np.arange(20), "valid")
        x = np.arange(100) if time_is_fitted else np.cumsum(rng.normal(1, 0.3, 100))
        return diagnostics(ols(x, trend * x + errors)).independence.verdict == "violated"

    assert share(is_found) >= 0.9
