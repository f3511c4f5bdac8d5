"""Space-aligned text in which names have spaces or cells are blank, so that runs of spaces fail."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import groupby, pairwise

from ..values.cell import COMMENT, RULE, is_value
from .separator import is_run_together, split_line

Splitter = Callable[[str], list[str]]


def find_splitter(sample: list[str]) -> Splitter | None:
    """How to cut a line, or None if every run of spaces parts two cells."""
    heading, body = _heading_and_body([line for line in sample if not RULE.fullmatch(line)])
    if not body or '"' in body[-1]:
        return None
    rows = [split_line(line, " ") for line in body]
    is_even = _evenness(rows) == 1
    if is_even and (not heading or len(heading.split()) == len(rows[0])):
        return None
    if splitter := _by_position(heading, body):
        return splitter
    if is_even:
        gapped = [_by_gaps(line) for line in [heading, *body]]
        return _by_gaps if _evenness(gapped) == 1 else None
    if splitter := _by_position("", body):
        return splitter
    return _by_gaps if _evenness(list(map(_by_gaps, body))) > _evenness(rows) else None


def _heading_and_body(lines: list[str]) -> tuple[str, list[str]]:
    """The longest run of lines that hold values, and the line above it."""
    runs = [
        list(run)
        for has_values, run in groupby(range(len(lines)), lambda at: _has_values(lines[at]))
        if has_values
    ]
    run = max(runs, key=len, default=[])
    heading = lines[run[0] - 1] if run and run[0] else ""
    return "" if COMMENT.match(heading) else heading, [lines[at] for at in run]


def _has_values(line: str) -> bool:
    words = line.split()[:30]
    return not COMMENT.match(line) and 6 * sum(map(is_value, words)) >= len(words)


def _evenness(rows: list[list[str]]) -> float:
    """The share of rows that have the usual number of cells, which must be more than one."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(widths.values(), default=0) / len(rows)


def _by_gaps(line: str) -> list[str]:
    return re.split(r"\s{2,}|\t", line.strip())


def _by_position(heading: str, body: list[str]) -> Splitter | None:
    """Cuts lines at the gutters that run down all of them, if that runs no columns together."""
    lines = [line.expandtabs() for line in [heading, *body]]
    inked = {at for line in lines for at, char in enumerate(line) if char != " "}
    outline = "".join("x" if at in inked else " " for at in range(max(inked) + 1))
    cuts = []
    for left, right in pairwise(re.finditer("x+", outline)):
        name, *cells = (line[right.start() : right.end()].strip() for line in lines)
        # One space, with no name or no cells after it, is a space inside a name.
        if ((name or not heading) and any(cells)) or right.start() - left.end() > 1:
            cuts.append(left.end())

    def cut(line: str) -> list[str]:
        line = line.expandtabs()
        # Further down, a value may be wide enough to cross a gutter. It stays in one piece.
        edges = [line.rfind(" ", 0, at + 1) + 1 if at < len(line) else at for at in cuts]
        return [line[start:end].strip() for start, end in pairwise([0, *edges, len(line)])]

    cells = [cell for line in body for cell in cut(line)]
    if not cuts or any("  " in cell or is_run_together(cell) for cell in cells):
        return None
    return cut
