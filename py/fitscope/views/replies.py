"""The types that replies are made of. The build turns each view's reply into a TypeScript type.

A reply is a TypedDict. `float` promises a finite number, while a `Measure` that is undefined
arrives as null. `Floats` promises a one-dimensional array.
"""

from typing import Annotated, Literal, TypedDict

from ..numerics.arrays import Floats

Rows = Annotated[Floats, "rows"]
"""A matrix, which the page receives as a list of its rows."""

Topic = Literal[
    "line",
    "your-line",
    "bands",
    "slope-error",
    "origin",
    "origin-errors",
    "least-absolute",
    "huber",
    "least-squares",
    "normal-equation",
    "gradient-descent",
    "polynomial",
    "resamples",
    "repeated-samples",
    "permutation-test",
    "bootstrap",
    "ridge",
    "wobble",
    "bias",
    "lasso",
    "sign-swaps",
    "elastic-net",
    "cross-validation",
    "stability",
    "zeros",
    "coordinate-descent",
    "influence",
    "assumptions",
    "grader",
]
"""Something that a view computed, whose code "Show the Python" lists. See listings.py."""


class Straight(TypedDict):
    """A line through (x, y). Unlike an intercept, that keeps its digits far from the origin."""

    x: float
    y: float
    slope: float
