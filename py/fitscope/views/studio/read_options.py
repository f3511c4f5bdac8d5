"""The options of `read_table` as the studio holds them."""

from typing import Any, TypedDict, cast

from ...table import BY_COLUMN


class ReadOptions(TypedDict, total=False):
    """What goes by column is a list of pairs, so that a column's name is never an object's key."""

    separator: str
    encoding: str
    sheet: str
    table: int
    header: bool | int
    rows: tuple[int | None, int | None]
    keep: list[int]
    drop: list[int]
    hidden: bool
    types: list[tuple[str, str]]
    missing: list[tuple[str, list[str | float]]]
    years: list[tuple[str, int]]
    minus: list[tuple[str, str]]


def for_reader(options: ReadOptions) -> dict[str, Any]:
    given: dict[str, Any] = dict(options)
    return {name: dict(value) if name in BY_COLUMN else value for name, value in given.items()}


def for_page(options: dict[str, Any]) -> ReadOptions:
    """Leaves out whatever is unset or empty."""
    given = {
        name: list(value.items()) if name in BY_COLUMN else value
        for name, value in options.items()
        if value not in (None, [], {}, [None, None])
    }
    return cast(ReadOptions, given)
