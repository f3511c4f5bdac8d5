"""What was typed in the formula's box or the weights', as a change to the model."""

from dataclasses import replace
from typing import Literal, NotRequired, TypedDict

import numpy as np

from ...model.coding import require_numbers
from ...model.formula import Formula, FormulaError, Variable, parse, parse_arithmetic
from .description import Column, Description
from .resolved import ResolvedModel, require_weighable
from .saved import ModelChange, Saver

# A fault is shown with this many characters on each side.
_CONTEXT = 12


class Fault(TypedDict):
    reason: str
    text: tuple[str, str, str]  # what comes before it, the fault itself, and what comes after


class FormulaReply(TypedDict):
    """It has one or the other."""

    model: NotRequired[ModelChange]
    fault: NotRequired[Fault]


def view(
    columns: list[Column], box: Literal["formula", "weights"], text: str, aside: list[int]
) -> FormulaReply:
    """A formula's dot passes over the columns that are set `aside`, such as labels."""
    names, saver = [column["name"] for column in columns], Saver(columns)
    try:
        if box == "weights":
            weights = saver.weights(parse_arithmetic(text, names)) if text.strip() else None
            if weights:
                require_weighable(columns[at] for at in weights["columns"])
            return {"model": {"weights": weights}}
        left_out = set(aside)
        formula = parse(text, names, [name for at, name in enumerate(names) if at not in left_out])
    except FormulaError as error:
        return {"fault": {"reason": error.reason, "text": _excerpt(text, error.start, error.end)}}
    if formula.notes:
        # The box is about to be rewritten, and the reason for what it then says would be lost.
        raise ValueError(formula.notes[0])
    categories = {column["name"] for column in columns if column["kind"] == "text"}
    require_numbers(formula, categories)

    def plain(variable: Variable) -> Variable:
        """The model keeps its baselines apart, and text is categories without being told."""
        is_text = variable.columns[0] in categories
        return replace(variable, baseline=None, is_factor=variable.is_factor and not is_text)

    terms = dict.fromkeys(tuple(dict.fromkeys(map(plain, term))) for term in formula.terms)
    return {
        "model": {
            "response": saver.variable(formula.response),
            "terms": saver.terms(terms),
            "intercept": formula.has_intercept,
            "baselines": _named_baselines(formula, columns, saver),
        }
    }


def _excerpt(text: str, start: int, end: int) -> tuple[str, str, str]:
    before, marked, after = text[:start], text[start:end], text[end:]
    if len(before) > _CONTEXT:
        before = f"…{before[-_CONTEXT:]}"
    if len(marked) > 4 * _CONTEXT:
        marked, after = f"{marked[: 4 * _CONTEXT]}…", ""
    return before, marked, f"{after[:_CONTEXT]}…" if len(after) > _CONTEXT else after


def _named_baselines(
    formula: Formula, columns: list[Column], saver: Saver
) -> list[tuple[int, float]]:
    """The value behind each label, which the design looks up."""
    named = [each.columns[0] for each in formula.variables if each.baseline is not None]
    if not named:
        return []
    description: Description = {
        "columns": columns,
        "lines": np.zeros(len(columns[0]["values"]), np.int32),
        "formula": formula.text(),
        "weights": None,
        "baselines": [],
        "excluded": np.zeros(0, np.int32),
    }
    design = ResolvedModel(description).design
    return [
        (saver.places[name], float(categories.levels[0]))
        for name in named
        if (categories := design.levels_of(name))
    ]
