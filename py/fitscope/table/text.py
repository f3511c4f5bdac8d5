"""A column of text as codes and levels, with one Python string for each distinct value."""

import unicodedata
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from .cell import MISSING_TEXT
from .distinct import distinct
from .grid import CELL_END, WIDEST, Cells


def read_text(cells: Cells) -> tuple[NDArray[np.int32], list[str]]:
    """Each cell's place among the levels, or −1 where it is missing, and the sorted levels."""
    if cells.lengths.max() <= WIDEST:
        words = cells.words()
        spellings, examples = distinct(words)
        raw = words[examples].view(f"S{8 * words.shape[1]}").ravel().tolist()
    else:
        spellings, raw = np.arange(len(cells)), cells.raw()
    # Spellings that look the same are one level.
    joined = unicodedata.normalize("NFC", bytes([CELL_END]).join(raw).decode())
    del raw
    texts = list(map(str.strip, joined.replace("\xa0", " ").split(chr(CELL_END))))
    places = dict.fromkeys(texts, -1)
    for mark in MISSING_TEXT:
        places.pop(mark, None)
    levels = sorted(places)
    places.update(zip(levels, range(len(levels)), strict=True))
    codes = np.fromiter(map(places.get, texts, repeat(-1)), np.int32, len(texts))
    return codes[spellings], levels
