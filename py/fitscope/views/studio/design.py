"""The user's choices as a design matrix: which rows are in use, and which features they have."""

from collections import Counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...model.notes import counted, listed
from ...numerics.arrays import Bools, Floats
from ...table import TableTooLarge, check_size
from ..sample import Sample
from .terms import is_categorical, levels_in, logarithm, term_of

USED, MISSING, EXCLUDED = 0, 1, 2


def view(
    sample: Sample,
    log: bool,
    predictors: list[dict[str, Any]],
    excluded: NDArray[np.int32],
    have: list[str],
) -> dict[str, Any]:
    """`sample` holds just the response. Features whose keys the caller `have`s are not sent again.

    A row that is out has NaN for `y`, which every other view takes as its cue to leave it out.
    """
    y = sample.full_y
    status = np.zeros(len(y), np.uint8)
    gaps = []
    for name, values in [(sample.response, y), *((c["name"], c["values"]) for c in predictors)]:
        missing = values < 0 if values.dtype.kind == "i" else np.isnan(values)
        missing[excluded] = False
        if count := int(np.count_nonzero(missing)):
            status[missing] = MISSING
            gaps.append((name, count))
    status[excluded] = EXCLUDED
    gaps.sort(key=lambda gap: -gap[1])
    used = status == USED
    rows = {"status": status, "counts": np.bincount(status, minlength=3).tolist(), "gaps": gaps}
    if not used.any():
        return rows | {"problem": "No row is left to fit: each is excluded or has a missing value."}
    logged = [(c["name"], c["values"]) for c in predictors if c["form"] == "log"]
    for name, values in [(sample.response, y)] * log + logged:
        if len(culprits := (used & (values <= 0)).nonzero()[0]):
            return rows | {"problem": _no_logarithm(name, culprits), "culprits": culprits}
    try:
        return rows | _matrix(sample.response, y, log, predictors, used, set(have))
    except ValueError as error:
        return rows | {"problem": str(error)}


def _no_logarithm(name: str, rows: NDArray[Any]) -> str:
    where = f"row {rows[0] + 1:,}"
    if len(rows) > 1:
        where = f"{counted(len(rows), 'row')}, starting with {where}"
    return f"{name} is 0 or negative in {where}, and only a positive number has a logarithm."


def _matrix(
    response: str,
    y: Floats,
    log: bool,
    predictors: list[dict[str, Any]],
    used: Bools,
    have: set[str],
) -> dict[str, Any]:
    _check_width(predictors, used)
    terms = [term_of(column, used) for column in predictors]
    response = f"log({response})" if log else response
    taken = Counter([response])
    features = [
        {
            "key": feature.key,
            "name": _unique(feature.name, taken),
            "term": at,
            "values": None if feature.key in have else term.evaluate(feature, column["values"]),
        }
        for at, (term, column) in enumerate(zip(terms, predictors, strict=True))
        for feature in term.features
    ]
    lone = [term.name for term in terms if len(term.levels) == 1]
    notes = (
        [f"There is only one category in {listed(lone)}, so nothing to compare."] if lone else []
    )
    if not features:
        raise ValueError(" ".join([*notes, "Choose at least one predictor."]))
    return {
        "matrix": {
            "response": response,
            "y": np.where(used, logarithm(y) if log else y, np.nan),
            "terms": [vars(term) for term in terms],
            "features": features,
            "notes": notes,
        }
    }


def _check_width(predictors: list[dict[str, Any]], used: Bools) -> None:
    """The limits on a table hold for its encoded form too, before any of that is built."""
    widths = [
        len(levels_in(column["values"][used])) - 1 if is_categorical(column) else column["degree"]
        for column in predictors
    ]
    try:
        check_size(len(used), sum(widths) + 1, "With categories and powers spelt out, the table")
    except TableTooLarge as error:
        widest = predictors[widths.index(max(widths))]["name"]
        raise ValueError(
            f"{error} {widest} alone makes {counted(max(widths), 'column')}."
        ) from None


def _unique(name: str, taken: Counter[str]) -> str:
    """A file may already have a column called log(x)."""
    taken[name] += 1
    return name if taken[name] == 1 else _unique(f"{name} ({taken[name]})", taken)
