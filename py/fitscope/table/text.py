"""A column of text as codes and levels, with one Python string for each distinct value."""

import unicodedata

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
    del joined
    codes, levels = _ranked(texts)
    return codes[spellings], levels


def _ranked(texts: list[str]) -> tuple[NDArray[np.int32], list[str]]:
    """Sorting numbers a million distinct texts in less time and memory than a dictionary does."""
    present = [at for at, text in enumerate(texts) if text not in MISSING_TEXT]
    present.sort(key=texts.__getitem__)
    order = np.array(present, np.intp)
    ordered = np.fromiter(texts, object, len(texts))[order]
    is_new = np.ones(len(order), bool)
    is_new[1:] = ordered[1:] != ordered[:-1]
    codes = np.full(len(texts), -1, np.int32)
    codes[order] = is_new.cumsum() - 1
    return codes, ordered[is_new].tolist()
