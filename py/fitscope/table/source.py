"""One column of the grid, and the `Column` that each reading makes of it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import cast

import numpy as np

from .candidates import Candidate, best_candidates, is_mostly_words, plain_candidates
from .errors import shortened
from .grid import Cells, Grid
from .numbers import MARKS
from .plain import Plain
from .result import Column, Indices, Kind, Stray
from .spelling import merge_spellings
from .text import read_text

_STRAYS_NAMED = 100


@dataclass(frozen=True)
class Source:
    name: str
    at: int
    grid: Grid
    rows: Indices
    first_rows: list[list[str]]
    plain: Plain | None

    @cached_property
    def cells(self) -> Cells:
        return self.grid.column(self.at, self.rows)

    @property
    def samples(self) -> list[str]:
        return [shortened(row[self.at]) if self.at < len(row) else "" for row in self.first_rows]

    def cells_at(self, rows: Indices) -> Cells:
        return self.grid.column(self.at, self.rows[rows])

    def named(self, rows: Indices) -> list[Stray]:
        lines = self.grid.lines[self.rows[rows]].tolist()
        return list(map(Stray, lines, map(shortened, self.cells_at(rows).texts())))

    def candidates(self, wanted: str) -> tuple[list[Candidate], Indices]:
        """The best readings as values, if any, and the rows that are missing."""
        if self.plain and not wanted and (found := plain_candidates(self.plain, self.cells_at)):
            return found
        if wanted == "text" or (not wanted and is_mostly_words(self.cells)):
            return [], self.rows[:0]
        return best_candidates(self.cells, wanted)

    def as_values(self, candidate: Candidate) -> Column:
        kind, _, convention = candidate.reading.partition(":")
        return Column(
            self.name,
            cast(Kind, kind),
            candidate.reading,
            candidate.values,
            missing=len(self.rows) - candidate.count,
            samples=self.samples,
            decimal=MARKS.get(convention),
            unit=candidate.unit,
            date_format=candidate.date_format,
        )

    def as_text(self) -> Column:
        codes, levels, respelled = merge_spellings(*read_text(self.cells))
        return Column(
            self.name,
            "text",
            "text",
            np.fromiter([*levels, ""], object)[codes],
            missing=int(np.count_nonzero(codes < 0)),
            samples=self.samples,
            levels=levels,
            codes=codes,
            respelled=respelled,
        )

    def with_strays(self, column: Column, rows: Indices) -> Column:
        if not len(rows):
            return column
        return replace(column, strays=self.named(rows[:_STRAYS_NAMED]), stray_count=len(rows))
