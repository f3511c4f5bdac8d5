"""When the assumptions hold, each check should raise a false alarm about one time in twenty."""

import numpy as np
import pytest

from fitscope import diagnostics, ols, polyfit

TRIALS = 1000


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


DESIGNS = {
    "a dozen points sorted by x": lambda rng: line(rng, 12),
    "a sorted polynomial": lambda rng: curve(rng, 30),
    "three columns": lambda rng: plane(rng, 200, 3),
    "few rows per column": lambda rng: plane(rng, 40, 15),
    "skewed columns": lambda rng: skewed(rng, 100),
    "many rows": lambda rng: line(rng, 5001),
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
