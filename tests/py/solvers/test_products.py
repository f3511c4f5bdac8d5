import math

import numpy as np
import pytest

from fitscope.numerics import products
from support.closeness import assert_close
from support.data import linear_problem

MOST_TERMS = 500


@pytest.fixture(autouse=True)
def small_einsum(monkeypatch):
    """As in WebAssembly, but with a limit that small arrays pass."""
    einsum = np.einsum

    def limited(subscripts, a, b):
        result = einsum(subscripts, a, b)
        assert math.prod(result.shape) * a.shape[-1] <= MOST_TERMS
        return result

    monkeypatch.setattr(products, "HAS_BLAS", False)
    monkeypatch.setattr(products, "_MOST_TERMS", MOST_TERMS)
    monkeypatch.setattr(products, "_LEAST_BAND", 1)
    monkeypatch.setattr(np, "einsum", limited)


@pytest.mark.parametrize(("n", "p"), [(301, 3), (70, 21), (5, 40)])
def test_a_product_too_large_for_one_call_is_split(n, p):
    X, y = linear_problem(1, n, p)
    rows = X.T.copy()
    assert_close(products.gram(rows), rows @ X, absolute=1e-9)
    assert_close(products.dot(rows, y), rows @ y, absolute=1e-9)
    assert_close(products.dot(rows[:2, None], rows), rows[:2] @ X, absolute=1e-9)
    assert_close(products.combine(X[:4], rows), X[:4] @ rows, absolute=1e-9)
    assert_close(products.combine(X[0], rows), X[0] @ rows, absolute=1e-9)
