"""The file that a widget's `src` attribute names, as that widget's table."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...table import read_table
from ...table.errors import AmbiguousTable, quoted
from .columns import for_the_page


def view(data: NDArray[np.uint8], name: str) -> dict[str, Any]:
    try:
        table = read_table(data.tobytes(), name)
    except AmbiguousTable as error:
        raise ValueError(" ".join(question.text for question in error.questions[:3])) from None
    columns = table.details.values()
    times = [
        f"Column {quoted(column.name)} holds times of day, read as hours since midnight."
        for column in columns
        if column.kind == "time"
    ]
    return {"columns": [for_the_page(column) for column in columns], "notes": table.notes + times}
