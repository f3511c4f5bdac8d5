"""A model's features and its response, as a table for a snippet to hold."""

from typing import Literal, TypedDict

from ...model.terms import Numeric, Term
from ...numerics.arrays import Floats
from .description import Description
from .resolved import resolve


class Points(TypedDict):
    """It is NaN in the rows that are left out."""

    name: str
    kind: Literal["number", "date"]
    values: Floats


class PointsReply(TypedDict):
    columns: list[Points]


def view(model: Description) -> PointsReply:
    resolved = resolve(model)
    design, sample = resolved.design, resolved.sample
    features = [
        _points(design.terms[k], sample.names[j], sample.per_row(sample.X[:, j]))
        for j, k in enumerate(design.term_numbers)
    ]
    return {"columns": [*features, _points(design.response, sample.response, sample.full_y)]}


def _points(term: Term, name: str, values: Floats) -> Points:
    is_date = term == Numeric(term.columns[0], is_date=True)
    return {"name": name, "kind": "date" if is_date else "number", "values": values}
