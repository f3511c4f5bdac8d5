"""The columns and categories of new rows, matched to the model's by name."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ...model.encoder import matched
from ...model.frame import Frame, Series
from ...model.terms import Columns, Values
from ...table import Question, Table
from .columns import level_of
from .resolved import ResolvedModel

UNSEEN = -2
"""The code of a category that the table does not have."""


@dataclass(frozen=True)
class Reading:
    table: Table
    sources: dict[str, str]
    """The name in the file of each of the model's columns that it has."""
    questions: list[Question]
    """Those that must be answered before the table can be trusted."""


def sources_in(resolved: ResolvedModel, table: Table) -> dict[str, str]:
    names, predictors = list(table.details), resolved.predictors
    if not table.header:
        is_a_list = len(names) == len(predictors) == 1
        suits = table.details[names[0]].kind != "text" or lone_category(resolved)
        return {predictors[0]: names[0]} if is_a_list and suits else {}
    of_weights = resolved.weight.columns if resolved.weight else ()
    wanted = [*predictors, *(name for name in of_weights if name != resolved.response["name"])]
    places = places_among(wanted, names)
    return {name: names[at] for name, at in zip(wanted, places, strict=True) if at != UNSEEN}


def absent_from(resolved: ResolvedModel, reading: Reading) -> list[str]:
    return [name for name in resolved.predictors if name not in reading.sources]


def has_only_categories(resolved: ResolvedModel) -> bool:
    return all(resolved.column(name)["kind"] == "text" for name in resolved.predictors)


def lone_category(resolved: ResolvedModel) -> str | None:
    """The name of the only predictor, if it is text."""
    names = resolved.predictors
    return names[0] if len(names) == 1 and has_only_categories(resolved) else None


def cases_in(resolved: ResolvedModel, reading: Reading) -> Columns:
    """The file's values as the studio's own table would hold them."""
    frame, cases = Frame(reading.table), {}
    for name, source in reading.sources.items():
        series, kind = frame.series(source), resolved.column(name)["kind"]
        if kind == "text":
            cases[name] = codes_of(series, categories_of(resolved, name))
        else:
            cases[name] = matched(series, source, kind, []).values
    return cases


def categories_of(resolved: ResolvedModel, name: str) -> list[str]:
    column = resolved.column(name)
    assert column["kind"] == "text"
    return [level_of(column, code) for code in range(len(column["ends"]))]


def codes_of(series: Series, known: list[str]) -> Values:
    codes: Values = np.array([*places_among(series.levels, known), -1], np.int32)[series.values]
    return codes


def places_among(words: Iterable[str], known: list[str]) -> list[int]:
    """Where each word is among those known, even in other capitals or spacing if that is clear."""
    exact, loose = {word: at for at, word in enumerate(known)}, dict[str, int]()
    for at, word in enumerate(known):
        loose[_plain(word)] = UNSEEN if _plain(word) in loose else at
    return [exact.get(word, loose.get(_plain(word), UNSEEN)) for word in words]


def _plain(word: str) -> str:
    return " ".join(word.casefold().replace("_", " ").split())
