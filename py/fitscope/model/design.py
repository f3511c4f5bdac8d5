"""A design: the response and the terms that explain it, which turn named data into X and y."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np

from ..numerics.arrays import Bools, Floats
from .notes import Note, listed
from .terms import Categorical, Columns, Numeric, Term

ALL_ROWS = slice(None)


@dataclass(frozen=True, eq=False)
class Design:
    """It holds no data, so the same design serves the rows to fit and the rows to predict."""

    response: Numeric
    terms: tuple[Term, ...]

    @property
    def width(self) -> int:
        """The number of columns of X, which is known before any of them is built or named."""
        return sum(term.width for term in self.terms)

    @property
    def spans(self) -> list[slice]:
        """The columns of X that belong to each term."""
        ends = accumulate((term.width for term in self.terms), initial=0)
        return [slice(start, stop) for start, stop in pairwise(ends)]

    @property
    def response_name(self) -> str:
        return self.response.names[0]

    @cached_property
    def names(self) -> list[str]:
        """A name of its own for each column of X, even if the data has one called log(x)."""
        taken = Counter([self.response_name])
        return [_unique(name, taken) for term in self.terms for name in term.names]

    @property
    def notes(self) -> list[Note]:
        lone = [t.column for t in self.terms if isinstance(t, Categorical) and t.width == 0]
        if not lone:
            return []
        text = f"There is only one category in {listed(lone)}, so nothing to compare."
        return [Note("one-category", text)]

    def matrix(self, data: Columns, rows: Bools | slice = ALL_ROWS) -> Floats:
        """X, (n, p) and stored by column, for these rows of the data. They need no response."""
        first_column = next(iter(data.values()))
        X = np.empty((len(first_column[rows]), self.width), order="F")
        features = (feature for term in self.terms for feature in term.features(data, rows))
        for j, feature in enumerate(features):
            X[:, j] = feature
        return X

    def target(self, data: Columns, rows: Bools | slice = ALL_ROWS) -> Floats:
        """y, on the scale on which it is fitted."""
        (y,) = self.response.features(data, rows)
        return y

    def on_original_scale(self, y: Floats) -> Floats:
        """Undoes `target`. Turned back from a logarithm, a mean becomes a median."""
        return np.exp(y) if self.response.log else y


def _unique(name: str, taken: Counter[str]) -> str:
    taken[name] += 1
    return name if taken[name] == 1 else _unique(f"{name} ({taken[name]})", taken)
