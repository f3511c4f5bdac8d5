"""The elastic net's answers to one problem so far. Each is a good start for the λ around it."""

from bisect import bisect_right
from operator import neg

from .arrays import Floats

_MOST_CELLS = 1 << 21


class Answers:
    def __init__(self) -> None:
        self.lambdas: list[float] = []
        """Descending."""
        self.coefs: list[Floats] = []
        self.of_first_fold: Answers | None = None
        """In cross-validation, the first fold's answers, which are near those of the others."""

    def share(self, other: "Answers") -> None:
        """Use the lists of `other`, so that a fold that is built again finds its answers."""
        self.lambdas, self.coefs = other.lambdas, other.coefs

    def add(self, lam: float, w: Floats) -> None:
        if self.at(lam) is not None:
            return
        # Each also counts for its bookkeeping, which bounds how many short ones are kept.
        if len(self.coefs) * (len(w) + 1000) > _MOST_CELLS:
            del self.lambdas[1::2], self.coefs[1::2]
        place = self.count_from(lam)
        self.lambdas.insert(place, lam)
        self.coefs.insert(place, w.copy())

    def at(self, lam: float) -> Floats | None:
        place = self.count_from(lam) - 1
        return self.coefs[place] if place >= 0 and self.lambdas[place] == lam else None

    def count_from(self, lam: float) -> int:
        """How many are at `lam` or above."""
        return bisect_right(self.lambdas, -lam, key=neg)
