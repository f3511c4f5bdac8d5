"""Splitting text into cells, a block of lines at a time."""

import csv
from collections.abc import Callable, Iterator

import numpy as np

from .errors import TableError, TableTooLarge
from .grid import CELL_END, ROW_END, Block, block_of

BLOCK_BYTES = 1 << 18
_LONGEST_LINE = 10_000_000
_QUOTE, _LF, _CR = b'"\n\r'
_DROP = 0  # stands for a byte that is to be removed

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
            rows = chunk.decode().split("\n")[:-1]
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
    breaks = b" \t\r" if separator == " " else separator.encode()
    table = bytearray(range(256))
    table[_LF], table[_CR], table[_QUOTE] = ROW_END, _DROP, _DROP
    for char in breaks:
        table[char] = CELL_END
    marked = np.frombuffer(chunk.translate(table), np.uint8)
    chars = np.frombuffer(chunk, np.uint8)
    newlines = np.flatnonzero(chars == _LF)
    lines = np.arange(line, line + len(newlines), dtype=np.int32)

    if _QUOTE in chunk:
        is_quote = chars == _QUOTE
        quotes = np.flatnonzero(is_quote)
        opening, closing = quotes[::2], quotes[1::2]
        neighbours = marked[np.concatenate([opening - 1, closing + 1])]
        if len(quotes) % 2 or ((neighbours != _DROP) & ((neighbours | 1) != CELL_END)).any():
            return None
        stretches = np.diff(quotes, prepend=0, append=len(chars))
        inside = np.repeat(np.arange(len(stretches)) % 2 == 1, stretches)
        marked = marked + (chars - marked) * (inside & ~is_quote)
        marked[opening[is_quote[opening - 1]]] = _QUOTE
        lines = lines[~np.roll(inside[newlines], 1)]

    if separator == " ":
        marked = marked[(marked != CELL_END) | ((np.roll(marked, 1) | 1) != CELL_END)]
        marked = marked[(marked != CELL_END) | (np.roll(marked, -1) != ROW_END)]
    data = marked.tobytes()
    return data.translate(None, bytes([_DROP])) if _DROP in data else data, lines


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
            pending.append(text[previous:position].decode())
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
