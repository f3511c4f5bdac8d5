"""x from y, for a least-squares model in one predictor."""

from collections.abc import Sequence
from typing import TypedDict

import numpy as np

from ...model.encoder import along_of
from ...model.notes import Note
from ...numerics.arrays import Floats
from .cases import new_weights, ranges
from .description import Description, Kind, Method
from .fitting import chosen_inference
from .resolved import resolve

MOST_READINGS = 1000


class CalibrateReply(TypedDict):
    """Arrays have an entry for each reading. An interval, at 95%, may be open on either side."""

    name: str
    kind: Kind
    readings: Floats
    x: Floats
    stderr: Floats
    lower: Floats
    upper: Floats
    is_line: bool
    notes: Sequence[Note]


def view(
    model: Description, method: Method, readings: list[float], replicates: int, weight: float | None
) -> CalibrateReply:
    """`readings` are in the response's own units, and each is the mean of `replicates`."""
    resolved = resolve(model)
    design, spans = resolved.design, ranges(resolved)
    inferred = chosen_inference(resolved, method)
    if (
        inferred is None
        or len(design.response.columns) > 1
        or not len(spans) == len(design.columns) == 1
    ):
        raise ValueError("Finding x from y needs least squares on one column of numbers.")
    if len(readings) > MOST_READINGS:
        raise ValueError(f"At most {MOST_READINGS:,} readings can be taken at once.")
    name, given = design.columns[0], np.array(readings, np.float64)
    known = {resolved.response["name"]: given}
    y, along = design.target(known), along_of(design, *spans[name])

    def weights(x: Floats) -> Floats:
        return new_weights(resolved, inferred, {**known, name: x}, along.rows(x), y, weight)[0]

    along = along._replace(weights=weights if resolved.weight else None)
    found = inferred.inverse_prediction(y, replicates=replicates, along=along)
    notes = list(found.notes)
    if resolved.weight and not set(resolved.weight.columns) <= {*known, name}:
        text = "A reading's weight is found as that of the case above, where you can type it."
        notes.append(Note("assumed-weight", text))
    if resolved.weight and inferred.df and (np.isnan(found.lower) & np.isfinite(found.x)).any():
        notes.append(Note("no-weight", "A reading has no interval unless its weight is above 0."))
    return {
        "name": name,
        "kind": resolved.column(name)["kind"],
        "readings": given,
        "x": found.x,
        "stderr": found.stderr,
        "lower": found.lower,
        "upper": found.upper,
        "is_line": along.is_line,
        "notes": notes,
    }
