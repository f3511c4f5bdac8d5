"""Each fold is scored at a λ that was chosen without it."""

import numpy as np
import pytest

from fitscope import cross_validate, lasso, ridge
from fitscope.model.penalized_data import prepare
from fitscope.stats.comparison import nested_choices
from support.data import linear_problem


def choices(X, y, scores):
    return nested_choices(prepare(X, y, scores.penalty, None), scores, lambda _: None)


@pytest.mark.parametrize(("n", "p"), [(20, 30), (40, 3), (300, 4)])
@pytest.mark.parametrize("method", [ridge, lasso])
def test_each_folds_lambda_is_that_of_cross_validating_the_other_rows(method, n, p):
    X, y = linear_problem(1, n, p)
    scores = cross_validate(X, y, method.__name__)
    chosen = choices(X, y, scores)
    for fold, place in enumerate(chosen):
        rest = scores.folds != fold
        lambdas = scores.lambdas * rest.mean()
        inner = cross_validate(X[rest], y[rest], method.__name__, scores.folds[rest], lambdas)
        assert inner.lambda_min == lambdas[place]
        errors = y[~rest] - method(X[rest], y[rest], lambdas[place]).predict(X[~rest])
        assert scores.by_fold[fold, place] * y.var() == pytest.approx(np.mean(errors**2))


@pytest.mark.parametrize("n", [200, 6000])
def test_a_folds_own_responses_do_not_move_its_lambda(n):
    X, y = linear_problem(2, n, 20)
    scores = cross_validate(X, y, "lasso")
    spoilt = np.where(scores.folds == 3, -y, y)
    before, after = (choices(X, each, scores) for each in (y, spoilt))
    assert before[3] == after[3]
    assert (before != after).any()
