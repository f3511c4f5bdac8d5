"""From lines of text to the rows of a grid."""

import csv
import re
from collections.abc import Callable, Iterator
from contextlib import suppress

import numpy as np

from .. import limits
from ..errors import PLAIN_TEXT, NotATable, TableError
from ..grid import CELL_END, COMMENT, Grid, load, record_of
from ..values.cell import is_value
from .aligned import find_splitter
from .separator import find_separator, sample_of, split_line

BLOCK_LINES = 1000
_DECLARATION = re.compile(r'"?sep=([^"\r])"?[,;\t]*\r?', re.IGNORECASE)
_FRAMED = re.compile(r"[\d. ]*\| [^|]* \|")
_BOX = dict.fromkeys(range(0x2500, 0x2580), "-") | dict.fromkeys(map(ord, "│┆"), "|")
_ALL_IN_QUOTES = re.compile(r'"((?:[^"]|"")*+)";*\r?')


def split(lines: list[str], separator: str | None, progress: Callable[[float], None]) -> Grid:
    """The separator " " is any run of white space, and "" is none at all."""
    if len(lines) > limits.MAX_ROWS:
        limits.check_with_titles(sum(not line.isspace() for line in lines if line), 0)
    if lines and (declaration := _DECLARATION.fullmatch(lines[0])):
        lines[0] = ""
        separator = declaration[1] if separator is None else separator
    if separator != "" and _is_all_in_quotes(sample_of(lines)):
        lines = list(map(_unquoted, lines))
    if separator in {None, "|", " "}:
        lines = _undrawn(lines)
    sample = sample_of(lines)
    if separator is None:
        separator = find_separator(sample)
        if separator in {"", " "} and _is_prose(sample):
            raise NotATable(PLAIN_TEXT)

    delimiter = separator or CELL_END
    if separator == " " and (splitter := find_splitter(sample)):
        delimiter = CELL_END
        lines = [record_of(splitter(line), delimiter) for line in lines]
    elif separator == " ":
        lines = list(map(_single_spaced, lines))

    records: list[str] = []
    widths: list[int] = []
    is_first = np.ones(len(lines), bool)  # of a row's lines
    start = 0
    while start < len(lines):
        end = min(start + BLOCK_LINES, len(lines))
        if plain := _as_rows(lines[start:end], delimiter):
            records += plain[0]
            widths += plain[1]
            start = end
        while start < end:
            record, width, after = _one_row(lines, start, delimiter)
            records.append(record)
            widths.append(width)
            if after > start + 1:
                is_first[start + 1 : after] = False
            start = after
        progress(start / len(lines))
    numbers = np.flatnonzero(is_first) + 1
    return Grid.of(records, numbers, np.array(widths, np.intp), delimiter, separator)


def _as_rows(lines: list[str], delimiter: str) -> tuple[list[str], list[int]] | None:
    """The lines as records, and their widths, provided that each is plainly one row."""
    text = "".join(lines)
    if "\r" in text:
        lines = [line.removesuffix("\r") for line in lines]
    if '"' not in text:
        return lines, [line.count(delimiter) + 1 for line in lines]
    if delimiter + ' "' not in text:
        with suppress(ValueError):
            # An open quote swallows the next line, so one more is added for it to swallow.
            rows, width = load([*lines, lines[-1] or '""'], delimiter, "U1").shape
            if rows == len(lines) + 1 and lines[-1].count('"') % 2 == 0:
                return lines, [width] * len(lines)
    return None


def _one_row(lines: list[str], start: int, delimiter: str) -> tuple[str, int, int]:
    """The record that begins at `start`, its width, and where the next one begins."""
    line = lines[start]
    if '"' not in line:
        return line.removesuffix("\r"), line.count(delimiter) + 1, start + 1
    cells, after = _parse_row(lines, start, delimiter)
    return _record(lines[start:after], cells, delimiter), max(len(cells), 1), after


def _parse_row(lines: list[str], start: int, delimiter: str) -> tuple[list[str], int]:
    """The cells of the row that begins at `start`, and where the next row begins."""
    if delimiter == " " or COMMENT.match(lines[start]):
        return split_line(lines[start], delimiter), start + 1

    def parse(strict: bool) -> tuple[list[str], int]:
        source: Iterator[str] = (lines[at] + "\n" for at in range(start, len(lines)))
        reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=strict)
        return next(reader), start + reader.line_num

    try:
        cells, after = parse(strict=False)
        # Loose quotes are forgiven, but must not swallow the rows after them.
        if after > start + 1 or (cells and cells[-1].endswith("\n")):
            parse(strict=True)
    except csv.Error:
        raise TableError(
            f'A quotation mark (") on line {start + 1} is not closed. Close it or remove it.'
        ) from None
    return cells, after


def _record(lines: list[str], cells: list[str], delimiter: str) -> str:
    """The row with its own quotes where they are sound, since they tell "NA" from NA."""
    record = "\n".join(lines).removesuffix("\r")
    with suppress(csv.Error):
        written = next(csv.reader([record], delimiter=delimiter, strict=True))
        if [cell.strip() for cell in written] == [cell.strip() for cell in cells]:
            return record
    return record_of(cells, delimiter)


def _undrawn(lines: list[str]) -> list[str]:
    """A table that a terminal has drawn, as one of bars or, if only framed, as aligned text."""
    sample = sample_of(lines)
    if any(line.startswith("│") for line in sample):
        return [line.translate(_BOX) for line in lines]
    if 2 * sum(bool(_FRAMED.fullmatch(line)) for line in sample) > len(sample):
        return [line.replace("|", " ") for line in lines]
    return lines


def _single_spaced(line: str) -> str:
    line = line.replace("\t", " ").strip()
    while "  " in line:
        line = line.replace("  ", " ")
    return line


def _is_all_in_quotes(sample: list[str]) -> bool:
    """A spreadsheet that opened a CSV file as one column saves each line in quotes."""
    quoted = sum(bool(_ALL_IN_QUOTES.fullmatch(line)) for line in sample)
    if 2 * quoted <= len(sample):
        return False
    return find_separator(list(map(_unquoted, sample))) not in {"", " "}


def _unquoted(line: str) -> str:
    match = _ALL_IN_QUOTES.fullmatch(line)
    return match[1].replace('""', '"') if match else line


def _is_prose(sample: list[str]) -> bool:
    """Whether there are many words and hardly a number, so that the rest need not be split."""
    words = " ".join(sample).split()[-1000:]
    return len(words) > max(100, 3 * len(sample)) and 100 * sum(map(is_value, words)) < len(words)
