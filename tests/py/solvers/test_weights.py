"""Weights on rows: beside repeated rows, rows left out, refits and exact arithmetic."""

from fractions import Fraction

import numpy as np
import pytest

from fitscope import (
    cross_validate,
    diagnostics,
    elastic_net,
    inference,
    lasso,
    leave_one_out,
    ols,
    path,
    polyfit,
    ridge,
)
from fitscope.model.penalized_data import prepare
from fitscope.stats.comparison import nested_choices
from fitscope.stats.extrapolation import is_outside
from fitscope.stats.holdout import Split
from support.closeness import assert_close
from support.data import linear_problem, normal
from support.exact import exact_columns, exact_solution

X, Y = linear_problem(11, 30, 3)
COUNTS = np.arange(30) * 7 % 4
WEIGHTS = np.exp(normal("weights", 30))

# The second argument is what λ must be multiplied by, since it goes with the number of rows.
METHODS = {
    "ols": lambda X, y, _, **options: ols(X, y, **options),
    "origin": lambda X, y, _, **options: ols(X, y, False, **options),
    "cubic": lambda X, y, _, **options: polyfit(X[:, 0], y, 3, **options),
    "ridge": lambda X, y, k, **options: ridge(X, y, 4 * k, **options),
    "raw ridge": lambda X, y, k, **options: ridge(X, y, 4 * k, False, **options),
    "lasso": lambda X, y, k, **options: lasso(X, y, 9 * k, **options),
    "net": lambda X, y, k, **options: elastic_net(X, y, 9 * k, 0.5, **options),
    "path at 0": lambda X, y, _, **options: path(X, y, **options).at(0),
}


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("unit", [1, 1e-200, 1e200])
def test_whole_weights_are_repeated_rows(method, unit):
    fit = METHODS[method](X, Y, 1, weights=COUNTS * unit)
    more_rows = COUNTS.sum() / np.count_nonzero(COUNTS)
    repeated = METHODS[method](X.repeat(COUNTS, axis=0), Y.repeat(COUNTS), more_rows)
    assert_close(fit.parameters, repeated.parameters)
    assert_close(
        [fit.r2, fit.rmse, fit.mae, fit.rss / unit],
        [repeated.r2, repeated.rmse, repeated.mae, repeated.rss],
    )
    assert_close(fit.fitted.repeat(COUNTS), repeated.fitted, absolute=1e-13)
    assert_close(fit.residuals, Y - fit.fitted, absolute=1e-13)
    assert_close(fit.weights, COUNTS * unit, rel=0)


def test_a_row_of_weight_0_is_not_counted_however_wild():
    kept = COUNTS > 0
    wild = ols(np.where(kept[:, None], X, 1e100), np.where(kept, Y, -1e99), weights=COUNTS)
    without = ols(X[kept], Y[kept], weights=COUNTS[kept])
    assert (wild.n, wild.aic, wild.adj_r2) == (without.n, without.aic, without.adj_r2)
    assert repr(inference(wild)) == repr(inference(without))
    assert leave_one_out(wild).mse == leave_one_out(without).mse
    found, expected = diagnostics(wild), diagnostics(without)
    assert found.checks == expected.checks
    assert found.most_influential == np.flatnonzero(kept)[expected.most_influential]
    assert not found.leverage[~kept].any()
    for name in ["studentized", "studentized_external", "cooks", "qq"]:
        assert_close(getattr(found, name)[kept], getattr(expected, name))
        assert np.isnan(getattr(found, name)[~kept]).all()
    assert_close(found.residual_trend.y, expected.residual_trend.y)


def test_a_note_counts_rows_as_they_were_given():
    fit = ols([5, 0, 0, 0, 1], [0, 1, 2, 3, 10], weights=[0, 1, 2, 1, 3])
    for result in [diagnostics(fit), leave_one_out(fit), inference(fit, errors="hc3")]:
        assert any(note.startswith("Row 5 has leverage 1") for note in result.notes)


