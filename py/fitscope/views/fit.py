"""The fit widget: the least-squares line through the reader's points.

This view runs unchanged on MicroPython, which has no NumPy: see numerics/portable.py.
"""

import math
from functools import partial

from ..model.notes import Note
from ..numerics.portable import HAS_TYPING
from .equation import antilog, equation, unlogged_equation
from .fit_line import Line
from .sample_base import left_out

if HAS_TYPING:
    from typing import Any

    from .fit_reply import FitReply, GroupLine, RobustMethod
    from .plain_sample import PlainSample
    from .sample import Sample

PREVIEWS: dict[str, list[dict[str, Any]]] = {
    "empty": [{}],
    "few": [{}],
    "line": [{}],
    "anscombe-1": [{}],
    "anscombe-2": [{}],
    "anscombe-3": [{}, {"robust": ["least-absolute", "huber"]}],
    "anscombe-4": [{}],
    "penguins": [{"x": ["flipper_length_mm"]}],
    "penguin-bills": [{}, {"group": "species"}],
}

MOST_GROUPS = 12

_NOT_POSITIVE = "for a value of 0 or less, which a log axis cannot show"
_NO_ORIGIN = Note("no-origin", "A log axis has no 0, so the line is not held to the origin.")
_ABOUT_ZERO = Note(
    "r2-about-zero",
    "Through the origin, R² is measured from 0, not from the mean, so it cannot be compared with "
    "an ordinary line's.",
)


def view(
    sample: Sample | PlainSample,
    yours: list[float] | None = None,
    span: list[float] | None = None,
    working: bool = False,
    uncertainty: bool = False,
    origin: bool = False,
    log_x: bool = False,
    log_y: bool = False,
    robust: list[RobustMethod] | None = None,
) -> FitReply:
    """`yours` is the reader's own line, through (x₀, y₀) and (x₁, y₁). `span` asks for bands.

    On a log axis the line is fitted to the logarithms, so that it is straight where it is drawn.
    Every coordinate, of `yours` and `span` too, is then a logarithm.
    """
    logs = log_x, log_y
    points = sample.points()
    if log_x or log_y:
        points = sample.remember("logged", logs, lambda: points.logged(log_x, log_y))
    variable = f"log₁₀({sample.names[0]})" if log_x else sample.names[0]
    notes: list[Note] = []
    reply: FitReply = {
        "n": points.n,
        "notes": notes,
        "topics": ["line"],
        "left": f"log₁₀({sample.response})" if log_y else sample.response,
        "variable": variable,
    }
    on_rows = sample.notes + left_out("not-positive", sample.n - points.n, _NOT_POSITIVE)
    if points.n == 0:
        notes.append(Note("no-points", "There are no points, so there is no line yet."))
        notes.extend(on_rows)
        if yours:
            _add_your_equation(reply, [], *yours)
        return reply

    held = origin and not (log_x or log_y)
    line = sample.remember("line", (logs, held), lambda: Line(points, held))
    reply.update(line.summary(variable))  # type: ignore[typeddict-item]
    notes.extend(_what_is_undefined(line, sample) + on_rows)
    if origin:
        notes.append(_ABOUT_ZERO if held else _NO_ORIGIN)
    if held:
        reply["topics"].append("origin")
    if line.has_slope:
        _add_effect(reply, line, sample.names[0], log_x, log_y)
    if yours:
        reply["your_rss"] = line.rss_of_another(*yours)
        _add_your_equation(reply, line.y_ends, *yours)
        reply["topics"].append("your-line")
    if (span or uncertainty) and line.has_slope and line.df == 0:
        notes.append(_no_noise(line, "are no bands" if span else "is no standard error"))
    elif line.has_slope:
        _add_errors(reply, line, span, uncertainty)
    if working:
        reply["working"] = line.working()
    if sample.group:
        reply["groups"] = sample.remember(
            "groups", (logs, held), lambda: _group_lines(line, sample, variable)
        )
        reply["is_simpsons_paradox"] = _all_oppose(reply["groups"], reply.get("slope") or 0.0)
    if robust and line.has_slope:
        _add_robust_lines(reply, notes, line, sample, robust)
    return reply


