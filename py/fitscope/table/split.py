"""Splitting text into cells, a block of lines at a time."""

import csv
from collections.abc import Callable, Iterator

import numpy as np

from .errors import TableError, TableTooLarge
from .grid import CELL_END, RESERVED, ROW_END, Block, block_of

BLOCK_BYTES = 1 << 18
_LONGEST_LINE = 10_000_000
_QUOTE, _LF, _CR = b'"\n\r'
_RETURN, _QUOTE_MARK = 0x1C, 0x1D  # stand for a CR and a quote until they are removed
_CLEAN = bytes.maketrans(RESERVED, b" " * len(RESERVED))

Splitter = Callable[[str], list[str]]


def split(
    text: bytes, separator: str | Splitter, progress: Callable[[float], None]
) -> Iterator[Block]:
    """The rows of `text`. The separator " " is any run of white space, and "" is none at all."""
    start, line = 0, 1
    while start < len(text):
        end = _block_end(text, start)
        chunk = text[start:end]
        if callable(separator):
            rows = chunk.translate(_CLEAN).decode().split("\n")[:-1]
            yield block_of(map(separator, rows), range(line, line + len(rows)))
            line += len(rows)
        elif block := _split_regular(chunk, separator, line):
            yield block
            line += chunk.count(b"\n") if _QUOTE in chunk else len(block[1])
        else:
            block, end = _split_irregular(text, start, end, separator, line)
            yield block
            line += text.count(b"\n", start, end)
        start = end
        progress(start / len(text))


def _block_end(text: bytes, start: int) -> int:
    """The end of a line about a block further on, outside quotes if there is one nearby."""
    end = text.index(b"\n", min(start + BLOCK_BYTES, len(text) - 1)) + 1
    if end - start > _LONGEST_LINE + BLOCK_BYTES:
        raise TableTooLarge(f"A line is longer than the limit of {_LONGEST_LINE // 10**6} MB.")
    if text.find(b'"', start, end) >= 0 and text.count(b'"', start, end) % 2:
        closing = text.find(b'"', end, end + BLOCK_BYTES)
        if closing >= 0:
            return text.find(b"\n", closing, closing + BLOCK_BYTES) + 1 or end
    return end


def _split_regular(chunk: bytes, separator: str, line: int) -> Block | None:
    """Splits with NumPy, provided that quotes are used as RFC 4180 says."""
    if not separator.isascii():
        return None
    table = bytearray(_CLEAN)
    table[_LF], table[_CR], table[_QUOTE] = ROW_END, _RETURN, _QUOTE_MARK
    for char in b" \t\r" + RESERVED if separator == " " else separator.encode():
        table[char] = CELL_END
    data = chunk.translate(table)
    lines = np.arange(line, line + chunk.count(b"\n"), dtype=np.int32)

    if _QUOTE in chunk:
        marked = np.frombuffer(data, np.uint8).copy()
        places = np.flatnonzero((marked | 3) == CELL_END)  # of all four marks
        marks = marked[places]
        is_quote = marks == _QUOTE_MARK
        inside = np.logical_xor.accumulate(is_quote)
        opening, closing = is_quote & inside, is_quote & ~inside
        apart = np.diff(places, prepend=-1) > 1
        if inside[-1] or (opening & apart).any() or (closing[:-1] & apart[1:]).any():
            return None
        # What stands between quotes is itself, and so is the second quote of a doubled pair.
        literal = inside & ~is_quote
        literal[1:] |= opening[1:] & closing[:-1]
        if len(restored := places[literal]):
            marked[restored] = np.frombuffer(chunk.translate(_CLEAN), np.uint8)[restored]
            data = marked.tobytes()
            lines = lines[~np.roll(inside[marks == ROW_END], 1)]

    if separator == " ":
        data = _single_breaks(data)
    if _QUOTE_MARK in data or _RETURN in data:
        data = data.translate(None, bytes([_QUOTE_MARK, _RETURN]))
    return data, lines


def _single_breaks(data: bytes) -> bytes:
    """Leaves one break for each run of them, and none at either end of a row."""
    chars = np.frombuffer(data, np.uint8)
    spare = (chars == CELL_END) & ((np.roll(chars, 1) | 1) == CELL_END)
    if spare.any():
        data = (chars * ~spare).tobytes().translate(None, b"\x00")
    return data.replace(bytes([CELL_END, ROW_END]), bytes([ROW_END]))


def records(lines: Iterator[str], separator: str, strict: bool = False) -> Iterator[list[str]]:
    if separator == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    delimiter = separator or chr(CELL_END)
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _split_irregular(
    text: bytes, start: int, end: int, separator: str, line: int
) -> tuple[Block, int]:
    """Splits with the csv module, which forgives loose quotes, until a row reaches `end`."""
    position = start
    pending: list[str] = []

    def source() -> Iterator[str]:
        nonlocal position
        while position < len(text):
            previous, position = position, text.index(b"\n", position) + 1
            pending.append(text[previous:position].translate(_CLEAN).decode())
            yield pending[-1]

    rows, lines = [], []
    try:
        for row in records(source(), separator):
            # A forgiven quote must not swallow the rows after it.
            if len(pending) > 1 or (row and row[-1].endswith("\n")):
                next(records(iter(pending), separator, strict=True))
            rows.append(row)
            lines.append(line)
            line += len(pending)
            pending.clear()
            if position >= end:
                break
    except csv.Error:
        raise TableError(
            f'A quotation mark (") on line {line} is not closed. Close it or remove it.'
        ) from None
    return block_of(rows, lines), position
