"""The quick way for columns of plain numbers, such as -12.5 or 1.5e-07.

Most large files hold little else. Each cell is taken from its end, eight characters at a time, as
one 64-bit integer, so that an operation on arrays works on eight characters of every cell.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .cell import is_missing
from .grid import Grid
from .header import picked
from .numbers import MARKS
from .result import Floats, Indices
from .rounding import nearest_floats

Words = NDArray[np.uint64]

_BATCH = 16_000  # cells whose working arrays stay in the processor's cache
_LONGEST = 24
_ONES = 0x0101010101010101
_PLAIN = re.compile(r"-?[0-9]{0,24}([.,]?)[0-9]{1,24}(?:[eE][-+][0-9]{2})?")


@dataclass(frozen=True)
class Plain:
    """A column as far as its cells are plain numbers with this decimal mark. The rest are NaN."""

    mark: str
    values: Floats
    decimals: NDArray[np.uint8]


def read_plain(grid: Grid, rows: Indices, progress: Callable[[float], None]) -> dict[int, Plain]:
    """Reads, in one pass down the rows, the columns of which a few cells are plain."""
    sample = [grid.row(row) for row in rows[:: len(rows) // 5 + 1].tolist()]
    mark, columns = _plain_columns(sample)
    cells = "".join(cell for row in sample for cell in picked(row, columns))
    scientific = "e" in cells.lower()
    if not columns:
        return {}
    values = np.empty((len(columns), len(rows)))
    decimals = np.empty(values.shape, np.uint8)
    step = _BATCH // len(columns) + 1
    for start in range(0, len(rows), step):
        batch = slice(start, start + step)
        starts, ends = grid.spans(rows[batch], np.array(columns))
        numbers, places = _parse(grid.data, starts.ravel(), ends.ravel(), MARKS[mark], scientific)
        values[:, batch] = numbers.reshape(starts.shape)
        decimals[:, batch] = places.reshape(starts.shape)
        progress(start / len(rows))
    return {at: Plain(mark, values[k], decimals[k]) for k, at in enumerate(columns)}


def _plain_columns(sample: list[list[str]]) -> tuple[str, list[int]]:
    marks: dict[int, str] = {}
    others = set()
    for row in sample:
        for at, cell in enumerate(row):
            if match := _PLAIN.fullmatch(cell):
                marks[at] = marks.get(at) or match[1]
            elif not is_missing(cell):
                others.add(at)
    seen = list(marks.values())
    mark = max(MARKS, key=lambda mark: seen.count(MARKS[mark]))
    return mark, [at for at in sorted(marks.keys() - others) if marks[at] in {"", MARKS[mark]}]


def _parse(
    data: bytes, starts: Indices, ends: Indices, mark: str, scientific: bool
) -> tuple[Floats, Indices]:
    """Each cell's value, and how many decimals it has."""
    chars = np.frombuffer(data, np.uint8)
    lead = chars[starts]
    if (padded := lead == ord(" ")).any():
        starts = starts + padded
        lead = chars[starts]
    negative = lead == ord("-")
    digit_ends, exponents = _without_exponents(chars, starts, ends) if scientific else (ends, 0)
    lengths = digit_ends - starts - negative

    # A few long cells are read apart, so that the others are done after one word.
    is_long = lengths > 8
    long = np.flatnonzero(is_long)
    is_few = 0 < len(long) < len(lengths) // 3
    parts = _digits(data, digit_ends, lengths * ~is_long if is_few else lengths, mark)
    if is_few:
        for part, rest in zip(
            parts, _digits(data, digit_ends[long], lengths[long], mark), strict=True
        ):
            part[long] = rest
    mantissas, decimals, valid = parts

    values = nearest_floats(mantissas, exponents - decimals)
    values *= 1 - 2 * negative.view(np.int8)
    values[~valid] = np.nan
    if scientific:
        decimals += (decimals == 3) & (digit_ends < ends)  # 1.234e+00 cannot be thousands
    return values, decimals


