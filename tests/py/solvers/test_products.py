import math
import sys

import numpy as np
import pytest

import fitscope
from fitscope.numerics import products
from fitscope.views import diagnostics, path
from support.closeness import assert_close
from support.data import linear_problem
from support.views import sample_of

MOST_TERMS = 500


@pytest.fixture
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


@pytest.mark.usefixtures("small_einsum")
@pytest.mark.parametrize(("n", "p"), [(301, 3), (70, 21), (5, 40)])
def test_a_product_too_large_for_one_call_is_split(n, p):
    X, y = linear_problem(1, n, p)
    rows = X.T.copy()
    assert_close(products.gram(rows), rows @ X, absolute=1e-9)
    assert_close(products.dot(rows, y), rows @ y, absolute=1e-9)
    assert_close(products.dot(rows[:2, None], rows), rows[:2] @ X, absolute=1e-9)
    assert_close(products.combine(X[:4], rows), X[:4] @ rows, absolute=1e-9)
    assert_close(products.combine(X[0], rows), X[0] @ rows, absolute=1e-9)


@pytest.mark.parametrize(("n", "p", "gap"), [(24, 60, 1), (300, 20, 1), (300, 20, 1e-7)])
def test_no_view_makes_a_product_that_outgrows_its_arrays(monkeypatch, n, p, gap):
    """An array in WebAssembly has under 2³¹ cells, so only such a product can have more terms."""
    einsum, most = np.einsum, 2 * n * p

    def limited(subscripts, *arrays):
        result = einsum(subscripts, *arrays)
        inputs, output = subscripts.split("->")
        first = inputs.split(",")[0].removeprefix("...")
        sizes = dict(zip(first[::-1], arrays[0].shape[::-1], strict=False))
        terms = np.size(result) * math.prod(sizes[axis] for axis in sizes if axis not in output)
        assert terms <= max(most, *(array.size for array in arrays)), subscripts
        return result

    for name, module in list(sys.modules.items()):
        if name.startswith("fitscope.") and hasattr(module, "HAS_BLAS"):
            monkeypatch.setattr(module, "HAS_BLAS", False)
    X, y = linear_problem(2, n, p)
    X[:, 1] = X[:, 0] + gap * X[:, 1]
    whole = fitscope.cross_validate(X, y)
    monkeypatch.setattr(products, "_MOST_TERMS", most)
    monkeypatch.setattr(np, "einsum", limited)
    sample = sample_of(y, **{f"x{j}": column for j, column in enumerate(X.T)})
    assert path.view(sample)["lasso"]["cv"]["lambda_min"] == pytest.approx(whole.lambda_min)
    assert path.view(sample, standardize=False, validate="ridge")["ridge"]["cv"]["lambda_min"] > 0
    assert diagnostics.view(sample)["r2"] > 0.5