def _add_effect(reply: FitReply, line: Line, name: str, log_x: bool, log_y: bool) -> None:
    rise = line.slope * math.log10(2) if log_x else line.slope
    reply["effect"] = antilog(rise) if log_y else rise
    if log_y:
        parameters = [line.intercept, line.slope]
        if text := unlogged_equation(parameters, line.x_ends, line.y_ends, name, log_x):
            reply["unlogged"] = text


def _add_your_equation(
    reply: FitReply, y_ends: list[float], x0: float, y0: float, x1: float, y1: float
) -> None:
    slope = (y1 - y0) / (x1 - x0) if x0 != x1 else math.nan
    intercept = y0 - slope * x0
    if math.isfinite(intercept):
        heights = y_ends + [y0, y1]
        y_ends = [min(heights), max(heights)]
        reply["your_equation"] = equation([intercept, slope], [x0, x1], y_ends, reply["variable"])


def _add_errors(reply: FitReply, line: Line, span: list[float] | None, uncertainty: bool) -> None:
    if span:
        reply["bands"] = line.bands(*span)
    if uncertainty:
        reply["uncertainty"] = line.uncertainty()
    if line.origin:
        if span or uncertainty:
            reply["topics"].append("origin-errors")
        return
    if span:
        reply["topics"].append("bands")
    if uncertainty:
        reply["topics"].append("slope-error")


def _add_robust_lines(
    reply: FitReply,
    notes: list[Note],
    line: Line,
    sample: Sample | PlainSample,
    methods: list[RobustMethod],
) -> None:
    from .fit_robust import robust_line  # It needs NumPy, so the page asks Pyodide for these.

    reply["robust"] = []
    for method in methods:
        compute = partial(robust_line, method, line)
        robust, doubts = sample.remember(method, line, compute)
        reply["robust"].append(robust)
        reply["topics"].append(method)
        notes.extend(doubts)


def _group_lines(pooled: Line, sample: Sample | PlainSample, variable: str) -> list[GroupLine]:
    assert sample.group
    levels = pooled.points.levels_present()
    if len(levels) > MOST_GROUPS:
        name, count = sample.group["name"], len(levels)
        raise ValueError(f"{name} has {count:,} groups, and this figure takes {MOST_GROUPS}.")
    groups = []
    for level in levels:
        points = pooled.points.of_level(level)
        group: GroupLine = {"name": sample.level_name(level), "n": points.n}
        group.update(Line(points, pooled.origin).summary(variable))  # type: ignore[typeddict-item]
        groups.append(group)
    return groups


def _all_oppose(groups: list[GroupLine], pooled_slope: float) -> bool:
    slopes = [group.get("slope") or 0.0 for group in groups]
    return len(slopes) > 1 and all(slope * pooled_slope < 0 for slope in slopes)


def _no_noise(line: Line, lack: str) -> Note:
    points_leave = "One point leaves" if line.origin else "Two points leave"
    text = f"{points_leave} nothing to estimate the noise from, so there {lack}."
    return Note("no-residual-df", text)


def _what_is_undefined(line: Line, sample: Sample | PlainSample) -> list[Note]:
    x, y = sample.names[0], sample.response
    if line.points.n == 1 and not line.origin:
        text = "Every line through one point fits it, so slope, intercept and R² are undefined."
        return [Note("one-point", text)]
    notes = []
    if not line.has_slope:
        text = f"Every point has the same {x}, so slope and intercept are undefined: "
        text += f"all lines through the mean of {y} fit equally well."
        if line.origin:
            text = f"Every point has {x} = 0, so all lines through the origin fit equally well."
        notes.append(Note("constant-columns", text))
    if math.isnan(line.r2):
        text = f"Every point has the same {y}, so R² is undefined: nothing varies."
        notes.append(Note("constant-response", text))
    return notes
