"""The curve of a `predict` that the reader has written, or why it has none."""

import inspect
from collections.abc import Callable
from typing import TypedDict

import numpy as np

from ..model.notes import Note, counted
from ..numerics.arrays import Floats

POINTS = 400


class Curve(TypedDict):
    x: Floats
    y: Floats  # NaN where there is no finite prediction


class Prediction(TypedDict):
    curve: Curve | None
    notes: list[Note]


def grid_over(low: float, high: float, log: bool, rows: int) -> Floats:
    """Even steps along an axis. There are never as many as the data has `rows`.

    Otherwise a `predict` that ignores its argument, and returns the fitted values, would be drawn.
    """
    count = POINTS + 1 if rows == POINTS else POINTS
    return np.geomspace(low, high, count) if log else np.linspace(low, high, count)


def call_predict(predict: Callable[[Floats], object], grid: Floats) -> object:
    """As in a cell's own names, `x` is a vector, and `X` a matrix with a row for each point."""
    try:
        wants_matrix = list(inspect.signature(predict).parameters)[:1] == ["X"]
    except ValueError:  # Some built-in functions have no signature.
        wants_matrix = False
    return predict(grid[:, None].copy() if wants_matrix else grid.copy())


def prediction_of(returned: object, grid: Floats) -> Prediction:
    if returned is None:
        return _refused("predict-none", "it returned None. End it with `return`.")
    values = _real_numbers(returned)
    if values is None:
        kind = getattr(returned, "dtype", type(returned).__name__)
        return _refused("predict-type", f"it must return real numbers, and it returned `{kind}`.")
    count = len(grid)
    if values.shape not in [(), (count,), (count, 1)]:
        got = counted(len(values), "number") if values.ndim == 1 else f"the shape {values.shape}"
        return _refused(
            "predict-shape",
            f"given {count} values of x, it returned {got}. It must return one for each.",
        )

    y = np.broadcast_to(values.ravel(), count)
    finite = np.isfinite(y)
    if not finite.any():
        return _refused("predict-undefined", "all that it returned is NaN or infinite.")
    notes = []
    if not finite.all():
        gaps = f"{count - np.count_nonzero(finite)} of {count} places"
        text = f"The curve has gaps: `predict` is NaN or infinite at {gaps}"
        notes = [Note("predict-gaps", f"{text}, first at x = {grid[~finite][0]:.4g}.")]
    return {"curve": {"x": grid, "y": np.where(finite, y, np.nan)}, "notes": notes}


def _real_numbers(returned: object) -> Floats | None:
    try:
        values = np.asarray(returned)
        # NumPy would read text as numbers, and drop imaginary parts.
        return values.astype(float) if values.dtype.kind in "biufO" else None
    except (TypeError, ValueError, OverflowError):
        return None


def _refused(code: str, why: str) -> Prediction:
    return {"curve": None, "notes": [Note(code, f"`predict` is not drawn: {why}")]}
