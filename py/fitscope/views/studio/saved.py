"""A formula as the page saves it (web/studio/state/model.ts), with columns by their places."""

from collections.abc import Iterable
from typing import TypedDict

from ...model.formula import Variable
from ...model.formula.expression import written
from .description import Column


class SavedVariable(TypedDict):
    form: str  # in which $k stands for the k-th of `columns`
    columns: list[int]


class ModelChange(TypedDict, total=False):
    response: SavedVariable
    terms: list[list[SavedVariable]]
    intercept: bool
    weights: SavedVariable | None
    baselines: list[tuple[int, float]]


class Saver:
    def __init__(self, columns: list[Column]) -> None:
        self.places = {column["name"]: at for at, column in enumerate(columns)}

    def variable(self, variable: Variable) -> SavedVariable:
        return self._saved(variable.text(_marks(variable).__getitem__), variable)

    def weights(self, variable: Variable) -> SavedVariable:
        """They stand alone, so their arithmetic needs no I( )."""
        return self._saved(written(variable.expression, _marks(variable).__getitem__), variable)

    def terms(self, terms: Iterable[Iterable[Variable]]) -> list[list[SavedVariable]]:
        return [[self.variable(variable) for variable in term] for term in terms]

    def _saved(self, form: str, variable: Variable) -> SavedVariable:
        return {"form": form, "columns": [self.places[name] for name in variable.columns]}


def _marks(variable: Variable) -> dict[str, str]:
    return {name: f"${k}" for k, name in enumerate(variable.columns, 1)}
