"""A column of text as codes and levels, with one Python string for each distinct value."""

import numpy as np
from numpy.typing import NDArray

from .cell import MISSING_TEXT
from .distinct import distinct
from .grid import WIDEST, Cells


def read_text(cells: Cells) -> tuple[NDArray[np.int32], list[str]]:
    """Each cell's place among the levels, or −1 where it is missing, and the sorted levels."""
    if cells.lengths.max() <= WIDEST:
        spellings, examples = distinct(cells.words())
    else:
        spellings = examples = np.arange(len(cells))
    texts = [text.replace("\xa0", " ") for text in cells.take(examples).texts()]
    levels = sorted(set(texts) - MISSING_TEXT)
    places = {level: place for place, level in enumerate(levels)}
    codes = np.array([places.get(text, -1) for text in texts], np.int32)
    return codes[spellings], levels
