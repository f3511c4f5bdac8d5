"""The path widget: ridge and lasso at every stop of one λ slider, and cross-validation."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, TypedDict

import numpy as np

from ..methods.elastic_net import ElasticNetSolution
from ..model.notes import Note
from ..model.path import Path
from ..model.solution import Move
from ..model.validation import CrossValidation
from ..numerics.arrays import Floats
from .remembered import remembered_path, remembered_validation
from .replies import Rows, Topic
from .sample import Sample
from .stops import stops
from .translations import Calls, calls_for

PREVIEWS: dict[str, list[dict[str, Any]]] = {"sparse": [{"standardize": False}], "diabetes": [{}]}

Method = Literal["ridge", "lasso"]


class PathColumns(TypedDict):
    """Each array runs over the stops. `coef` has one for each feature, in the user's units."""

    intercept: Floats
    coef: Rows
    df: Floats
    r2: Floats


class Validation(TypedDict):
    of: Method
    folds: int
    lambdas: Floats
    mse: Floats
    se: Floats
    lambda_min: float
    lambda_1se: float
    notes: Sequence[Note]


class PathReply(TypedDict):
    n: int
    standardize: bool
    mix: float
    lambdas: Floats  # the slider's stops, ascending from 0
    start: float  # the λ to show until the reader chooses one
    range: tuple[float, float]  # the ends of the λ axis
    scales: Floats  # multiplying by these gives the coefficients that the penalty sees
    ridge: PathColumns
    lasso: PathColumns
    moves: Sequence[Move]
    order: list[int]
    cv: Validation | None
    calls: dict[Method, Calls]
    unique: list[bool]  # whether the lasso has just one answer at each stop
    notes: Sequence[Note]
    topics: list[Topic]


def view(
    sample: Sample,
    standardize: bool = True,
    mix: float = 1.0,
    typed: float | None = None,
    validate: str = "lasso",
    progress: Callable[[float], object] | None = None,
) -> PathReply:
    """`mix` below 1 makes the lasso an elastic net, and `typed` is one more stop.

    `validate` names the path to cross-validate: "lasso", "ridge" or "none".
    """
    if sample.n == 0:
        raise ValueError(" ".join(["There are no rows to fit.", *sample.notes]))
    ridge = remembered_path(sample, 0.0, standardize)
    lasso = remembered_path(sample, mix, standardize)
    scores, chosen = None, []
    if validate != "none" and sample.n > 2:
        judged = 0.0 if validate == "ridge" else mix
        scores = remembered_validation(sample, judged, standardize, progress)
        chosen = [scores.lambda_min, scores.lambda_1se]
    grid = sample.remember(
        "stops", (standardize, mix, *chosen), lambda: stops(ridge, lasso, chosen)
    )
    lambdas = grid if typed is None else np.array(sorted({*grid.tolist(), typed}))
    ridge, lasso = ridge.over(lambdas), lasso.over(lambdas)
    notes = [*sample.notes, *lasso.notes, *(scores.notes if scores else [])]
    return {
        "n": sample.n,
        "standardize": standardize,
        "mix": mix,
        "lambdas": lambdas,
        "start": _start(lasso, grid, scores),
        "range": (grid[1], grid[-1]),
        "scales": lasso.scales if standardize else np.ones(len(sample.names)),
        "ridge": _columns(ridge),
        "lasso": _columns(lasso),
        "moves": lasso.moves,
        "order": _order_of_entry(lasso),
        "cv": _validation(scores, grid) if scores else None,
        "calls": {"ridge": calls_for(ridge), "lasso": calls_for(lasso)},
        "unique": np.where(lambdas, ~lasso.stand_ins.any(axis=1), lasso.unique_at_zero).tolist(),
        "notes": list(dict.fromkeys(notes)),
        "topics": _topics(lasso, is_validated=scores is not None),
    }


def _topics(lasso: Path, is_validated: bool) -> list[Topic]:
    """The methods that ran. An elastic net knows which only once its coefficients are read."""
    topics: list[Topic] = ["ridge"]
    if lasso.penalty.l1_ratio == 1:
        topics.append("lasso")
    if isinstance(lasso.solution, ElasticNetSolution):
        if lasso.solution.used_gradient_steps:
            topics.append("proximal-gradient")
        if lasso.solution.used_search:
            topics.append("elastic-net")
    if is_validated:
        topics.append("cross-validation")
    return topics


def _start(lasso: Path, grid: Floats, scores: CrossValidation | None) -> float:
    """λ-min, or λ-1se if it takes that to show a zero."""
    if scores is None:
        return float(grid[len(grid) // 2])
    has_zeros = (lasso.coefs[lasso.lambdas == scores.lambda_min] == 0).any()
    return scores.lambda_min if has_zeros else scores.lambda_1se


def _columns(stopped: Path) -> PathColumns:
    return {
        "intercept": stopped.intercepts,
        "coef": stopped.coefs.T,
        "df": stopped.df,
        "r2": stopped.r2,
    }


def _order_of_entry(lasso: Path) -> list[int]:
    """The features, starting with the one that survives the largest λ."""
    last_alive = ((lasso.coefs != 0) * lasso.lambdas[:, None]).max(axis=0)
    order: list[int] = np.argsort(-last_alive, kind="stable").tolist()
    return order


def _validation(scores: CrossValidation, grid: Floats) -> Validation:
    """The error along the whole axis, descending: the library's grid, and `extra` beyond it."""
    extra = scores.extra
    beyond = (extra.lambdas > scores.lambdas[0]) | (extra.lambdas < scores.lambdas[-1])
    lambdas = np.append(scores.lambdas, extra.lambdas[beyond])
    mse, se = np.append(scores.mse, extra.mse[beyond]), np.append(scores.se, extra.se[beyond])
    # The largest λ gives the empty model, whose error holds to the end of the axis and beyond.
    lambdas[lambdas.argmax()] = max(lambdas.max(), grid[-1])
    end = lambdas[lambdas >= grid[-1]].min()
    on_axis = np.flatnonzero((lambdas == 0) | ((lambdas >= grid[1]) & (lambdas <= end)))
    shown = on_axis[np.argsort(-lambdas[on_axis])]
    return {
        "of": "lasso" if scores.penalty.l1_ratio else "ridge",
        "folds": int(scores.folds.max()) + 1,
        "lambdas": lambdas[shown],
        "mse": _rounded(mse[shown], digits=7),
        "se": _rounded(se[shown], digits=3),
        "lambda_min": scores.lambda_min,
        "lambda_1se": scores.lambda_1se,
        "notes": scores.notes,
    }


def _rounded(values: Floats, digits: int) -> Floats:
    """These are only drawn, and fewer digits keep a preview small."""
    return np.array([float(f"{value:.{digits}g}") for value in values.tolist()])