def _without_exponents(
    chars: NDArray[np.uint8], starts: Indices, ends: Indices
) -> tuple[Indices, Indices]:
    """Where the cells end without a last part such as e-07, and the power that it gives."""
    cells = np.flatnonzero(((chars[ends - 4] | 0x20) == ord("e")) & (ends - starts > 4))
    last = ends[cells]
    sign = ord(",") - chars[last - 3].astype(np.intp)  # the comma lies between + and -
    tens, ones = (chars[last - back] - np.uint8(ord("0")) for back in (2, 1))
    fits = (abs(sign) == 1) & (tens < 10) & (ones < 10)
    ends, exponents = ends.copy(), np.zeros(len(ends), np.intp)
    ends[cells] = last - 4 * fits
    exponents[cells] = sign * (10 * tens + ones) * fits
    return ends, exponents


def _digits(
    data: bytes, ends: Indices, lengths: Indices, mark: str
) -> tuple[Words, Indices, NDArray[np.bool_]]:
    """The digits of each cell as an integer, how many follow the mark, and whether that is all."""
    mantissas, marks, decimals, faults = _eight_digits(data, ends, lengths, mark)
    scale: Words | np.uint64 = np.uint64(1)
    marks_before = marks
    for done in range(8, min(int(lengths.max()), _LONGEST), 8):
        scale = scale * (10**8 - np.minimum(marks_before, 1) * (9 * 10**7))
        word, marks_before, places, wrong = _eight_digits(data, ends - done, lengths - done, mark)
        if done == 16:
            faults |= word // (10**19 // scale)  # more than 19 digits
        mantissas += word * scale
        marks = marks + marks_before
        decimals += places + marks_before * done
        faults |= wrong

    faults |= marks >> 1
    valid = (faults == 0) & (lengths > marks.astype(np.intp)) & (lengths <= _LONGEST)
    invalid = np.flatnonzero(~valid)
    mantissas[invalid] = decimals[invalid] = 0
    return mantissas, decimals.astype(np.intp), valid


def _eight_digits(
    data: bytes, ends: Indices, lengths: Indices, mark: str
) -> tuple[Words, Words, Words, Words]:
    """Of the last eight characters: their value, marks, digits after the mark, and other bytes."""
    # Looking up is the slowest step, so the two words that a cell straddles are fetched as one.
    pairs: NDArray[np.complex128] = np.ndarray(
        len(data) // 8 - 1, np.complex128, data, strides=(8,)
    )
    lower, upper = pairs[(ends >> 3) - 1].view("<u8").reshape(-1, 2).T
    shift = (ends & 7).astype(np.uint64) << 3
    word = lower >> shift
    word |= upper << (64 - shift)
    word ^= ord("0") * _ONES  # digits become the bytes 0 to 9
    outside = (64 - (np.minimum(lengths, 8) << 3)).astype(np.uint64)
    word >>= outside
    word <<= outside

    # A 1 in each byte that is no digit. That byte must be the mark, which is squeezed out.
    odd = ((word + 0x76 * _ONES) | word) >> 7 & _ONES
    if not odd.max():
        marks, decimals, faults = np.zeros((3, len(ends)), np.uint64)
    else:
        word ^= odd * (ord(mark) ^ ord("0"))
        faults = word & (odd * 0xFF)
        marks = odd * _ONES >> 56  # a product like this adds the bytes up in the top one
        decimals = odd * 0x0706050403020100 >> 56
        word += (word & (odd - np.minimum(odd, 1))) * 0xFF

    # Neighbouring digits are joined into pairs, then fours, then all eight.
    word = (word * (10 << 8 | 1) >> 8) & 0x00FF00FF00FF00FF
    word = (word * (100 << 16 | 1) >> 16) & 0x0000FFFF0000FFFF
    return word * (10_000 << 32 | 1) >> 32, marks, decimals, faults
