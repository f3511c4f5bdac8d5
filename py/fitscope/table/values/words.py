"""A column of text, and whether NA in it is missing or a category such as North America."""

import re

import numpy as np

from .. import notes, questions
from ..result import Column
from .categories import Codes, merge_spellings, read_text
from .cell import MISSING_TEXT, UNCALCULATED, is_value
from .source import Source

_ABBREVIATION = re.compile(r"(?!TRUE|FALSE|YES)[A-Z][A-Z0-9&]{1,4}")


def text_column(source: Source, gap_words: set[str]) -> Column:
    """`gap_words` is what the file writes for a missing number."""
    text, given = source.text or "", source.options.missing.get(source.name)
    missing = {"", UNCALCULATED} | (MISSING_TEXT if given is None else set())
    codes, levels = read_text(text, missing)
    if given is None and "NA" in text and _is_na_a_category(source, codes, levels, gap_words):
        codes, levels = read_text(text, missing - {"NA"})
    codes, levels, respelled = merge_spellings(codes, levels)
    return Column(
        source.name,
        "text",
        "text",
        np.array([*levels, ""], object)[codes],
        missing=int(np.count_nonzero(codes < 0)),
        samples=source.samples,
        levels=levels,
        codes=codes,
        missing_codes=list(given or ()),
        respelled=respelled,
    )


def _is_na_a_category(source: Source, codes: Codes, levels: list[str], gap_words: set[str]) -> bool:
    """Its quotes tell, or else the file's missing numbers do. Among abbreviations, we ask."""
    gaps = np.flatnonzero(codes < 0)
    cells = source.cells(gaps)
    if "NA" not in cells or not levels or is_value(levels[len(levels) // 2]):
        return False
    row, grid = int(gaps[cells.index("NA")]), source.grid
    is_for_numbers = "NA" in gap_words
    are_abbreviations = 2 * sum(map(bool, map(_ABBREVIATION.fullmatch, levels))) > len(levels)

    # R puts quotes around text, but not around NA or a number.
    record = grid.records[source.rows[row]]
    if '"NA"' in record and not is_for_numbers:
        if re.search(rf"(^|{re.escape(grid.delimiter)})-?\d", record):
            return True
    elif f'"{levels[codes.max()]}"' in grid.records[source.rows[codes.argmax()]]:
        return False

    if source.wanted == "text":
        return are_abbreviations or not is_for_numbers
    if not is_for_numbers and are_abbreviations:
        source.questions.append(questions.missing_word(source.place(row), levels))
    elif not is_for_numbers:
        source.notes.append(notes.codes(source.name, ["NA"], cells.count("NA")))
    return False
