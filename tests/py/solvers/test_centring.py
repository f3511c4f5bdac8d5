import numpy as np
import pytest

from fitscope import ols
from fitscope.numerics.centring import standardize, standardized_gram
from fitscope.numerics.weighting import Weights
from support.closeness import assert_close
from support.data import linear_problem

COUNTS = np.array([1.0, 3, 4, 2, 1, 5, 1, 2])


@pytest.mark.parametrize("centre", [True, False])
@pytest.mark.parametrize("unit", [1e-200, 1, 1e200])
def test_a_whole_weight_is_that_many_copies_of_the_row(centre, unit):
    X = unit * linear_problem(1, 8, 3)[0]
    Z, weighted = standardize(X, centre, weights=Weights(COUNTS / 7))
    copies, repeated = standardize(np.repeat(X, COUNTS.astype(int), axis=0), centre)
    assert_close(weighted.mean, repeated.mean)
    assert_close(weighted.scale, repeated.scale)
    Z /= np.sqrt(COUNTS / COUNTS.mean())
    assert_close(np.repeat(Z, COUNTS.astype(int), axis=1), copies, absolute=1e-14)


def test_a_row_of_weight_0_does_not_make_a_column_vary():
    fit = ols([0.1, 5, 0.1, 0.1], [1, 9, 2, 4], weights=[1, 0, 2, 1])
    assert [note.code for note in fit.notes] == ["constant-columns"]
    assert_close(fit.parameters, [2.25, 0])


def test_weighted_timestamps_keep_their_digits():
    steps = np.arange(8.0)[:, None]
    near, far = (standardize(origin + steps, weights=Weights(COUNTS))[0] for origin in (0, 1.7e15))
    assert_close(far, near, absolute=1e-15)


@pytest.mark.parametrize("weights", [None, Weights(COUNTS)])
@pytest.mark.parametrize("last", [np.arange(8.0) + 1.7e12, np.full(8, 0.1), np.arange(8) * 1e200])
def test_the_gram_matrix_in_one_pass_is_that_of_the_standardized_columns(weights, last):
    X, y = linear_problem(2, 8, 3)
    X[:, 2] = last
    products, scaling = standardized_gram(X, y, weights=weights)
    Z, expected = standardize(np.column_stack([X, y]), weights=weights)
    assert_close(products, Z @ Z.T, absolute=1e-12)
    assert_close(scaling.deviation, expected.deviation)
