"""What a code cell prints, raises and draws."""

from typing import Any, TypedDict

import numpy as np

from ...practice.cell import CellReport, Namespace, run_cell
from ...practice.prediction import grid_over
from ..sample import Sample

_namespaces: dict[int, Namespace] = {}


class Axis(TypedDict):
    domain: tuple[float, float]
    log: bool


def view(
    code: str,
    namespace: int,
    place: int,
    seconds: float,
    sample: Sample | None = None,
    lends: bool = False,
    axis: Axis | None = None,
) -> CellReport:
    """`place` counts a namespace's cells from 1, and the first starts it afresh.

    `sample` is the data of the cell's figure. The cell gets it if it `lends`, and otherwise keeps
    what an earlier cell has made of it. A `predict` is drawn along `axis`.
    """
    if place == 1:
        _namespaces[namespace] = Namespace()
    shared = _namespaces[namespace]
    if sample and lends:
        shared.names.pop("x", None)
        shared.names.update(names_for(sample))
    grid = grid_over(*axis["domain"], axis["log"], sample.n) if sample and axis else None
    return run_cell(shared, f"cell {place}", code, seconds, grid)


def names_for(sample: Sample) -> dict[str, Any]:
    """The complete rows, as copies that the cell may change."""
    weights, levels = sample.weights, sample.levels
    names = {
        "X": sample.X.copy(),
        "y": sample.y.copy(),
        "names": list(sample.names),
        "weights": None if weights is None else weights.copy(),
        "groups": None if levels is None else np.array([sample.level_name(k) for k in levels]),
    }
    if len(sample.names) == 1:
        names["x"] = sample.X[:, 0].copy()
    return names
