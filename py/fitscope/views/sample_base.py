"""What is the same for a sample of arrays, and for one of lists where there is no NumPy."""

from ..model.notes import Note
from ..numerics.portable import HAS_TYPING

if HAS_TYPING:
    from collections.abc import Callable, Hashable
    from typing import Any, TypeVar

    Value = TypeVar("Value")

MISSING_VALUE = "for a missing value"


def left_out(code: str, count: int, why: str) -> list[Note]:
    """A note on this many rows, if there are any."""
    if not count:
        return []
    rows = "1 row is" if count == 1 else f"{count:,} rows are"
    return [Note(code, f"{rows} left out {why}.")]


def check_weights(name: str, least: float, greatest: float) -> None:
    if least < 0 or greatest == float("inf"):
        found = least if least < 0 else greatest
        raise ValueError(f"Weights must be finite and 0 or more, but {name} holds {found:g}.")


class SampleBase:
    def __init__(self, names: list[str], response: str, rows: int, n: int, gaps: str) -> None:
        """Of a table's `rows`, `n` are used, and `gaps` says why the others are not."""
        self.names, self.response, self.n, self.gaps = names, response, n, gaps
        self.weightless = 0
        """How many of the others lack nothing, but have a weight of 0."""
        self.group: dict[str, Any] | None = None
        """The page's column of text that sorts the rows into groups."""
        self._rows = rows
        self._remembered: dict[str, tuple[Hashable, Any]] = {}

    @property
    def notes(self) -> list[Note]:
        incomplete = left_out("rows-left-out", self._rows - self.n - self.weightless, self.gaps)
        return incomplete + left_out("zero-weights", self.weightless, "for a weight of 0")

    def level_name(self, level: int) -> str:
        """The levels are UTF-8, end to end, so only those that are asked for are decoded."""
        assert self.group
        ends = self.group["ends"]
        return bytes(self.group["text"][ends[level - 1] if level else 0 : ends[level]]).decode()

    def remembers(self, name: str, key: Hashable) -> bool:
        return name in self._remembered and self._remembered[name][0] == key

    def remember(self, name: str, key: Hashable, compute: Callable[[], Value]) -> Value:
        """`compute()`, reused while `key` stays the same, so that a slider pays only its part."""
        if not self.remembers(name, key):
            self._remembered[name] = key, compute()
        value: Value = self._remembered[name][1]
        return value
