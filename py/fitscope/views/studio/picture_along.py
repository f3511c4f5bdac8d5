"""The model along one predictor, with the others held, over its partial residuals."""

from dataclasses import dataclass

import numpy as np

from ...model.design import Design
from ...model.fit import Fit
from ...model.formula import Operation
from ...model.terms import Columns, Numeric, Part
from ...model.undefined import Undefined
from ...numerics.arrays import Bools, Floats
from ...stats.inference import Inference
from ...stats.partial import Held
from ..sample import selection
from .description import Method
from .fitting import chosen_fit, chosen_inference
from .picture_groups import (
    MOST_GROUPS,
    Groups,
    companions_of,
    groups_of,
    partners_of,
    usual_companion,
)
from .picture_reply import Axis, Line, PictureReply
from .resolved import ResolvedModel
from .typical import typical_values

STEPS = 80
MOST_NAMED = 5


def picture_along(
    resolved: ResolvedModel, method: Method, column: str, by: str | None, plain_axes: bool
) -> PictureReply:
    design, sample, rows = resolved.design, resolved.sample, selection(resolved.used)
    fit, _ = chosen_fit(resolved, method)
    held = sample.remember("held", None, lambda: _held(resolved))
    companions = companions_of(design, column)
    if by != "" and by not in companions:
        by = usual_companion(design, column, companions)

    x = resolved.data[column][rows]
    free, groups = {column: x}, Groups(np.zeros(1), np.zeros(sample.n, np.intp))
    is_rounded = False
    if by:
        groups = groups_of(design, by, resolved.data[by][rows])
        free[by] = groups.values[groups.of_rows]
        is_rounded = bool((free[by] != resolved.data[by][rows]).any())
    others = [name for name in design.columns if name not in free]
    y = held.partial_residuals(fit, free) if others or is_rounded else sample.y

    inferred = chosen_inference(resolved, method) if len(groups.values) <= MOST_GROUPS else None
    pen = _Pen(held, fit, inferred, column, by or None)
    categories = groups_of(design, column, x) if design.levels_of(column) else None
    lines = []
    for place, value in enumerate(groups.values.tolist()):
        own = groups.of_rows == place
        lines.append(pen.steps(value, categories, own) if categories else pen.curve(value, x[own]))

    is_log_x = all(_is_logarithm(part) for part in _parts_with(design, column))
    is_log_y = _is_logarithm(design.response)
    y_axis = _axis(design.response_name, False, design.response.is_date)
    is_turned_back = design.can_turn_back and (is_log_y or plain_axes)
    if is_turned_back:
        y_axis = _axis(design.response.columns[0], not plain_axes, False)
        y = design.on_original_scale(y)
        lines = [_turned_back(design, line) for line in lines]
    is_date = resolved.column(column)["kind"] == "date"
    x_axis = _axis(column, is_log_x and not plain_axes, is_date)
    partners = partners_of(design, column)
    others.sort(key=lambda name: name not in partners)
    named = others if len(others) <= MOST_NAMED else others[: MOST_NAMED - 1]
    reply: PictureReply = {
        "plotted": column,
        "is_added": False,
        "x": {"name": column, "scale": "category"} if categories else x_axis,
        "y": y_axis,
        "levels": categories.values.tolist() if categories else [],
        "xs": sample.per_row(categories.of_rows.astype(np.float64) if categories else x),
        "ys": sample.per_row(y),
        "lines": lines,
        "is_rounded": is_rounded,
        "companions": companions,
        "interacts_with": partners,
        "held": [(name, held.values[name]) for name in named],
        "held_count": len(others),
        "is_transformed": is_log_x or design.can_turn_back,
    }
    if by:
        reply["by"], reply["groups"] = by, np.zeros(len(resolved.used), np.int32)
        reply["groups"][rows] = groups.of_rows
    if is_turned_back:
        reply["fitted_as"] = design.response_name
    if straight := _straight_in(design, column):
        reply["slope_of"] = straight.name
    return reply


@dataclass(frozen=True)
class _Pen:
    """Draws the model along `column`, where `by` has some value, as far as that group's rows go."""

    held: Held
    fit: Fit
    inferred: Inference | None
    column: str
    by: str | None

    def curve(self, value: float, own: Floats) -> Line:
        line = self._line(value, _grid(own))
        straight = _straight_in(self.held.design, self.column)
        if straight and len(line["x"]) > 1:
            ends = self._free(value, line["x"][[0, -1]])
            (rise,), (run,) = np.diff([self.held.change(self.fit, ends), straight.values(ends)])
            line["slope"] = float(rise / run) if run else np.nan
        return line

    def steps(self, value: float, categories: Groups, own: Bools) -> Line:
        places = np.flatnonzero(np.bincount(categories.of_rows[own]))
        places = places[self.held.is_defined(self._free(value, categories.values[places]))]
        line = self._line(value, categories.values[places])
        line["x"] = places.astype(np.float64)
        return line

    def _line(self, value: float, x: Floats) -> Line:
        x = x[self.held.is_defined(self._free(value, x))]
        if not len(x):
            return {"value": value, "x": x, "y": x}
        X = self.held.matrix(self._free(value, x))
        line: Line = {"value": value, "x": x, "y": self.fit.model.predict(X, 0.0)}
        if self.inferred:
            lower, upper = self.inferred.confidence_interval(X)
            if np.isfinite(upper - lower).all():
                line["band"] = lower, upper
        return line

    def _free(self, value: float, x: Floats) -> Columns:
        return {self.column: x, self.by: np.full(len(x), value)} if self.by else {self.column: x}


def _held(resolved: ResolvedModel) -> Held:
    """Where a prediction starts, or at a real row if the model has no value there."""
    names = resolved.predictors
    try:
        return Held(resolved.design, dict(zip(names, typical_values(resolved), strict=True)))
    except Undefined:
        row = int(resolved.used.argmax())
        return Held(resolved.design, {name: float(resolved.data[name][row]) for name in names})


def _grid(x: Floats) -> Floats:
    """Even steps over the values. Near 0, where a logarithm or 1/x bends, there are more."""
    if not len(x) or (low := x.min()) == (high := x.max()):
        return x[:1]
    grid = np.linspace(low, high, STEPS + 1)
    if 0 < 10 * low < high:
        return np.sort(np.append(grid, np.geomspace(low, high, STEPS + 1)[1:-1]))
    return grid


def _parts_with(design: Design, column: str) -> list[Part]:
    return [part for part in design.parts if column in part.columns]


def _is_logarithm(part: Part) -> bool:
    """Whether it is the logarithm of a column, or powers of that."""
    if not isinstance(part, Numeric) or not isinstance(part.expression, Operation):
        return False
    operator, operands = part.expression.operator, part.expression.operands
    return operator.startswith("log") and isinstance(operands[0], str)


def _straight_in(design: Design, column: str) -> Numeric | None:
    """The one form in which a column enters the model, such as log(x), if it has no powers."""
    first, *rest = _parts_with(design, column)
    if not isinstance(first, Numeric) or first.degree > 1 or first.columns != (column,):
        return None
    return first if all(part == first for part in rest) else None


def _axis(name: str, is_log: bool, is_date: bool) -> Axis:
    if is_log:
        return {"name": name, "scale": "log"}
    return {"name": name, "scale": "date" if is_date else "linear"}


def _turned_back(design: Design, line: Line) -> Line:
    turned = line.copy()
    turned["y"] = design.on_original_scale(line["y"])
    if band := line.get("band"):
        turned["band"] = design.on_original_scale(band[0]), design.on_original_scale(band[1])
    return turned
