"""The path widget: ridge and lasso at every stop of one λ slider, and cross-validation."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, TypedDict

import numpy as np

from ..methods.cross_validation import cross_validate
from ..methods.path import path
from ..model.equivalents import Equivalents, equivalents
from ..model.path import Path
from ..model.solution import Move
from ..numerics.arrays import Floats
from .replies import Rows, Singles
from .sample import Sample
from .stops import stops

PREVIEWS: dict[str, list[dict[str, Any]]] = {"sparse": [{"standardize": False}], "diabetes": [{}]}

FOLDS = 10
MOST_VALIDATED_STOPS = 300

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
    mse: Singles
    se: Singles
    lambda_min: float
    lambda_1se: float
    notes: Sequence[str]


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
    equivalents: dict[Method, Equivalents]
    notes: Sequence[str]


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
    ridge = remembered_path(sample, "ridge", 0.0, standardize)
    lasso = remembered_path(sample, "lasso", mix, standardize)
    grid = sample.remember("stops", (standardize, mix), lambda: stops(ridge, lasso))
    lambdas = grid if typed is None else np.array(sorted({*grid.tolist(), typed}))
    validation = None
    if validate != "none" and sample.n > 2:
        judged = ridge if validate == "ridge" else lasso
        validation = sample.remember(
            "cv", (standardize, mix, validate), lambda: _validate(sample, judged, grid, progress)
        )
    ridge, lasso = ridge.over(lambdas), lasso.over(lambdas)
    notes = [*sample.notes, *lasso.notes, *(validation["notes"] if validation else [])]
    return {
        "n": sample.n,
        "standardize": standardize,
        "mix": mix,
        "lambdas": lambdas,
        "start": _start(lasso, grid, validation),
        "range": (grid[1], grid[-1]),
        "scales": lasso.scales if standardize else np.ones(len(sample.names)),
        "ridge": _columns(ridge),
        "lasso": _columns(lasso),
        "moves": lasso.moves,
        "order": _order_of_entry(lasso),
        "cv": validation,
        "equivalents": {"ridge": _per_unit(sample, 0.0), "lasso": _per_unit(sample, mix)},
        "notes": list(dict.fromkeys(notes)),
    }


def remembered_path(sample: Sample, name: str, mix: float, standardize: bool) -> Path:
    def compute() -> Path:
        X, y = sample.X, sample.y
        return path(X, y, "elastic_net", standardize, l1_ratio=mix, names=sample.names)

    return sample.remember(name, (standardize, mix), compute)


def _start(lasso: Path, grid: Floats, validation: Validation | None) -> float:
    """λ-min, or λ-1se if it takes that to show a zero."""
    if validation is None:
        return float(grid[len(grid) // 2])
    has_zeros = not lasso.over([validation["lambda_min"]]).coefs.all()
    return float(validation["lambda_min" if has_zeros else "lambda_1se"])


def _per_unit(sample: Sample, mix: float) -> Equivalents:
    """Other libraries' settings at λ = 1. Their penalties grow in proportion to λ."""
    return sample.remember(f"unit {mix > 0}", mix, lambda: equivalents(sample.y, 1, mix))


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


def _validate(
    sample: Sample, judged: Path, grid: Floats, progress: Callable[[float], object] | None
) -> Validation:
    folds = min(FOLDS, sample.n)
    scores = cross_validate(
        sample.X,
        sample.y,
        "elastic_net",
        folds,
        grid[:: 1 + len(grid) // MOST_VALIDATED_STOPS],
        judged.penalty.standardize,
        l1_ratio=judged.penalty.l1_ratio,
        names=sample.names,
        progress=progress,
    )
    return {
        "of": "lasso" if judged.penalty.l1_ratio else "ridge",
        "folds": folds,
        "lambdas": scores.lambdas,
        "mse": scores.mse.astype(np.float32),
        "se": scores.se.astype(np.float32),
        "lambda_min": scores.lambda_min,
        "lambda_1se": scores.lambda_1se,
        "notes": scores.notes,
    }
