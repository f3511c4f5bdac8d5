"""A picture of a model: points, and the lines that the model draws through them."""

from typing import Literal, NotRequired, TypedDict

import numpy as np
from numpy.typing import NDArray

from ...numerics.arrays import Floats, Measure


class Axis(TypedDict):
    name: str
    scale: Literal["linear", "log", "date", "category"]


class Line(TypedDict):
    value: float  # of the column `by`, if there is one
    x: Floats
    y: Floats
    band: NotRequired[tuple[Floats, Floats]]  # at 95%; only least squares has one
    slope: NotRequired[Measure]  # per unit of `slope_of`, in the response as it is fitted


class PictureReply(TypedDict):
    """Points have an entry for each row of the table, which is NaN if the row is left out."""

    plotted: str  # a predictor, or in an added-variable plot a feature
    is_added: bool
    x: Axis
    y: Axis
    levels: list[float]  # along an axis of categories, x is a place in these
    xs: Floats
    ys: Floats
    weights: NotRequired[Floats]
    groups: NotRequired[NDArray[np.int32]]  # each row's place in `lines`
    lines: list[Line]
    by: NotRequired[str]  # the column that has a line for each of its values
    is_rounded: bool  # whether rows are moved to the nearest of those values
    companions: list[str]  # the columns that `by` could be
    interacts_with: list[str]
    held: list[tuple[str, float]]  # the first few of the other predictors, with their values
    held_count: int
    slope_of: NotRequired[str]  # what the lines are straight in, if they are
    leading: NotRequired[list[str]]  # the predictors with the largest standardized coefficients
    fitted_as: NotRequired[str]  # the response, such as log(y), if the axis is in y's own units
    is_transformed: bool  # whether `plain_axes` makes any difference
