"""A file's cells as UTF-8 in one buffer, so that no cell needs a Python object of its own."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from . import limits
from .errors import TableTooLarge
from .result import Indices

CELL_END, ROW_END = 0x1F, 0x1E
_IS_END = bytes(char in {CELL_END, ROW_END} for char in range(256))
RESERVED = b"\x00\x1a\x1c\x1d\x1e\x1f"  # never in a cell; 0x1A is the end-of-file mark of DOS
WIDEST = 64  # bytes of a cell that NumPy looks at; no number or date is longer

# Some rows, each cell followed by CELL_END or ROW_END, and the line on which each row starts.
Block = tuple[bytes, Indices]


def block_of(rows: Iterable[Sequence[str]], lines: Sequence[int]) -> Block:
    text = "".join([chr(CELL_END).join(row) + chr(ROW_END) for row in rows])
    return text.encode(errors="replace"), np.array(lines, np.int32)


@dataclass(frozen=True)
class Cells:
    """The cells of one column."""

    data: bytes
    starts: Indices
    lengths: Indices

    def __len__(self) -> int:
        return len(self.starts)

    def take(self, rows: Indices | slice) -> "Cells":
        return Cells(self.data, self.starts[rows], self.lengths[rows])

    def raw(self) -> list[bytes]:
        spans = zip(self.starts.tolist(), (self.starts + self.lengths).tolist(), strict=True)
        return [self.data[start:end] for start, end in spans]

    def texts(self) -> list[str]:
        return [cell.decode().strip() for cell in self.raw()]

    def words(self) -> NDArray[np.uint64]:
        """A row of 8-byte words for each cell, padded with zeros. No cell may exceed WIDEST."""
        width = max(1, -(-int(self.lengths.max(initial=0)) // 8))
        # A word starts at every byte. Wider windows would pass WebAssembly's 2 GB for an array.
        windows: NDArray[np.void] = np.ndarray(len(self.data) - 7, "V8", self.data, strides=(1,))
        words = np.empty((len(self), width), np.uint64)
        for at in range(width):
            words[:, at] = windows[8 * at :][self.starts].view(np.uint64)
        words &= _MASKS[:, :width].take(self.lengths, axis=0, mode="clip")
        return words


_MASKS = (np.tri(WIDEST + 1, WIDEST, -1, np.uint8) * np.uint8(255)).view(np.uint64)


class Grid:
    """Rows of cells, not all equally long. `blank` holds the lines of rows with nothing in them."""

    def __init__(self, blocks: Iterable[Block]) -> None:
        pieces: list[bytes] = []
        bounds: list[Indices] = [np.zeros(1, np.int32)]
        rows = [np.zeros((3, 0), np.int32)]
        blank: list[Indices] = [np.zeros(0, np.int32)]
        size = cell_count = row_count = 0
        for data, lines in blocks:
            chars = np.frombuffer(data, np.uint8)
            ends = np.flatnonzero(np.frombuffer(data.translate(_IS_END), bool))
            last = _row_ends(chars, ends, len(lines))
            counts = np.diff(last, prepend=-1)
            used = _used(data, ends[last])
            pieces.append(data)
            bounds.append(ends.astype(np.int32) + (size + 1))
            rows.append(
                np.array([last + 1 - counts + cell_count, counts, lines], np.int32)[:, used]
            )
            blank.append(lines[~used])
            size += len(data)
            cell_count += len(ends)
            row_count += int(used.sum())
            _check_so_far(row_count, cell_count, int(lines[-1]))
        self.data = b"".join([*pieces, bytes(WIDEST + 1)])
        del pieces
        self.bounds = np.concatenate(bounds)  # where each cell starts
        self.first, self.counts, self.lines = np.concatenate(rows, axis=1)
        self.blank = np.concatenate(blank)

    def __len__(self) -> int:
        return len(self.first)

    def raw(self, row: int) -> bytes:
        first = self.first[row]
        return self.data[self.bounds[first] : self.bounds[first + self.counts[row]] - 1]

    def row(self, row: int) -> list[str]:
        """A row's trimmed cells, up to the last that is filled."""
        text = self.raw(row).decode().rstrip()  # to Python, CELL_END is white space
        return [cell.strip() for cell in text.split(chr(CELL_END))]

    def tails(self, column: int) -> tuple[Indices, Indices]:
        """Where the cells from `column` onwards start and end in each row."""
        starts = self.bounds[self.first + np.minimum(column, self.counts)]
        return starts, self.bounds[self.first + self.counts]

    def spans(self, rows: Indices, columns: Indices) -> tuple[Indices, Indices]:
        """Where cells start and end, as (column, row). Past a short row's end they are empty."""
        first, counts = self.first[rows], self.counts[rows]
        count = int(counts[0])
        is_even = first[-1] - first[0] == count * (len(rows) - 1) and (counts == count).all()
        if is_even and count > columns[-1]:
            bounds = self.bounds[first[0] : first[-1] + count + 1]
            starts, after = (b.reshape(-1, count).T[columns] for b in (bounds[:-1], bounds[1:]))
            return starts, after - 1
        cells = first + np.minimum(columns[:, None], counts - 1)
        ends = self.bounds[1:][cells] - 1
        return np.where(columns[:, None] < counts, self.bounds[cells], ends), ends

    def column(self, column: int, rows: Indices) -> Cells:
        (starts,), (ends,) = self.spans(rows, np.array([column]))
        return Cells(self.data, starts, ends - starts)


def _row_ends(chars: NDArray[np.uint8], ends: Indices, count: int) -> Indices:
    """Which of the cells' `ends` close the `count` rows. As a rule, all rows are equally long."""
    width = len(ends) // count
    even = np.arange(width - 1, len(ends), width)[:count]
    if (chars[ends[even]] == ROW_END).all():
        return even
    return np.flatnonzero(chars[ends] == ROW_END)


def _used(data: bytes, ends: Indices) -> NDArray[np.bool_]:
    """Whether each row holds more than white space."""
    chars = np.frombuffer(data, np.uint8)
    starts = np.concatenate([[0], ends[:-1] + 1])
    used: NDArray[np.bool_] = (chars[starts] > 32) & (chars[starts] != 0xC2)  # a no-break space?
    if not used.all():
        used = np.maximum.reduceat(chars, starts) > 32
        for row in np.flatnonzero(used & (chars[starts] == 0xC2)).tolist():
            used[row] = bool(data[starts[row] : ends[row]].decode().strip())
    return used


def _check_so_far(rows: int, cells: int, line: int) -> None:
    """Stops a table as soon as it is sure to be past a limit, titles and blank rows aside."""
    limits.check_count(rows - limits.SPARE_ROWS, limits.MAX_ROWS, "rows")
    spare_cells = line + limits.SPARE_ROWS * limits.MAX_COLUMNS
    limits.check_count(cells - spare_cells, limits.MAX_CELLS, "cells")
    if line > 5 * limits.MAX_ROWS:
        raise TableTooLarge(f"The file has more lines than the limit of {5 * limits.MAX_ROWS:,}.")
