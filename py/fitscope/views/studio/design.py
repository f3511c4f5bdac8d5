"""What a described model comes to: which rows are in use, and what its terms are called."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

import numpy as np
from numpy.typing import NDArray

from ...model.notes import Note
from ...model.terms import Categorical, Numeric, Term
from ...model.undefined import Undefined
from ...numerics.arrays import Indices
from .description import Column, Description, Kind
from .resolved import ResolvedModel, resolve
from .typical import typical_values


class TermSummary(TypedDict):
    column: int
    name: str
    kind: Kind
    typical: float  # what a prediction assumes until a value is typed
    is_centred: bool
    levels: list[float]  # the categories, if it has them, with the baseline first
    level_names: list[str]


class DesignSummary(TypedDict):
    response: str
    names: list[str]  # of the features
    terms: list[TermSummary]
    n: int
    gaps: str  # why rows are left out
    notes: Sequence[Note]


class DesignReply(TypedDict):
    """It has either a `design` or a `problem`, which may have rows as its `culprits`."""

    status: NDArray[np.uint8]  # each row is used (0), has a missing value (1) or is excluded (2)
    counts: list[int]  # the number of rows with each status
    gaps: list[tuple[str, int]]  # the columns with missing values, the worst first
    design: NotRequired[DesignSummary]
    problem: NotRequired[str]
    culprits: NotRequired[Indices]


def view(model: Description) -> DesignReply:
    resolved = resolve(model)
    reply: DesignReply = {
        "status": resolved.status,
        "counts": np.bincount(resolved.status, minlength=3).tolist(),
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
    places = [predictor["column"] for predictor in resolved.predictors]
    terms = zip(design.terms, places, typical_values(resolved), strict=True)
    return {
        "response": sample.response,
        "names": sample.names,
        "terms": [_term(term, at, resolved.columns[at], typical) for term, at, typical in terms],
        "n": sample.n,
        "gaps": sample.gaps,
        "notes": design.notes,
    }


def _term(term: Term, at: int, column: Column, typical: float) -> TermSummary:
    summary: TermSummary = {
        "column": at,
        "name": column["name"],
        "kind": column["kind"],
        "typical": typical,
        "is_centred": False,
        "levels": [],
        "level_names": [],
    }
    if isinstance(term, Categorical):
        summary["levels"], summary["level_names"] = term.levels.tolist(), term.labels
    elif isinstance(term, Numeric):
        summary["is_centred"] = term.centre != 0
    return summary
