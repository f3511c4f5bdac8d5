"""Space-aligned text in which names have spaces or cells are blank, so that runs of spaces fail."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import groupby, pairwise

from ..grid import COMMENT
from ..values.cell import RULE, is_missing, is_value, is_word
from .separator import is_run_together, split_line

Splitter = Callable[[str], list[str]]


def find_splitter(sample: list[str]) -> Splitter | None:
    """How to cut a line, or None if every run of spaces parts two cells."""
    lines = [line for line in sample if not (RULE.fullmatch(line) or COMMENT.match(line))]
    heading, body = _heading_and_body(lines)
    if not body or '"' in body[-1]:
        return None
    rows = [split_line(line, " ") for line in body]
    is_even = _evenness(rows) == 1
    if is_even and (not heading or len(heading.split()) == len(rows[0])):
        return None
    if not is_even and _differ_by_remarks(rows):
        return None
    # A heading that is no more than prose would invent columns, or run them together.
    if (not is_even or "  " in heading) and (splitter := _by_position(heading, body)):
        return splitter
    if is_even:
        gapped = [_by_gaps(line) for line in [heading, *body]]
        return _by_gaps if _evenness(gapped) == 1 else None
    if splitter := _by_position("", body):
        return splitter
    return _by_gaps if _evenness(list(map(_by_gaps, body))) > _evenness(rows) else None


def _heading_and_body(lines: list[str]) -> tuple[str, list[str]]:
    """The line above the longest run of lines that hold values, and the lines like those."""
    shares = list(map(_share_of_values, lines))
    runs = groupby(range(len(lines)), lambda at: shares[at] >= 1 / 6)
    run = max((list(run) for has_values, run in runs if has_values), key=len, default=[])
    if not run:
        return "", []
    share = sorted(shares[at] for at in run)[len(run) // 2]
    length = sorted(len(lines[at]) for at in run)[len(run) // 2]

    def is_prose(at: int) -> bool:
        is_short = len(lines[at]) < 0.6 * length and not is_value(lines[at].split()[0])
        return is_short or shares[at] < 0.6 * share

    for end in 0, -1:
        while len(run) > 1 and is_prose(run[end]):
            run.pop(end)
    alike = [at for at, line in enumerate(lines) if len(line) == length and not is_prose(at)]
    return lines[run[0] - 1] if run[0] else "", [lines[at] for at in sorted({*run, *alike})]


def _share_of_values(line: str) -> float:
    words = [word for word in line.split()[:30] if not is_missing(word)]
    return sum(map(is_value, words)) / len(words) if words else 0


def _differ_by_remarks(rows: list[list[str]]) -> bool:
    """Whether rows of numbers are all alike, except that some go on with words."""
    width = min(map(len, rows))
    return 2 * sum(len(row) == width for row in rows) >= len(rows) and all(
        not any(map(is_word, row[:width])) and all(map(is_word, row[width : width + 1]))
        for row in rows
    )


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
    cuts, has_cells = [], False
    for left, right in pairwise(re.finditer("x+", outline)):
        name, *cells = (line[right.start() : right.end()].strip() for line in lines)
        has_cells = has_cells or any(line[left.start() : left.end()].strip() for line in lines[1:])
        # One space, with no name after it or no cells on one side, is a space inside a name.
        if ((name or not heading) and has_cells and any(cells)) or right.start() - left.end() > 1:
            cuts.append(left.end())
            has_cells = False

    def cut(line: str) -> list[str]:
        line = line.expandtabs()
        # Further down, a value may be wide enough to cross a gutter. It stays in one piece.
        edges = [line.rfind(" ", 0, at + 1) + 1 if at < len(line) else at for at in cuts]
        cells = [line[start:end].strip() for start, end in pairwise([0, *edges, len(line)])]
        crosses = any(" " not in line[at - 1 : at + 1] for at in cuts if at < len(line))
        is_prose = crosses and _share_of_values(line) < 0.4 and "  " not in line.strip()
        return [line.strip()] if is_prose else cells

    cells = [cell for line in body for cell in cut(line)]
    if not cuts or any("  " in cell or is_run_together(cell) for cell in cells):
        return None
    return cut
