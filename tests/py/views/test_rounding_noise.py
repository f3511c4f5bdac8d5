"""What is only rounding error is never taken for data, by any method or view."""

import numpy as np
import pytest

import fitscope
from fitscope.views import descent, diagnostics, fit, path, poly
from support.data import linear_problem
from support.views import sample_of

X, Y = linear_problem("shares", 30, 3)
SHARES = abs(X) / abs(X).sum(axis=1, keepdims=True)
ONES = SHARES.sum(axis=1)
SINGLES = SHARES.astype(np.float32)

METHODS = {
    "ols": fitscope.ols,
    "ridge": lambda X, y: fitscope.ridge(X, y, 1),
    "raw ridge": lambda X, y: fitscope.ridge(X, y, 1, standardize=False),
    "ridge at 0": lambda X, y: fitscope.ridge(X, y, 0),
    "lasso": lambda X, y: fitscope.lasso(X, y, 1e-3),
    "lasso at 0": lambda X, y: fitscope.lasso(X, y, 0),
    "elastic net": lambda X, y: fitscope.elastic_net(X, y, 1e-3, 0.5),
    "path": lambda X, y: fitscope.path(X, y).at(1e-3),
    "descent": lambda X, y: fitscope.gradient_descent(X, y, 0.1, 200).fit,
}


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    "ones", [ONES, (1 + 1e-7 * X[:, 2].clip(-1, 1)).astype(np.float32)], ids=["float64", "float32"]
)
def test_shares_summed_to_one_are_constant_for_every_method(method, ones):
    assert np.ptp(ones) > 0
    found = METHODS[method](np.column_stack([X[:, 0].astype(ones.dtype), ones]), Y)
    assert found.coef[1] == 0
    assert found.notes[0].code == "constant-columns"
    assert not fitscope.polyfit(ones, Y, 2).coef.any()


@pytest.mark.parametrize("method", METHODS)
def test_float32_shares_get_no_huge_coefficients(method):
    assert abs(METHODS[method](SINGLES, Y).coef).max() < 100


def test_shares_summed_to_one_are_constant_in_the_widgets():
    both, alone = sample_of(Y, a=X[:, 0], ones=ONES), sample_of(Y, ones=ONES)
    for reply in path.view(both), diagnostics.view(both):
        assert "constant-columns" in [note.code for note in reply["notes"]]
    assert not any(path.view(both)[each]["coef"][1].any() for each in ("ridge", "lasso"))
    assert descent.view(both)["iterates"][-1] == 0
    assert not poly.view(alone, 3)["parameters"][1:].any()
    assert "Every point has the same ones" in fit.view(alone)["notes"][0]


def test_two_points_leave_no_error():
    sample = sample_of([0.7, 1.9], x=[0.1, 0.3])
    assert fit.view(sample)["rss"] == diagnostics.view(sample)["rmse"] == 0
    assert poly.view(sample, 1)["train"] == 0


@pytest.mark.parametrize("standardize", [True, False])
def test_a_descent_that_has_arrived_shows_exact_zeros(standardize):
    sample = sample_of(0.7 * X[:, 0], a=X[:, 0], b=X[:, 1])
    reply = descent.view(sample, standardize, rate=0.2, steps=2000)
    assert reply["iterates"][-3:].tolist() == [0, pytest.approx(0.7), 0]
    assert reply["losses"][-1] == reply["points"][-1] == 0
    assert not reply["gradients"][-3:].any()
