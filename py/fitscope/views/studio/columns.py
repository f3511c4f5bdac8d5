"""A column of a file, as the page's table holds it (web/data/table.ts)."""

from typing import Any

from ...table import Column
from .levels import packed
from .units import in_model_units


def for_the_page(column: Column) -> dict[str, Any]:
    about = {"name": column.name, "kind": column.kind}
    if column.kind == "text":
        return about | {"values": column.codes, **packed(column.levels or [])}
    return about | {"values": in_model_units(column)}
