"""One column while it is being read: its cells, the user's word on it, and what there is to say."""

from dataclasses import dataclass, field

from ...model.notes import Note
from ...numerics.arrays import Indices
from ..grid import CELL_END, Grid
from ..options import Options
from ..questions import Place
from ..result import Question, Stray
from ..wording import shortened

_NAMED = 100  # cells


@dataclass
class Source:
    """Its methods count rows by their place among `rows`."""

    name: str
    at: int
    grid: Grid
    rows: Indices
    options: Options
    text: str | None  # every cell, unless NumPy has read them as plain numbers
    samples: list[str]
    coded: int = 0  # how many cells held a code for missing
    notes: list[Note] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)

    @property
    def wanted(self) -> str:
        """The type that the user has set, or else ""."""
        return self.options.types.get(self.name, "")

    def cells(self, rows: Indices) -> list[str]:
        if self.text is None:
            return [self.grid.cells(row)[self.at].strip() for row in self.rows[rows].tolist()]
        cells = self.text.split(CELL_END) if len(rows) else []
        return [cells[row].strip() for row in rows.tolist()]

    def lines(self, rows: Indices) -> Indices:
        return self.grid.lines[self.rows[rows]]

    def named(self, rows: Indices) -> tuple[list[Stray], int]:
        """The first of these cells, and how many they are."""
        first = rows[:_NAMED]
        cells = map(shortened, self.cells(first))
        return list(map(Stray, self.lines(first).tolist(), cells)), len(rows)

    def place(self, row: int) -> Place:
        at = int(self.rows[row])
        return Place(self.name, int(self.grid.lines[at]), shortened(self.grid.row(at)[self.at]))
