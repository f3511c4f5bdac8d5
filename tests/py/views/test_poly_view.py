import math
import re

import numpy as np
import pytest

from fitscope import lasso, polyfit, ridge
from fitscope.views import poly
from support.closeness import assert_close
from support.data import normal
from support.views import sample_of, typed_back_in

Y = [1, 3, 2, 5, 4]
X = np.linspace(0, 6, 20)
NOISY = np.sin(X) + 0.3 * normal("noise", 20)
UNDER_A_PIXEL = np.ptp(NOISY) / 1000


def read_back(result, x):
    t = typed_back_in(result["shift"]["text"], x) if "shift" in result else None
    return typed_back_in(result["equation"], x, t)


@pytest.mark.parametrize(
    "x",
    [X, 2000 + 4 * X, 1.7e12 + 1e3 * X, 1e-30 * X, -1e40 * X, np.append(X[:-1], 1e3)],
    ids=["plain", "years", "timestamps", "tiny", "huge", "bunched"],
)
@pytest.mark.parametrize("degree", [2, 7, 15])
def test_the_equation_typed_back_in_is_the_curve(x, degree):
    result = poly.view(sample_of(NOISY, x=x), degree)
    fitted = polyfit(x, NOISY, degree).fitted
    assert_close(read_back(result, x[:-1]), fitted[:-1], 0, UNDER_A_PIXEL)
    in_sight = abs(result["curve"]) < 3
    in_sight &= result["grid"] != 1e3
    typed = read_back(result, result["grid"][in_sight])
    assert_close(typed, result["curve"][in_sight], 0, UNDER_A_PIXEL)


@pytest.mark.parametrize("degree", [2, 3, 7, 15])
def test_each_coefficient_has_its_true_digits_and_no_more_than_its_term_needs(degree):
    result = poly.view(sample_of(NOISY, x=X), degree)
    numbers = re.findall(r"[0-9.]+(?:e-[0-9]+)?", result["equation"].replace("e−", "e-"))
    for power, (text, value) in enumerate(zip(numbers, abs(result["parameters"]), strict=True)):
        digits = len(text.partition("e")[0].replace(".", "").strip("0"))
        assert float(text) == float(f"{value:.{digits}g}")
        if digits > 4:
            shift = abs(float(f"{value:.{digits - 1}g}") - value) * result["grid"][-1] ** power
            assert shift > UNDER_A_PIXEL / (degree + 1)


@pytest.mark.parametrize("x", [X, 2000 + 4 * X, 1e-30 * X, np.append(X[:-1], 1e3), X.round()])
@pytest.mark.parametrize("degree", [0, 3, 15])
def test_a_drag_shows_the_polynomial_that_its_release_will(x, degree):
    hurried, settled = (poly.view(sample_of(NOISY, x=x), degree, hurry=on) for on in (True, False))
    assert_close(hurried["parameters"], settled["parameters"], 1e-9)
    assert_close(read_back(hurried, x[:-1]), read_back(settled, x[:-1]), 0, UNDER_A_PIXEL)
    for part in ["shift", "notes", "verdict"]:
        assert hurried.get(part) == settled.get(part)


@pytest.mark.parametrize(
    ("x", "y", "degree", "equation"),
    [
        (np.arange(6) * 100_000, np.arange(6) ** 4, 4, "1e−20x⁴"),
        ([0, 1, 1], [1, 2, 4], 2, "1 + 2x"),
        ([1, 2, 3], [0.1] * 3, 2, "0.1"),
        ([1, 2, 3], [0] * 3, 15, "0"),
    ],
)
def test_simple_curves_have_simple_equations(x, y, degree, equation):
    assert poly.view(sample_of(y, x=x), degree)["equation"] == equation


@pytest.mark.parametrize("levels", [1, 5, 16, 300])
@pytest.mark.parametrize("degree", [0, 4, 15])
def test_many_points_give_the_coefficients_of_a_direct_fit(levels, degree):
    x = np.arange(300) % levels / levels - 0.4
    y = normal("many", 300)
    result, fit = poly.view(sample_of(y, x=x), degree), polyfit(x, y, degree)
    assert_close(result["parameters"], fit.model.parameters, 1e-8)
    assert result["notes"] == list(fit.solver_notes)


