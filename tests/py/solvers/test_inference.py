import math
from dataclasses import replace

import numpy as np
import pytest

from fitscope import diagnostics, inference, leave_one_out, ols, polyfit, solve_qr
from support.closeness import assert_close
from support.data import linear_problem

Y = [1, 3, 2, 5, 4]


@pytest.mark.parametrize("origin", [0, 1.7e15])
def test_bands_of_a_line_follow_the_textbook_formula(origin):
    result = inference(ols(origin + np.arange(5), Y))
    x = np.array([-3.0, 2, 4])
    centre, variance = 1.4 + 0.8 * x, 1 / 5 + (x - 2) ** 2 / 10
    margin = 3.182446305283709 * math.sqrt(1.2)
    assert_close(result.confidence_interval(origin + x).upper, centre + margin * variance**0.5)
    assert_close(
        result.prediction_interval(origin + x).lower, centre - margin * (1 + variance) ** 0.5
    )
    assert_close([result.f, result.f_p], [16 / 3, result.p[1]])


def test_no_degrees_of_freedom():
    fit = ols([1, 3], [2, 8])
    result = inference(fit)
    assert [fit.intercept, *fit.coef] == [-1, 3]
    undefined = [*result.stderr, *result.p, result.f_p, *result.confidence_interval([2]).lower]
    assert np.isnan([*undefined, fit.adj_r2]).all()
    assert "no residual degrees of freedom" in result.notes[0]


def test_faint_noise_is_not_taken_for_a_perfect_fit():
    ticks = 1e10 * np.arange(5)
    assert inference(ols(ticks, ticks + Y)).p[1] < 1e-30


@pytest.mark.parametrize("origin", [0, 100_000])
def test_a_perfect_fit_has_no_p_values(origin):
    result = inference(ols(origin + 0.1 * np.arange(9), 0.3 * np.arange(9)))
    assert np.isnan([*result.p, result.f]).all()
    assert "perfect" in result.notes[0]


def test_only_what_collinearity_leaves_determined_has_an_error():
    X, y = linear_problem(1, 20, 2)
    plain = inference(ols(X, y))
    result = inference(ols(np.column_stack([X, 2 * X[:, 0], np.full(20, 0.1)]), y))
    assert_close(result.stderr, [plain.stderr[0], math.nan, plain.stderr[2], math.nan, math.nan])
    assert_close([result.f, result.df], [plain.f, 17])
    band = result.confidence_interval([[1, 1, 2, 0.1], [1, 1, 3, 0.1], [1, 1, 2, 0.2]])
    assert_close(band.lower, [plain.confidence_interval([1, 1]).lower[0], math.nan, math.nan])


def test_a_full_set_of_indicators_leaves_the_intercept_undetermined():
    assert np.isnan(inference(ols([[1, 0], [1, 0], [0, 1], [0, 1], [0, 1]], Y)).stderr).all()


@pytest.mark.parametrize("analyse", [inference, diagnostics, leave_one_out])
def test_a_penalized_fit_is_refused(analyse):
    with pytest.raises(ValueError, match="penalized"):
        analyse(replace(ols(range(5), Y), penalized=True))
    with pytest.raises(ValueError, match="ols or polyfit"):
        analyse(solve_qr(range(5), Y))


@pytest.mark.parametrize("level", [0, 1, 95, math.nan])
def test_a_bad_level_is_refused(level):
    with pytest.raises(ValueError, match="level must be"):
        inference(ols(range(5), Y), level)


def printed_parameters(fit):
    return [line.split()[-1] for line in str(fit).splitlines()[1 : len(fit.coef) + 2]]


def test_a_summary_shows_significant_digits():
    assert printed_parameters(ols(1000 * np.arange(1, 6), Y)) == ["0.6", "0.0008"]


def test_a_summary_typed_back_in_is_the_curve():
    b, w1, w2 = map(float, printed_parameters(polyfit(range(2020, 2025), [2, 3, 5, 9, 14], 2)))
    assert_close(b + w1 * 2022 + w2 * 2022**2, 5.1714, absolute=1e-4)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("degree", [None, 0, 3])
@pytest.mark.parametrize(
    ("x", "y"),
    [
        ([1], [2]),
        ([1, 2], [3, 5]),
        ([0] * 12, range(12)),
        (range(12), [0] * 12),
        (range(12), [1, -1] * 6),
    ],
)
def test_degenerate_fits_print_a_reason_for_every_dash(x, y, degree, intercept):
    fit = ols(x, y, intercept) if degree is None else polyfit(x, y, degree, intercept)
    for result in (fit, inference(fit), diagnostics(fit), leave_one_out(fit)):
        text = str(result)
        assert "nan" not in text.split()
        assert "—" not in text or "Note:" in text
    report = diagnostics(fit)
    assert np.isfinite([*report.residual_trend.y, *report.scale_trend.y]).all()