def test_a_fit_keeps_its_own_weights():
    weights = WEIGHTS.copy()
    fit = ols(X, Y, weights=weights)
    weights[:] = 1
    assert_close(fit.parameters, ols(X, Y, weights=WEIGHTS).parameters, rel=0)


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        ([1, -2, 1], "not be negative, but row 2 has -2"),
        ([1, 1, np.nan], r"weights contains NaN \(a missing value\) in row 3"),
        ([np.inf, 1, 1], "weights contains infinity in row 1"),
        ([1, 1], "X has 3 rows but weights has 2"),
        ([0, 0, 0], "all 0"),
        (["a", 1, 1], "weights must hold only numbers"),
        (2, r"weights must have shape \(n,\)"),
        ([1e308] * 3, "too large"),
    ],
)
@pytest.mark.parametrize("method", [ols, path, cross_validate])
def test_a_bad_weight_is_pointed_at(method, weights, message):
    with pytest.raises(ValueError, match=message):
        method([1, 2, 3], [1, 3, 2], weights=weights)


def exact_parameters(X, y, roots, degree=None):
    roots = list(map(Fraction, roots))
    *columns, response = (
        [value * root for value, root in zip(column, roots, strict=True)]
        for column in [*exact_columns(X, degree), map(Fraction, y)]
    )
    return exact_solution(columns, response)[0]


@pytest.mark.parametrize(
    ("x", "degree"),
    [
        (1.7e12 + 1000 * np.arange(7), None),
        (1e-20 * np.arange(1, 8), None),
        (1000 + np.arange(7) / 100, 2),
        (2020.0 + np.arange(7), 4),
        (X[:7], None),
    ],
)
@pytest.mark.parametrize(
    "roots",
    [[3, 1, 5, 2, 7, 1, 3], [1, 1, 2**30, 1, 3, 1, 1], [1, 2**27, 3, 1, 2**27, 1, 2**-60]],
)
def test_hard_designs_and_extreme_ratios_keep_every_digit(x, degree, roots):
    weights = np.array(roots, dtype=float) ** 2
    fit = polyfit(x, Y[:7], degree, weights=weights) if degree else ols(x, Y[:7], weights=weights)
    assert_close(fit.parameters, exact_parameters(x, Y[:7].tolist(), roots, degree), rel=1e-14)
    assert not fit.notes


def test_a_huge_weight_pins_the_line_to_its_point():
    x, y = X[:, 0], Y
    pinned = inference(ols(x, y, weights=np.where(np.arange(30) == 4, 1e40, 1)))
    through = inference(ols(np.delete(x - x[4], 4), np.delete(y - y[4], 4), intercept=False))
    assert_close([pinned.sigma, pinned.stderr[1]], [through.sigma, through.stderr[0]])


def test_collinear_and_constant_columns_are_found_under_weights():
    columns = np.column_stack([X[:, 0], 3 * X[:, 0] + 1, np.full(30, 0.1)])
    fit = ols(columns, Y, weights=WEIGHTS**4)
    assert [note.code for note in fit.notes] == ["constant-columns", "collinear-columns"]
    assert_close(fit.fitted, ols(X[:, 0], Y, weights=WEIGHTS**4).fitted, rel=1e-10)


def test_leave_one_out_is_refitting():
    errors = np.array(
        [ols(X, Y, weights=WEIGHTS * (np.arange(30) != i)).residuals[i] for i in range(30)]
    )
    result = leave_one_out(ols(X, Y, weights=WEIGHTS))
    assert_close(result.residuals, errors, rel=1e-10)
    assert_close(result.mse, np.average(errors**2, weights=WEIGHTS))


def test_r2_on_the_training_rows_is_r2():
    fit = ols(X, Y, weights=COUNTS)
    assert_close(fit.r2_on(X, Y, weights=COUNTS), fit.r2)


def refitted_errors(X, y, weights, folds, lam, mix, standardize=True):
    errors = np.zeros(len(y))
    for fold in range(folds.max() + 1):
        training = weights * (folds != fold)
        share = np.count_nonzero(training) / np.count_nonzero(weights)
        fit = elastic_net(X, y, lam * share, mix, standardize, weights=training)
        errors[folds == fold] = fit.residuals[folds == fold]
    return errors


