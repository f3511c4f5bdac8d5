"""The units in which dates and times enter a model: slopes per second would be unreadable."""

from ...numerics.arrays import Floats
from ...table import Column

SECONDS_IN = {"date": 86_400, "time": 3_600}


def in_model_units(column: Column) -> Floats:
    """Numbers as they are, dates in days since 1970, and times in hours since midnight."""
    return column.values / SECONDS_IN[column.kind] if column.kind in SECONDS_IN else column.values
