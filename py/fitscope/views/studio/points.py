"""Some of a model's features or its response, as a table for a figure to draw or to embed."""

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


def view(model: Description, columns: list[int]) -> PointsReply:
    """The features are numbered from 0, and the response comes after them."""
    resolved = resolve(model)
    design, sample = resolved.design, resolved.sample
    terms = [term for term in design.terms for _ in range(term.width)]

    def column(j: int) -> Points:
        if j == len(terms):
            return _points(design.response, sample.response, sample.full_y)
        return _points(terms[j], sample.names[j], sample.per_row(sample.X[:, j]))

    return {"columns": [column(j) for j in columns]}


def _points(term: Term, name: str, values: Floats) -> Points:
    is_date = term == Numeric(term.columns[0], is_date=True)
    return {"name": name, "kind": "date" if is_date else "number", "values": values}
