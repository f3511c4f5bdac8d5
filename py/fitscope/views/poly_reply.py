"""What the polynomial widget is given to draw."""

from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict

from ..model.notes import Note
from ..numerics.arrays import Floats, Measure
from .replies import Rows, Topic

Penalty = Literal["ridge", "lasso"]


class Errors(TypedDict):
    """Mean squared errors, against the degree or against λ."""

    train: Floats
    unseen: Floats
    kind: str  # how `unseen` was measured: "test", "leave-one-out" or "10-fold"
    best: int | None  # the index of the least of `unseen`


class ErrorsByLambda(Errors):
    lambdas: list[float]


class ShiftedVariable(TypedDict):
    centre: float
    unit: float
    letter: str
    text: str


class Written(TypedDict):
    """The intercept, then the coefficients of the powers of x, or of the shifted variable."""

    parameters: Floats
    equation: str
    shift: NotRequired[ShiftedVariable]


class Unpenalized(TypedDict):
    curve: Floats
    unseen: Measure


class Extras(TypedDict, total=False):
    resamples: Rows
    spread: Measure
    # These come with a penalty that has something to act on, the last two when not hurried.
    penalty: Penalty
    lam: float
    stops: list[float]
    least_squares: Unpenalized
    by_lambda: ErrorsByLambda
    unpenalized: Floats


class Curve(Written, Extras):
    curve: Floats
    train: Measure
    unseen: Measure
    notes: Sequence[Note]
    topics: list[Topic]


class Fitted(Curve):
    n: int
    degree: int
    determined: int  # the highest degree at which least squares is unique
    grid: Floats
    truth: tuple[Floats, Floats] | None
    by_degree: Errors
    largest: Measure


class NoPoints(TypedDict):
    n: Literal[0]
    notes: Sequence[Note]
    topics: list[Topic]
