"""A design: the response and the terms that explain it, which turn named data into X and y."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np

from ..numerics.arrays import Floats
from .formula import Operation
from .notes import Note, listed
from .terms import ALL_ROWS, Categorical, Columns, Labels, Numeric, Part, Term, term_of
from .undefined import Rows, Undefined

_INVERSES: dict[str, Callable[[Floats], Floats]] = {
    "log": np.exp,
    "log2": np.exp2,
    "log10": lambda y: 10.0**y,
    "sqrt": lambda y: np.maximum(y, 0.0) ** 2,
    "exp": lambda y: np.log(np.maximum(y, 0.0)),
}


@dataclass(frozen=True, eq=False)
class Design:
    """It holds no data, so the same design serves the rows to fit and the rows to predict."""

    response: Numeric
    terms: tuple[Term, ...]
    has_intercept: bool = True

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
    def term_numbers(self) -> list[int]:
        """For each column of X, the place of its term."""
        return [k for k, term in enumerate(self.terms) for _ in range(term.width)]

    @property
    def parts(self) -> list[Part]:
        return [part for term in self.terms for part in term.parts]

    @cached_property
    def columns(self) -> tuple[str, ...]:
        """The columns of the data that the terms use."""
        return tuple(dict.fromkeys(column for term in self.terms for column in term.columns))

    def levels_of(self, column: str) -> Categorical | None:
        """The categories of a column, if some term takes it as categories."""
        return self._categories.get(column)

    def with_labels(self, labels: Labels) -> "Design":
        """With words for the codes of new rows, so that it can name a category it has not seen."""

        def relabelled(part: Part) -> Part:
            if isinstance(part, Categorical) and part.column in labels:
                return replace(part, label=labels[part.column])
            return part

        terms = (term_of(tuple(map(relabelled, term.parts))) for term in self.terms)
        return replace(self, terms=tuple(terms))

    @property
    def response_name(self) -> str:
        return self.response.name

    @cached_property
    def names(self) -> list[str]:
        """A name of its own for each column of X, even if the data has one called log(x)."""
        taken = Counter([self.response_name])
        return [_unique(name, taken) for term in self.terms for name in term.names]

    @property
    def notes(self) -> list[Note]:
        lone = [column for column, part in self._categories.items() if len(part.levels) == 1]
        if not lone:
            return []
        text = f"There is only one category in {listed(lone)}, so nothing to compare."
        return [Note("one-category", text)]

    def matrix(self, data: Columns, rows: Rows = ALL_ROWS) -> Floats:
        """X, (n, p) and stored by column, for these rows of the data. They need no response."""
        first_column = next(iter(data.values()))
        X = np.empty((len(first_column[rows]), self.width), order="F")
        features = ((term, feature) for term in self.terms for feature in term.features(data, rows))
        with np.errstate(over="ignore", invalid="ignore"):
            for j, (term, feature) in enumerate(features):
                X[:, j] = feature
                is_product = len(term.parts) > 1 or (isinstance(term, Numeric) and term.degree > 1)
                if is_product and not np.isfinite(feature).all():
                    fact, why = f"{self.names[j]} is too large", "beyond what a float can store"
                    raise Undefined(fact, why, ~np.isfinite(feature), len(first_column), rows)
        return X

    def target(self, data: Columns, rows: Rows = ALL_ROWS) -> Floats:
        """y, on the scale on which it is fitted."""
        return self.response.values(data, rows)

    @property
    def can_turn_back(self) -> bool:
        """Whether the response is a rising function of one column, such as its logarithm."""
        return self._inverse is not None

    def on_original_scale(self, y: Floats) -> Floats:
        """Undoes `target`, if it can. Turned back from a logarithm, a mean becomes a median."""
        with np.errstate(over="ignore", divide="ignore"):
            return self._inverse(y) if self._inverse else y

    @property
    def _inverse(self) -> Callable[[Floats], Floats] | None:
        response = self.response.expression
        if isinstance(response, Operation) and isinstance(response.operands[0], str):
            return _INVERSES.get(response.operator)
        return None

    @cached_property
    def _categories(self) -> dict[str, Categorical]:
        return {part.column: part for part in self.parts if isinstance(part, Categorical)}


def _unique(name: str, taken: Counter[str]) -> str:
    taken[name] += 1
    return name if taken[name] == 1 else _unique(f"{name} ({taken[name]})", taken)
