"""The polynomial widget's verdicts and errors, by simulation."""

import random
from collections import Counter

import numpy as np
import pytest

from fitscope import polyfit
from fitscope.stats.overfitting import degree_verdict
from fitscope.stats.resampling import normal_draws
from fitscope.views import poly
from fitscope.views.poly_study import Study
from support.data import normal
from support.views import sample_of

DRAWS = 200


def draws(curve, n, count=DRAWS):
    generator = random.Random(n)
    for _ in range(count):
        x = np.array([generator.uniform(0, 2 * np.pi) for _ in range(n)])
        yield x, curve(x) + 0.3 * normal_draws(generator, n)


def verdicts(x, y, *degrees):
    study = Study(x, y, {})
    errors = study.unseen_mse, study.unseen_se, study.degrees.train_mse
    return [degree_verdict(degree, *errors, study.n) for degree in degrees]


@pytest.mark.parametrize(
    ("curve", "degree", "too_low", "n"),
    [
        (lambda x: 1 + x, 1, 0, 15),
        (lambda x: (x - 1) * (x - 3) * (x - 5) / 4, 3, 1, 15),
        (np.sin, 3, 1, 20),
    ],
    ids=["line", "cubic", "sine"],
)
def test_the_right_degree_is_seldom_faulted_and_a_wrong_one_seldom_missed(
    curve, degree, too_low, n
):
    found = np.array([verdicts(x, y, degree, too_low, 10) for x, y in draws(curve, n)])
    right, low, high = found.T
    assert np.mean((right == "underfits") | (right == "overfits")) <= 0.05
    assert np.mean(low == "underfits") >= 0.9
    assert np.mean(high == "overfits") >= 0.9


def test_a_penalty_is_faulted_only_when_it_is_wrong():
    def said(degree, lam):
        samples = (sample_of(y, x=x) for x, y in draws(np.sin, 20, count=20))
        return Counter(poly.view(each, degree, "ridge", lam)["verdict"] for each in samples)

    assert said(3, 0.01)["no-gain"] >= 18
    assert said(3, 100.0)["too-strong"] >= 18
    mild = said(12, 0.1)
    assert mild["too-strong"] <= 1
    assert mild["tames"] + mild["too-weak"] >= 18


def test_the_test_error_is_what_new_noisy_points_give():
    x, y = next(draws(np.sin, 25))
    sample, along = sample_of(y, x=x), np.linspace(0.5, 6, 200)
    sample.truth = {"curve_x": along, "curve_y": np.sin(along), "noise": 0.3}
    reply, misses = poly.view(sample, 3), polyfit(x, y, 3).predict(along) - np.sin(along)
    assert reply["truth_error"] == pytest.approx(np.mean(misses**2))
    assert reply["noise_floor"] == pytest.approx(0.09)
    on_new_points = np.mean((misses + 0.3 * normal("new", 100, 200)) ** 2)
    assert reply["unseen"] == pytest.approx(on_new_points, rel=0.03)


@pytest.mark.parametrize("penalty", ["ridge", "lasso"])
@pytest.mark.parametrize(("origin", "degree", "variable"), [(0, 3, "x"), (2000, 7, "t")])
def test_the_largest_coefficient_keeps_its_variable_under_a_penalty(
    penalty, origin, degree, variable
):
    x, y = next(draws(np.sin, 30))
    sample = sample_of(y, x=origin + x)
    plain, faint, firm = (
        poly.view(sample, degree, *choice) for choice in [(), (penalty, 1e-12), (penalty, 1.0)]
    )
    assert plain["largest_in"] == firm["largest_in"] == variable
    assert faint["largest"] == pytest.approx(plain["largest"], rel=1e-6)
    assert firm["largest"] < plain["largest"]
