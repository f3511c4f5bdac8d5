"""Finding what separates the cells, from the first lines of a text."""

import csv
import re
from collections import Counter
from contextlib import suppress
from itertools import pairwise

from .cell import is_missing, is_value
from .errors import PLAIN_TEXT, NotATable, TableError
from .grid import RESERVED
from .split import Splitter, records

_CANDIDATES = "\t;|,"  # in a tie, the one least likely to be part of a value wins
_NAMES = re.compile(r",[^\W\d]")
_DECLARATION = re.compile(rb'"?sep=([^"\r\n])"?[,;\t]*(?=\r?\n)', re.IGNORECASE)


def find_separator(text: bytes, chosen: str | None) -> tuple[bytes, str, str | Splitter]:
    """The text with any `sep=` line made blank, its separator, and how to split a line."""
    if chosen is not None and (len(chosen) > 1 or chosen in {'"', "\r", "\n", *RESERVED.decode()}):
        raise TableError(f"The separator must be one character, and not a quote: not {chosen!r}.")
    if declaration := _DECLARATION.match(text):
        text = text[declaration.end() :]
        chosen = declaration[1].decode() if chosen is None else chosen
    lines = _first_lines(text)
    separator = _guess(lines) if chosen is None else chosen
    if chosen is None and separator in {"", " "} and _is_prose(lines):
        raise NotATable(PLAIN_TEXT)
    return text, separator, _by_spaces(lines) if separator == " " else separator


def _first_lines(text: bytes) -> list[str]:
    lines = text[:100_000].decode(errors="ignore").lstrip("\r\n").split("\n")
    lines = [line.rstrip("\r") for line in lines[:-1] or lines if line.strip()]
    return ([line for line in lines if not line.startswith(("# ", "```"))] or lines)[:100]


def _rows(lines: list[str], separator: str | Splitter) -> list[list[str]]:
    if callable(separator):
        return [separator(line) for line in lines]
    rows = []
    with suppress(csv.Error):  # splitting the whole text reports it, with the line
        for row in records(iter(lines), separator):
            rows.append(row)
    return rows


def _regularity(rows: list[list[str]]) -> float:
    """The share of rows that have the usual number of cells; 0 if most have only one."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths or 2 * sum(len(row) > 1 for row in rows[-10:]) < len(rows[-10:]):
        return 0
    return max(widths.values()) / len(rows)


def _score(rows: list[list[str]]) -> float:
    """The right separator gives even rows, and leaves numbers and dates whole."""
    if not (regularity := _regularity(rows)):
        return 0
    cells = [cell.strip() for row in rows[-10:] for cell in row[:20] if cell.strip()]
    return regularity + sum(map(is_value, cells)) / max(len(cells), 1) / 2


def _guess(lines: list[str]) -> str:
    whole = all(is_value(line.strip()) or is_missing(line.strip()) for line in lines[1:])
    scores = {}
    for separator in _CANDIDATES + " ":
        rows = _rows(lines, separator)
        # Under the header "x", 1,5 is one number. Under "x,y" it is two.
        is_named = separator == "," and any(map(_NAMES.search, lines[:1]))
        if not whole or is_named or all(len(row) > 1 for row in rows):
            scores[separator] = _score(rows)
    spaced = scores.pop(" ", 0)
    best = max(scores, key=lambda separator: scores[separator], default="")
    if scores.get(best, 0) > 0:
        # Aligned numbers may have commas in them, but commas do not separate numbers with spaces.
        rivalled = best == "," and spaced > scores[best] and not re.search(r", |,$", lines[-1])
        return " " if rivalled else best
    return " " if spaced and not (len(lines) > 1 and all(map(_is_date_and_time, lines[1:]))) else ""


def _is_prose(lines: list[str]) -> bool:
    """Whether there are many words and hardly a number, so that the rest need not be split."""
    words = " ".join(lines).split()[-1000:]
    return len(words) > max(100, 3 * len(lines)) and 100 * sum(map(is_value, words)) < len(words)


def _is_date_and_time(line: str) -> bool:
    return ":" in line and is_value(line.strip())


def _by_spaces(lines: list[str]) -> str | Splitter:
    """How to split aligned text, in which names may have spaces and cells may be blank."""
    rows = _rows(lines, " ")
    if _regularity(rows) == 1 or any(line.lstrip().startswith('"') for line in lines[-1:]):
        return " "
    for titles in range(min(4, len(lines) - 1)):
        if (splitter := _by_position(lines[titles:])) and _fits(lines[titles:], splitter):
            return splitter
    return _by_gaps if _regularity(_rows(lines, _by_gaps)) > _regularity(rows) else " "


def _by_gaps(line: str) -> list[str]:
    return re.split(r"\s{2,}|\t", line.strip())


def _by_position(lines: list[str]) -> Splitter | None:
    """Cuts lines at the gutters that run down all of them."""
    lines = [line.expandtabs() for line in lines]
    inked = {at for line in lines for at, char in enumerate(line) if char != " "}
    outline = "".join("x" if at in inked else " " for at in range(max(inked, default=0) + 1))
    cuts = [0]
    for left, right in pairwise(re.finditer("x+", outline)):
        heading, *body = (line[right.start() : right.end()].strip() for line in lines)
        # One space, with no heading or no cells after it, is a space inside a name.
        if (heading and any(body)) or right.start() - left.end() > 1:
            cuts.append(left.end())

    def cut(line: str) -> list[str]:
        line = line.expandtabs()
        # Further down, a value may be wide enough to cross a gutter. It stays in one piece.
        edges = [line.rfind(" ", 0, at + 1) + 1 if at < len(line) else at for at in cuts[1:]]
        return [line[start:end] for start, end in pairwise([0, *edges, len(line)])]

    return cut if len(cuts) > 1 else None


def _fits(lines: list[str], splitter: Splitter) -> bool:
    """Whether no two columns were run together."""
    cells = [cell.strip() for line in lines[1:] for cell in splitter(line)]
    return not any(
        "  " in cell or (" " in cell and all(map(is_value, cell.split())) and not is_value(cell))
        for cell in cells
    )
