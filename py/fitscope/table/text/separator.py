"""What separates the cells: the character that gives the most like rows and leaves values whole."""

import csv
import re
from collections import defaultdict
from dataclasses import dataclass

from ..grid import COMMENT
from ..values.cell import is_missing, is_value, is_word

SEPARATORS = "\t;|,"  # in a tie, the one least likely to be part of a value wins
_WORDS_ONLY = 0.2  # the weight of a row without a value, beside 1 to 2 for any other


def sample_of(lines: list[str]) -> list[str]:
    """Lines from the top and the middle, since a long preamble may fill the top."""
    middle = max(len(lines) // 2, 100)
    if any(map(COMMENT.match, lines[middle : middle + 1])):  # and may even fill half the file
        middle = max(middle, len(lines) - 100)
    sample: list[str] = []
    for part in lines[:100], lines[middle : middle + 100]:
        size = 0
        for line in part:
            if line.strip() and size < 30_000:
                sample.append(line.removesuffix("\r"))
                size += min(len(line), 5_000)
    return sample


def split_line(line: str, separator: str) -> list[str]:
    if separator == " ":
        line = line.replace("\t", " ").strip()
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    return [cell.strip() for cell in cells]


@dataclass(frozen=True)
class _Trial:
    """The rows of the usual width that a separator gives, and their weight as a table."""

    separator: str
    rows: list[list[str]]
    weight: float


def find_separator(sample: list[str]) -> str:
    lines = [line for line in sample if not COMMENT.match(line)] or sample
    if len(lines) < 2:
        lines = sample
    best = max((_try(lines, separator) for separator in SEPARATORS), key=lambda t: t.weight)
    spaced = _try(lines, " ")
    if _spaces_do_better(spaced, best, lines):
        best = spaced
    return "" if _is_one_column(best, lines) else best.separator


def _try(lines: list[str], separator: str) -> _Trial:
    if not any(separator in line for line in lines):
        return _Trial(separator, [], 0)
    if separator == " ":
        rows = [split_line(line, separator) for line in lines]
    else:  # a cell in quotes may run over several lines
        records = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        rows = [[cell.strip() for cell in record] for record in records]
    weights: dict[int, float] = defaultdict(float)
    for row in rows:
        if len(row) > 1:
            cells = [cell for cell in row[:4] + row[4:][-2:] if cell]
            # A tab within a cell shows that the cut is in the wrong place.
            values = 0 if any("\t" in cell for cell in cells) else sum(map(is_value, cells))
            weights[len(row)] += 1 + values / len(cells) if values else _WORDS_ONLY
    width = max(weights, key=weights.__getitem__, default=0)
    return _Trial(separator, [row for row in rows if len(row) == width], weights[width])


def _spaces_do_better(spaced: _Trial, other: _Trial, lines: list[str]) -> bool:
    """Names have spaces in them too, so spaces win only where the other separator fails."""
    if spaced.weight <= other.weight:
        return False
    having = sum(other.separator in line for line in lines)
    if having < 0.8 * len(spaced.rows):
        return True
    if other.separator == "," and not re.search(r",[^\W\d]|\d, .*\d|,$", "\n".join(lines), re.M):
        return True  # decimal commas
    has_header = any(all(map(is_word, row[:20])) for row in other.rows[:1])
    joined = sum(any(map(is_run_together, row[:20])) for row in other.rows)
    if has_header and len(spaced.rows) < len(other.rows):
        return False
    return 2 * joined > len(other.rows) or (joined > 0 and len(spaced.rows) > len(other.rows))


def is_run_together(cell: str) -> bool:
    """Whether a cell holds several values."""
    parts = cell.split()
    return len(parts) > 1 and not is_value(cell) and all(map(is_value, parts))


def _is_one_column(best: _Trial, lines: list[str]) -> bool:
    """Under the header "x", 1,5 is one number. Under "x,y" it is two."""
    whole = [at for at, line in enumerate(lines) if is_value(line.strip(' "'))]
    if not best.rows or 2 * len(best.rows) < len(whole):
        return True
    if 2 * len(best.rows) < len(lines) and not any(is_value(c) for r in best.rows for c in r[:20]):
        return True  # a comma here and there, among words
    if 2 * len(whole) < len(best.rows):
        return False
    above = [split_line(line, best.separator) for line in lines[: whole[0]][-2:]]
    if len(above) == 2 and all(len(row) > 1 and all(map(is_value, row)) for row in above):
        return False  # a table, and then x alone
    below = lines[whole[0] :]
    if sum(is_value(line) or is_missing(line) for line in below) < 0.9 * len(below):
        return False
    if best.separator == " " and all(":" in lines[at] for at in whole):
        return True  # a date and a time
    heading = lines[max(whole[0] - 1, 0)]
    if best.separator == "," and re.search(r",[^\W\d]", heading):
        return False
    return any(len(split_line(line, best.separator)) < 2 for line in [heading, *below])
