"""From a formula and its data to a design, with categories coded as R codes them.

A factor's indicators add up to 1, so in a term they add up to the rest of that term: its *margin*.
If the model has the margin already, one indicator is redundant, and its level is the baseline. If
not, every level needs its own. The margin of a main effect is the intercept.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import replace

from ..numerics.arrays import Bools
from .design import Design
from .formula import Formula, Variable
from .formula.expression import number_text
from .notes import listed
from .terms import (
    Categorical,
    Columns,
    Labels,
    Numeric,
    Part,
    Term,
    categorical,
    date_text,
    numeric,
    term_of,
)


def design_of(
    formula: Formula,
    data: Columns,
    used: Bools,
    *,
    labels: Labels | None = None,
    dates: Collection[str] = (),
    baselines: Mapping[str, object] | None = None,
    centre_powers: bool = False,
) -> Design:
    """The design, with a term for each of the formula's, as learnt from the `used` rows.

    `baselines` has a level for any column. If no row has that level, the first one serves.
    `centre_powers` takes powers about the middle of their range, where the fit stays the same.
    """
    labels, baselines = labels or {}, baselines or {}
    require_numbers(formula, labels)
    uncentred = _without_margins(formula) if centre_powers else set(formula.variables)

    def numbers(variable: Variable) -> Numeric:
        expression, degree = variable.expression, variable.degree
        is_date, may_centre = expression in dates, variable not in uncentred
        return numeric(
            data, expression, used, degree=degree, is_date=is_date, may_centre=may_centre
        )

    def categories(column: str, named_baseline: str | None) -> Categorical:
        label = labels.get(column, date_text if column in dates else number_text)
        part = categorical(data, column, used, baseline=baselines.get(column), label=label)
        if named_baseline is None:
            return part
        return categorical(data, column, used, baseline=_level(part, named_baseline), label=label)

    def part_for(variable: Variable) -> Part:
        if _is_categories(variable, labels):
            return categories(variable.columns[0], variable.baseline)
        return numbers(variable)

    response = numbers(formula.response)
    parts = {variable: part_for(variable) for variable in formula.variables}
    return Design(response, _coded(formula, parts), formula.has_intercept)


def require_numbers(formula: Formula, text: Collection[str]) -> None:
    """The columns of `text` can be categories, but no response and no part of a calculation."""
    calculated = [each for each in formula.variables if not _is_categories(each, text)]
    for variable in formula.response, *calculated:
        if words := [column for column in variable.columns if column in text]:
            needs = "the response" if variable is formula.response else variable.text(str)
            raise ValueError(f"{words[0]} holds categories, but {needs} needs numbers.")


def _is_categories(variable: Variable, text: Collection[str]) -> bool:
    return variable.is_factor or (variable.expression in text and variable.degree == 1)


def _coded(formula: Formula, parts: Mapping[Variable, Part]) -> tuple[Term, ...]:
    terms: list[Term] = []
    earlier_terms_with: dict[Variable, set[int]] = defaultdict(set)
    lacks_constant = not formula.has_intercept
    for k, variables in enumerate(formula.terms):
        coded = []
        for variable in variables:
            part = parts[variable]
            if isinstance(part, Categorical):
                # R counts a margin as present if any earlier term contains it.
                margin = [earlier_terms_with[other] for other in variables if other != variable]
                has_margin = not margin or bool(set.intersection(*margin))
                if lacks_constant:
                    # The first factor takes the place of the intercept.
                    has_margin = lacks_constant = False
                part = replace(part, has_baseline=has_margin)
            coded.append(part)
        terms.append(term_of(tuple(coded)))
        for variable in variables:
            earlier_terms_with[variable].add(k)
    return tuple(terms)


def _without_margins(formula: Formula) -> set[Variable]:
    """The variables that cannot be shifted, since no other term would take the shift up."""
    present = {frozenset(term) for term in formula.terms}
    if formula.has_intercept:
        present.add(frozenset())
    return {each for term in present for each in term if term - {each} not in present}


def _level(part: Categorical, label: str) -> object:
    labels = part.labels
    if label not in labels:
        raise ValueError(
            f"{part.column} has no category “{label}” to be the baseline. It has {listed(labels)}."
        )
    return part.levels[labels.index(label)]
