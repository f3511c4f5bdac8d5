""" "Show the Python" lists the code that computed the figure, and no other."""

import inspect
import sys
from importlib import import_module

import numpy as np
import pytest

from fitscope.listings import LISTINGS
from fitscope.methods.sign_swaps import swap_signs
from fitscope.views import path
from fitscope.views.practice.grade import view as grade
from support.exercise import PLAIN_PYTHON, solution
from support.views import sample_of

A = np.arange(12.0)
B = np.cos(2 * A)
Y = 2 * A + 5 * B + np.sin(5 * A)
ZEROS = {"lam": 3.0, "standardize": True, "mix": 1.0}

STATES = [
    ("fit", {}, ["line"]),
    ("fit", {"span": [0, 12]}, ["line", "bands"]),
    ("fit", {"yours": [0, 0, 1, 1]}, ["line", "your-line"]),
    ("fit", {"robust": ["least-absolute", "huber"]}, ["line", "least-absolute", "huber"]),
    ("fit", {"uncertainty": True}, ["line", "slope-error"]),
    ("fit", {"origin": True, "span": [0, 12]}, ["line", "origin", "origin-errors"]),
    ("path", {}, ["ridge", "lasso", "cross-validation"]),
    ("path", {"mix": 0.5, "validate": "none"}, ["ridge", "sign-swaps"]),
    ("path", {"resample": True, "validate": "none"}, ["stability", "ridge", "lasso"]),
    ("zeros", ZEROS, ["zeros"]),
    ("zeros", ZEROS | {"steps": True}, ["zeros", "coordinate-descent"]),
    ("solvers", {}, ["normal-equation", "least-squares", "ridge"]),
    ("plane", {}, ["least-squares", "wobble"]),
    ("plane", {"lam": 1.0}, ["ridge", "wobble", "bias"]),
    ("descent", {}, ["gradient-descent"]),
    ("diagnostics", {}, ["influence", "assumptions"]),
    ("sampling", {"samples": 5}, ["repeated-samples"]),
    ("sampling", {"samples": 5, "method": "shuffle"}, ["permutation-test"]),
    ("sampling", {"samples": 5, "method": "bootstrap"}, ["bootstrap"]),
    ("poly", {"degree": 3}, ["polynomial"]),
    ("poly", {"degree": 3, "seed": 1}, ["polynomial", "resamples"]),
    ("poly", {"degree": 3, "penalty": "ridge"}, ["ridge"]),
    ("poly", {"degree": 3, "penalty": "lasso", "hurry": True}, ["lasso"]),
    ("poly", {"degree": 0, "penalty": "lasso"}, ["polynomial"]),
]


def traced(work):
    """The result of `work`, and the code of every function that it entered."""
    entered = set()
    sys.setprofile(lambda frame, *_: entered.add(frame.f_code))
    try:
        return work(), entered
    finally:
        sys.setprofile(None)


def code_of(topic):
    return {inspect.unwrap(function).__code__ for function in LISTINGS[topic].functions}


def run(name, options):
    sample = sample_of(Y, a=A) if name in ("fit", "poly", "sampling") else sample_of(Y, a=A, b=B)
    if name == "plane":
        sample.truth = {"intercept": 0, "coef": np.array([2.0, 5.0]), "noise": 1}
    view = import_module(f"fitscope.views.{name}").view
    return traced(lambda: view(sample, **options))


@pytest.mark.parametrize(("name", "options", "topics"), STATES)
def test_every_function_that_is_listed_ran(name, options, topics):
    reply, entered = run(name, options)
    assert reply["topics"] == topics
    for topic in topics:
        assert code_of(topic) <= entered, topic


def test_an_elastic_net_lists_swaps_only_if_it_made_them():
    sample = sample_of(Y, a=A, b=B, c=A + B)
    reply, entered = traced(lambda: path.view(sample, mix=0.5, validate="none"))
    assert reply["topics"] == ["ridge", "elastic-net"]
    assert code_of("elastic-net") <= entered
    assert swap_signs.__code__ not in entered


def test_the_grader_that_is_listed_ran():
    _, entered = traced(lambda: grade("normal-equation", solution(PLAIN_PYTHON), False, 0, 60))
    assert code_of("grader") <= entered


def test_every_listing_is_tried():
    in_states = {topic for *_, topics in STATES for topic in topics}
    assert in_states | {"elastic-net", "grader"} == set(LISTINGS)


def test_the_bands_are_not_computed_until_they_are_listed():
    _, entered = run("fit", {})
    assert not code_of("bands") & entered
