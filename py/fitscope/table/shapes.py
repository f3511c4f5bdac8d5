"""Grouping cells by shape: their text with every digit made 0, as in "-00.0" or "0000-00-00"."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .distinct import distinct
from .grid import WIDEST, Cells
from .result import Indices

MOST_DIGITS = 19  # that are sure to fit in 64 bits
_ZERO = ord("0")
_POWERS = np.array([10**power for power in range(MOST_DIGITS)], np.uint64)

_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_PLAIN = _FULL_WIDTH | {
    ord(fancy): ord(plain)
    for plain, variants in {" ": "\xa0\u202f\u2009\u3000", "-": "−–—‑", "'": "’"}.items()
    for fancy in variants
}
_ZEROED = str.maketrans("123456789", "0" * 9)


def shape_of(cell: str) -> str:
    return cell.translate(_PLAIN).translate(_ZEROED).strip()


@dataclass(frozen=True)
class Group:
    """The cells of a column that have one shape."""

    shape: str
    rows: Indices
    digits: NDArray[np.uint8]  # a row for each digit of the shape, a column for each cell

    def within(self, span: tuple[int, int]) -> NDArray[np.uint8]:
        """The digits in a span of the shape."""
        start, end = (self.shape.count("0", 0, max(at, 0)) for at in span)
        return self.digits[start:end]


def integers(digits: NDArray[np.uint8]) -> NDArray[np.uint64]:
    """The number that each column of at most MOST_DIGITS digits spells."""
    spelled: NDArray[np.uint64] = np.einsum("i,ij->j", _POWERS[: len(digits)][::-1], digits)
    return spelled


def group_by_shape(cells: Cells) -> list[Group]:
    too_long = cells.lengths > WIDEST
    words = Cells(cells.data, cells.starts, np.where(too_long, 1, cells.lengths)).words()
    words[too_long] = ord("x")
    digits = words.view(np.uint8) - np.uint8(_ZERO)
    digits *= (digits < 10).view(np.uint8)
    words -= digits.view(np.uint64)

    codes, examples = distinct(words)
    order = np.argsort(codes.astype(np.min_scalar_type(len(examples))), kind="stable")
    digits = digits.view(np.uint64).take(order, axis=0, mode="clip").view(np.uint8)
    ends = np.cumsum(np.bincount(codes)).tolist()
    shapes = words[examples].view(f"S{digits.shape[1]}").ravel().tolist()

    groups = []
    for raw, start, end in zip(shapes, [0, *ends], ends, strict=False):
        rows, text = order[start:end], raw.decode()
        shape = text.strip() if raw.isascii() else shape_of(text)
        places = [at for at, char in enumerate(raw) if char == _ZERO]
        if len(places) == shape.count("0"):
            groups.append(Group(shape, rows, digits[start:end].T[places]))
        else:
            groups.append(Group(shape, rows, _full_width_digits(cells.take(rows))))
    return groups


def _full_width_digits(cells: Cells) -> NDArray[np.uint8]:
    texts = (text.translate(_FULL_WIDTH) for text in cells.texts())
    return np.array([[int(c) for c in text if "0" <= c <= "9"] for text in texts], np.uint8).T
