"""What the path view returns."""

from collections.abc import Sequence
from typing import TypedDict

from ..model.notes import Note
from ..model.solution import Move
from ..numerics.arrays import Floats
from .replies import Rows, Topic
from .translations import Calls


class Fits(TypedDict):
    """Each array runs over the stops. `coef` has one for each feature, in the user's units."""

    lambdas: Floats
    intercept: Floats
    coef: Rows
    df: Floats
    r2: Floats
    norm: Floats  # of the coefficients that the penalty sees: ‖w‖₂ for ridge, and otherwise ‖w‖₁


class Validation(TypedDict):
    folds: int
    lambdas: Floats
    mse: Floats
    se: Floats
    lambda_min: float
    lambda_1se: float
    explained: float  # the share of the empty model's error that λ-min removes
    beats_the_mean: bool  # whether that is more than one standard error


class MethodPath(Fits):
    range: tuple[float, float]  # the λ between which its curves move
    start: float  # the λ to show until the reader chooses one
    cv: Validation | None
    calls: Calls


class Survival(TypedDict):
    resamples: int
    kept: Rows  # for each feature, the share of the resamples that keep it at each stop


class PathReply(TypedDict):
    n: int
    weighted: bool
    standardize: bool
    mix: float
    lambdas: Floats  # the slider's stops, ascending from 0
    scales: Floats  # multiplying by these gives the coefficients that the penalty sees
    ridge: MethodPath
    lasso: MethodPath
    matched: Fits  # ridge with the lasso's R². Where the lasso is empty, its λ is not finite.
    moves: Sequence[Move]
    order: list[int]  # the features that ever enter, the first to do so first
    lasso_order: list[int] | None  # under an elastic net, that of the lasso, which sets the colours
    unique: list[bool]  # whether the lasso has just one answer at each stop
    stability: Survival | None
    notes: Sequence[Note]
    topics: list[Topic]
