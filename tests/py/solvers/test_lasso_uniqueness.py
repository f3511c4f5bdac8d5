"""When the lasso has more than one answer, it says so, and only then."""

import numpy as np
import pytest

import fitscope
from support.data import linear_problem


def codes(result):
    return [note.code for note in result.notes]


@pytest.mark.parametrize(("n", "p"), [(40, 4), (12, 30)])
def test_a_twin_of_a_kept_column_is_named_and_really_does_as_well(n, p):
    X, y = linear_problem("twins", n, p)
    first = fitscope.path(X, y).moves[0].column
    X = np.column_stack([X, 5 - 2 * X[:, first]])
    path = fitscope.path(X, y)
    fit = fitscope.lasso(X, y, path.lambda_max / 2)
    assert codes(fit) == ["not-unique"]
    idle, kept = sorted([first, p], key=lambda j: abs(fit.coef[j]))
    assert f"x{idle + 1} could stand in" in fit.notes[0]
    other = fitscope.lasso(np.delete(X, kept, axis=1), y, path.lambda_max / 2)
    assert other.fitted == pytest.approx(fit.fitted)
    in_use = path.coefs[:, [first, p]].any(axis=1)
    assert path.stand_ins.any(axis=1).tolist() == in_use.tolist()
    assert codes(fitscope.elastic_net(X, y, path.lambda_max / 2, 0.5)) == []


def test_collinear_and_wide_data_have_one_answer_without_a_tie():
    X, y = linear_problem("no ties", 40, 6)
    summed, near = X[:, 0] + X[:, 1], X[:, 0] + 1e-6 * X[:, 5] ** 2
    for columns in X, np.column_stack([X, summed]), np.column_stack([X, near]):
        assert not fitscope.path(columns, y).stand_ins.any()
    assert not fitscope.path(*linear_problem("wide", 30, 200)).stand_ins.any()
