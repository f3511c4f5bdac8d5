"""What must be known of a sheet before its values are loaded, and what calamine leaves out.

A sheet is loaded as a full rectangle, with a copy of its text in every cell, so a file of a few
kilobytes can ask for gigabytes.
"""

from dataclasses import dataclass, field

from .. import limits
from ..wording import quoted

UNPACKED = "Unpacked, the workbook"

Place = tuple[int, int]  # a row and a column, from 0


@dataclass
class Outline:
    height: int = 0  # of the rectangle from A1 that holds the values
    width: int = 0
    text_bytes: int = 0  # with shared texts counted in every cell that shows them
    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    uncalculated: list[Place] = field(default_factory=list)  # formulas with no stored value
    merged: list[tuple[Place, Place]] = field(default_factory=list)  # from corner to corner

    def include(self, row: int, column: int) -> None:
        self.height, self.width = max(self.height, row + 1), max(self.width, column + 1)

    def check(self, sheet: str) -> None:
        what = f"From its first cell to its last, sheet {quoted(sheet)}"
        limits.check_size(max(self.height - limits.SPARE_ROWS, 0), self.width, what)
        limits.check_bytes(self.text_bytes, UNPACKED)


def check_together(outlines: dict[str, Outline]) -> None:
    """For the formats whose sheets are all loaded at once."""
    for sheet, outline in outlines.items():
        outline.check(sheet)
    cells = sum(max(o.height - limits.SPARE_ROWS, 0) * o.width for o in outlines.values())
    limits.check_count(cells, limits.MAX_CELLS, "cells", "In all its sheets, the workbook")
    limits.check_bytes(sum(outline.text_bytes for outline in outlines.values()), UNPACKED)
