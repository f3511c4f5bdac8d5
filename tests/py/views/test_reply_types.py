"""The page's types are written from the views' annotations, so those must tell the truth."""

from importlib import import_module
from typing import TypedDict, get_type_hints

import numpy as np
import pytest

from fitscope.numerics.arrays import Floats
from support.replies import mismatches
from support.views import sample_of

POINTS = {
    "noisy": ([1, 2, 3, 4, 5, 6], [1, 3, 2, 5, 4, 7]),
    "perfect": ([1, 2, 3, 4], [2, 4, 6, 8]),
    "flat": ([1, 2, 3, 4], [5, 5, 5, 5]),
    "upright": ([3, 3, 3, 3], [1, 2, 4, 8]),
    "two": ([1, 3], [2, 8]),
    "one": ([1], [2]),
    "none": ([], []),
}
STATES = [
    ("fit", {"yours": [0, 0, 1, 1], "span": [0, 9], "working": True}),
    ("path", {}),
    ("path", {"mix": 0.5, "validate": "ridge", "resample": True}),
    ("descent", {}),
    ("descent", {"rate": 10.0, "standardize": False}),
    ("solvers", {}),
    ("diagnostics", {}),
    ("sampling", {"samples": 1}),
    ("sampling", {"samples": 50, "method": "shuffle"}),
    ("sampling", {"samples": 50, "method": "bootstrap"}),
    ("poly", {"degree": 3, "seed": 1}),
    ("poly", {"degree": 3, "penalty": "lasso", "seed": 1}),
    ("poly", {"degree": 3, "penalty": "ridge", "hurry": True}),
]


def faults_in(name, sample, options):
    view = import_module(f"fitscope.views.{name}").view
    try:
        reply = view(sample, **options)
    except ValueError:
        assert sample.n < 6, "Only degenerate points may be refused"
        return []
    return mismatches(reply, get_type_hints(view, include_extras=True)["return"])


@pytest.mark.parametrize("points", POINTS)
@pytest.mark.parametrize(("name", "options"), STATES)
def test_a_reply_is_what_its_type_says(name, options, points):
    x, y = POINTS[points]
    assert faults_in(name, sample_of(y, x=x), options) == []


def test_the_zeros_reply_is_what_its_type_says():
    x, y = POINTS["noisy"]
    options = {"lam": 1.0, "standardize": True, "mix": 1.0, "steps": True}
    assert faults_in("zeros", sample_of(y, a=x, b=[0, 1, 0, 1, 1, 0]), options) == []


@pytest.mark.parametrize(
    "wrong", [{"slope": np.nan}, {"x": np.ones((2, 2))}, {"x": np.ones(2, np.float32)}, {"y": 1}]
)
def test_an_untrue_type_is_found(wrong):
    class Reply(TypedDict):
        slope: float
        x: Floats

    right = {"slope": 1.0, "x": np.ones(2)}
    assert not mismatches(right, Reply)
    assert mismatches(right | wrong, Reply)
