"""A cell's shape is its text with every digit made 0, as in "$0,000.00" or "0000-00-00".

A column has few shapes. Python interprets each once, and NumPy reads all the cells that have it.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from ...numerics.arrays import Indices
from ..grid import CELL_END, STORED

Text = TypeVar("Text", str, bytes)

_VARIANTS = {" ": "\xa0\u202f\u2009\u3000", "-": "−–—‑", "'": "’", ".": "٫", ",": "٬"}
_VARIANTS[""] = "\u200b\u200e\u200f\u061c\u202a\u202b\u202c"  # unseen, as in Hebrew and Arabic
_PLAIN = {ord(fancy): plain for plain in _VARIANTS for fancy in _VARIANTS[plain]}
_PLAIN |= {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}  # full width
_TIMES_TEN = re.compile(r" ?[×x*·] ?10(\^|(?=−))")  # 2×10^-3 is 2e-3
_GUARDED = re.compile(r"""="(.*)"|'(-?0.*)""")  # so that a spreadsheet leaves it as text
_FOREIGN_DIGIT = re.compile(r"[^\D0-9]")
_ZEROED = bytes.maketrans(b"123456789", b"0" * 9)
_NOT_DIGITS = bytes(set(range(256)) - set(b"0123456789"))


def _encoded(text: str) -> bytes:
    if not text.isascii():
        text = _FOREIGN_DIGIT.sub(lambda digit: str(int(digit[0])), text)
    if "^" in text or "×" in text:
        text = _TIMES_TEN.sub("e", text)
    return text.encode(errors="replace")


def zeroed(text: str) -> str:
    return _encoded(text).translate(_ZEROED).decode()


def shape_of(cell: str) -> str:
    shape = zeroed(cell).strip()
    if not shape.isascii():
        shape = shape.translate(_PLAIN).strip()
    if guarded := _GUARDED.fullmatch(shape):
        shape = guarded[1] or guarded[2] or ""
    return STORED + shape if cell.startswith(STORED) else shape


def factorize(texts: Sequence[Text]) -> tuple[NDArray[np.int32], list[Text]]:
    """A code for each text, and the distinct texts that the codes stand for."""
    places = {text: place for place, text in enumerate(dict.fromkeys(texts))}
    return np.array([places[text] for text in texts], np.int32), list(places)


@dataclass(frozen=True)
class Group:
    """The cells of a column that have one shape."""

    shape: str
    padded: str  # the shape with the spaces around it
    rows: Indices
    column_digits: NDArray[np.uint8]  # as characters
    starts: Indices  # of each cell's digits among them

    def digits(self, start: int, end: int) -> NDArray[np.uint8]:
        """For each cell, the digits in a span of the shape."""
        places = np.arange(self.shape.count("0", 0, start), self.shape.count("0", 0, end))
        return self.column_digits.take(self.starts[:, None] + places)

    def integers(self, start: int, end: int) -> NDArray[np.int64]:
        digits = self.digits(start, end).astype(np.int64) - ord("0")
        return digits @ 10 ** np.arange(digits.shape[1], dtype=np.int64)[::-1]


def group_by_shape(column: str) -> list[Group]:
    data = _encoded(column)
    codes, shapes = factorize(data.translate(_ZEROED).split(CELL_END.encode()))
    digits = np.frombuffer(data.translate(None, _NOT_DIGITS), np.uint8)
    counts = np.array([shape.count(b"0") for shape in shapes])[codes]
    starts = counts.cumsum() - counts
    order = np.argsort(codes.astype(np.min_scalar_type(len(shapes))), kind="stable")
    members = np.split(order, np.bincount(codes).cumsum()[:-1])
    return [
        Group(shape_of(shape), shape, rows, digits, starts[rows])
        for shape, rows in zip(map(bytes.decode, shapes), members, strict=True)
    ]
