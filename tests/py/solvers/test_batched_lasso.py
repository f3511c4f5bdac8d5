"""The lasso paths that cross-validation follows in step, against the plain homotopy."""

import numpy as np
import pytest

from fitscope.methods.lasso_path import follow_path
from fitscope.model.penalized_data import prepare
from fitscope.model.penalty import Penalty
from fitscope.model.solution import PiecewiseLinear
from fitscope.numerics.batched_lasso import follow_paths
from support.closeness import assert_close
from support.optimality import HARD_DESIGNS, kkt_violation

ILL_CONDITIONED = ["exact fit", "near duplicates", "polynomial", "repeated x", "ties"]


def problems_of(design, standardize=True):
    samples = [HARD_DESIGNS[design](seed) for seed in range(5)]
    return samples, [prepare(X, y, Penalty(1.0, standardize), None).problem for X, y in samples]


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("design", [name for name in HARD_DESIGNS if name not in ILL_CONDITIONED])
def test_each_path_is_the_plain_one_and_is_optimal(design, standardize):
    samples, problems = problems_of(design, standardize)
    lowest = min(problem.lambda_max for problem in problems) / 1000
    paths = list(follow_paths(problems, lowest))
    assert sum(knots is not None for knots in paths) >= 4
    for (X, y), problem, knots in zip(samples, problems, paths, strict=True):
        if knots is None:
            continue
        plain = follow_path(problem, lowest)
        lambdas = np.append(plain.lambdas, knots.lambdas)
        W = PiecewiseLinear(knots).coefs(lambdas)
        assert_close(W, PiecewiseLinear(plain).coefs(lambdas), absolute=1e-9)
        between = np.geomspace(lowest, problem.lambda_max, 9)
        coefs = problem.in_user_units(PiecewiseLinear(knots).coefs(between))
        for lam, coef in zip(between, coefs, strict=True):
            assert kkt_violation(X, y, coef, lam, 1, standardize) < 1e-7


@pytest.mark.parametrize("design", HARD_DESIGNS)
def test_a_path_down_to_zero_is_right_or_is_given_up(design):
    _, problems = problems_of(design)
    for problem, knots in zip(problems, follow_paths(problems, 0.0), strict=True):
        if knots is None:
            assert design in [*ILL_CONDITIONED, "binary"]
        else:
            assert_close(knots.W[-1], follow_path(problem, 0.0).W[-1], absolute=1e-8)


@pytest.mark.parametrize(
    ("limit", "value"),
    [
        ("batched_lasso._MOST_KNOTS_PER_COLUMN", 1),
        ("swept_gram._LEAST_PIVOT", 0.5),
        ("batched_lasso._TOLERANCE", 0.1),
    ],
)
def test_a_path_that_is_cut_short_or_not_optimal_is_given_up(monkeypatch, limit, value):
    monkeypatch.setattr(f"fitscope.numerics.{limit}", value)
    assert list(follow_paths(problems_of("wide")[1], 1e-6)) == [None] * 5
