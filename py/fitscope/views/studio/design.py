"""What a described model comes to: which rows are in use, and what its terms are called."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

import numpy as np
from numpy.typing import NDArray

from ...model.notes import Note
from ...model.terms import Categorical, Interaction, Numeric
from ...model.undefined import Undefined
from ...numerics.arrays import Indices
from .description import Description, Kind
from .resolved import ResolvedModel, resolve
from .typical import typical_values


class Predictor(TypedDict):
    """A column that the terms use."""

    column: int
    name: str
    kind: Kind
    typical: float  # what a prediction assumes until a value is typed
    is_centred: bool
    has_baseline: bool
    levels: list[float]  # the categories, if it has them, with the baseline first
    level_names: list[str]


class DesignSummary(TypedDict):
    response: str
    names: list[str]  # of the features
    predictors: list[Predictor]
    intercept: bool
    has_interaction: bool
    n: int
    gaps: str  # why rows are left out
    notes: Sequence[Note]


class DesignReply(TypedDict):
    """It has either a `design` or a `problem`, which may have rows as its `culprits`."""

    status: NDArray[np.uint8]  # for each row: used (0), missing (1), excluded (2) or weightless (3)
    counts: list[int]  # the number of rows with each status
    gaps: list[tuple[str, int]]  # the columns with missing values, the worst first
    design: NotRequired[DesignSummary]
    problem: NotRequired[str]
    culprits: NotRequired[Indices]


def view(model: Description) -> DesignReply:
    resolved = resolve(model)
    reply: DesignReply = {
        "status": resolved.status,
        "counts": np.bincount(resolved.status, minlength=4).tolist(),
        "gaps": sorted(resolved.gaps.items(), key=lambda gap: -gap[1]),
    }
    try:
        reply["design"] = _summary(resolved)
    except Undefined as error:
        reply["problem"], reply["culprits"] = str(error), error.rows
    except ValueError as error:
        reply["problem"] = str(error)
    return reply


def _summary(resolved: ResolvedModel) -> DesignSummary:
    design, sample = resolved.design, resolved.sample
    return {
        "response": sample.response,
        "names": sample.names,
        "predictors": _predictors(resolved),
        "intercept": design.has_intercept,
        "has_interaction": any(isinstance(term, Interaction) for term in design.terms),
        "n": sample.n,
        "gaps": sample.gaps,
        "notes": design.notes,
    }


def _predictors(resolved: ResolvedModel) -> list[Predictor]:
    design = resolved.design
    centred = {part.columns for part in design.parts if isinstance(part, Numeric) and part.centre}
    compared = {
        part.column
        for part in design.parts
        if isinstance(part, Categorical) and part.has_baseline and part.width
    }

    def predictor(name: str, typical: float) -> Predictor:
        categories = design.levels_of(name)
        return {
            "column": resolved.places[name],
            "name": name,
            "kind": resolved.column(name)["kind"],
            "typical": typical,
            "is_centred": (name,) in centred,
            "has_baseline": name in compared,
            "levels": categories.levels.tolist() if categories else [],
            "level_names": categories.labels if categories else [],
        }

    return list(map(predictor, resolved.predictors, typical_values(resolved)))