DESIGNS = {
    "tall": X * [1, 10, 0.1],
    "wide": normal("wide", 30, 40),
    "nearly collinear": X[:, :1] + 1e-4 * X,
    "a category of one": np.column_stack([X, np.arange(30) == 5]),
}


@pytest.mark.parametrize("design", DESIGNS)
@pytest.mark.parametrize(("mix", "standardize"), [(0, True), (0, False), (1, True), (0.5, False)])
@pytest.mark.parametrize("weights", [WEIGHTS, COUNTS, np.where(np.arange(30) == 3, 1e9, WEIGHTS)])
def test_cross_validation_is_refitting(design, mix, standardize, weights):
    columns = DESIGNS[design]
    scores = cross_validate(
        columns, Y, "elastic_net", 3, [2], standardize, l1_ratio=mix, weights=weights
    )
    errors = refitted_errors(columns, Y, weights, scores.folds, 2, mix, standardize)
    assert_close(scores.mse, [np.average(errors**2, weights=weights)], rel=1e-7)


def test_folds_pass_over_rows_of_weight_0():
    kept = COUNTS > 0
    scores = cross_validate(X, Y, folds=5, weights=COUNTS)
    assert (scores.folds[~kept] == -1).all()
    for same in [
        cross_validate(X[kept], Y[kept], folds=5, weights=COUNTS[kept]),
        cross_validate(X, Y, folds=scores.folds, weights=COUNTS),
    ]:
        assert_close([same.mse, same.se], [scores.mse, scores.se])
    each_alone = cross_validate(X, Y, "ridge", len(Y), [0], weights=COUNTS)
    assert_close(each_alone.mse, [leave_one_out(ols(X, Y, weights=COUNTS)).mse], rel=1e-10)


def test_the_comparison_of_methods_honours_weights():
    weights = WEIGHTS**2 * (COUNTS > 0)
    scores = cross_validate(X, Y, "ridge", 4, [1e15, 30, 10, 3, 1, 0.3], weights=weights)
    split, y, own = Split(scores.folds[weights > 0]), Y[weights > 0], weights[weights > 0]
    residuals = (y - split.means(y, own)) / ols(X, Y, weights=weights).y_spread
    assert_close(split.errors(residuals, own).mse, scores.by_fold[:, 0], rel=1e-10)
    prepared = prepare(X, Y, scores.penalty, None, weights)
    for fold, choice in enumerate(nested_choices(prepared, scores, lambda _: None)):
        others = weights * (scores.folds != fold)
        lambdas = scores.lambdas * np.count_nonzero(others) / np.count_nonzero(weights)
        inner = cross_validate(X, Y, "ridge", scores.folds, lambdas, weights=others)
        assert choice == inner.mse.argmin()


def test_a_row_of_little_weight_is_not_outside_the_data():
    x = np.geomspace(1, 1000, 12)
    model = ols(x, x + normal(1, 12), weights=x**-2).model
    assert not is_outside(model, np.array([900.0]))
    assert is_outside(model, np.array([1100.0]))


def test_a_robust_error_that_rests_on_a_lone_row_is_undefined():
    alone = inference(ols(np.column_stack([X, np.arange(30) == 0]), Y), errors="hc3")
    without = inference(ols(X[1:], Y[1:]), errors="hc3")
    assert_close(alone.stderr, [*without.stderr, np.nan], rel=1e-10)


@pytest.mark.parametrize("y", [[1, 2, 3, 4], [5, 5, 5, 5]])
def test_robust_errors_of_a_perfect_fit(y):
    result = inference(ols([1, 2, 3, 4], y), errors="hc3")
    assert_close(result.stderr, [0, 0], absolute=1e-14)
    assert np.isnan([*result.p, result.f]).all()
    assert result.fit.aic == -np.inf


def test_unknown_errors_are_refused():
    with pytest.raises(ValueError, match='errors must be "classical" or "hc3"'):
        inference(ols(X, Y), errors="hc9")
