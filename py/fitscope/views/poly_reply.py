"""What the polynomial widget is given to draw."""

from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict

from ..model.notes import Note
from ..numerics.arrays import Floats, Measure
from ..stats.overfitting import Verdict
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
    # These come with a penalty that has something to act on. A hurry may lack the last two.
    penalty: Penalty
    lam: float
    stops: list[float]
    least_squares: Unpenalized
    by_lambda: ErrorsByLambda
    unpenalized: Floats  # in the same variable as `parameters`


class Curve(Written, Extras):
    curve: Floats
    train: Measure
    unseen: Measure
    verdict: Verdict | None
    largest: Measure  # in powers of the variable that least squares is written in
    largest_in: str
    notes: Sequence[Note]
    topics: list[Topic]


class Fitted(Curve):
    n: int
    degree: int
    determined: int  # the highest degree at which least squares is unique
    grid: Floats
    truth: tuple[Floats, Floats] | None
    noise_floor: Measure
    truth_error: Measure  # `unseen`, less the noise floor
    by_degree: Errors
    rivals: list[int]  # the degrees that are not clearly worse than the best


class NoPoints(TypedDict):
    n: Literal[0]
    notes: Sequence[Note]
    topics: list[Topic]