def test_the_form_is_the_plainest_that_keeps_enough_digits():
    def shown(x):
        return poly.view(sample_of(NOISY, x=x), 15)["equation"]

    assert shown(X).endswith("x¹⁵")
    assert shown(X + 2000).endswith("t¹⁵")
    assert shown(np.append(X[:-1], 1e3)).endswith(")" * 15)


def test_a_narrow_range_far_from_zero_reads_back():
    x = 1000 + np.arange(5) / 100
    result = poly.view(sample_of([5, 2, 1, 2, 5], x=x), 2)
    assert_close(read_back(result, x), [5, 2, 1, 2, 5], 1e-4)


def test_too_high_a_degree_is_not_unique_and_says_why():
    result = poly.view(sample_of([1, 2, 4], x=[0, 1, 1]), 2)
    assert "x has only 2 distinct values" in result["notes"][0]
    assert "not unique" in result["notes"][0]
    assert "Leave-one-out error is undefined" in result["notes"][1]


def test_leave_one_out_stands_in_for_an_unknown_truth():
    result = poly.view(sample_of(Y, x=range(1, 6)), 1)
    assert result["by_degree"]["kind"] == "leave-one-out"
    assert_close(result["unseen"], 1.811480, 1e-6)


@pytest.mark.parametrize("solver", [ridge, lasso])
def test_a_penalty_falls_on_standardized_powers_of_a_centred_x(solver):
    sample, options = sample_of(NOISY, x=X), {"penalty": solver.__name__, "lam": 0.123}
    result = poly.view(sample, 4, **options)
    powers = (X[:, None] - 3) ** np.arange(1, 5)
    fit = solver(powers, NOISY, 0.123)
    assert_close(np.interp(X, result["grid"], result["curve"]), fit.fitted, 0, 1e-9)
    assert_close(read_back(result, X), fit.fitted, 0, UNDER_A_PIXEL)
    variable = (X - 3) / 3 if "shift" in result else X
    assert_close(result["unpenalized"], polyfit(variable, NOISY, 4).coef, 1e-9)
    assert_close(result["train"], fit.rmse**2, 1e-9)
    others = ~np.eye(20, dtype=bool)
    left_out = [solver(powers[o], NOISY[o], 0.123 * 19 / 20).predict(powers[~o])[0] for o in others]
    assert_close(result["unseen"], ((NOISY - left_out) ** 2).mean(), 1e-8)
    assert_close(poly.view(sample, 4, **options, hurry=True)["curve"], result["curve"], 0, 1e-9)


@pytest.mark.parametrize("known", [True, False])
def test_resamples_vary_as_theory_says(known):
    x = np.linspace(0, 1, 400)
    sample = sample_of(2 * x + 0.5 * normal("e", 400), x=x)
    if known:
        sample.truth = {"intercept": 0.0, "coef": np.array([2.0]), "noise": 0.5}
    result = poly.view(sample, 15, seed=0)
    assert_close(result["spread"], 0.5 * math.sqrt(16 / 400), 0.15)
    assert poly.view(sample, 15, seed=1)["spread"] != result["spread"]
    assert poly.view(sample, 15, seed=0, span=[0.2, 0.3])["spread"] == result["spread"]
    assert poly.view(sample, 15, "ridge", 10.0, seed=0)["spread"] < 0.7 * result["spread"]


@pytest.mark.parametrize("penalty", [None, "ridge", "lasso"])
@pytest.mark.parametrize(
    ("x", "y"),
    [
        ([1], [2]),
        ([1, 3], [2, 8]),
        ([0.1] * 3, [1, 2, 4]),
        ([0, 0], [0, 0]),
        ([1, 2, 3], [1, math.nan, 2]),
        ([1, 2, 4], [1e200, -1e200, 3e200]),
        ([1e-200, 2e-200, 4e-200], [1e-200, -1e-200, 3e-200]),
    ],
)
def test_awkward_data_gets_a_curve_and_a_reason_for_what_is_undefined(x, y, penalty):
    for degree in (0, 3):
        result = poly.view(sample_of(y, x=x), degree, penalty, seed=0)
        assert np.isfinite(result["curve"]).all()
        assert not any(word in result["equation"] for word in ("nan", "inf"))
        assert math.isfinite(result["unseen"]) or result["notes"]
