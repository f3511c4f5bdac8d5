"""New rows of named data, turned into the features of a model that was fitted by formula."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..numerics.arrays import Floats, Indices
from .along import Along, require_one_predictor
from .design import Design
from .formula.expression import evaluate
from .frame import Frame, Kind, Series, gaps_in, is_frame, labels_of, length_of
from .notes import listed
from .terms import Numeric, Values

_HOLDS = {"number": "numbers", "flag": "numbers", "date": "dates", "time": "times", "text": "text"}
_NEAR_ZERO = 1e-6


@dataclass(frozen=True, eq=False)
class Encoder:
    """All that a model keeps of its data in order to read more."""

    design: Design
    kinds: Mapping[str, Kind]
    levels: Mapping[str, list[str]]
    rows: Indices
    """Where the rows that it was fitted to stand in the data, from 0."""
    weighting: Numeric | None = None
    """The weights, if they were described by columns."""
    span: tuple[float, float] | None = None
    """The least and greatest value of the predictor, if there is just one and it is a number."""

    def matrix(self, data: Any) -> Floats | None:
        """X for new rows, with NaN in those that lack a value.

        It is None if the data has no names, but the features are plain columns to give in order.
        """
        design = self.design
        if not is_frame(data):
            plain = [term for term in design.terms if isinstance(term, Numeric) and term.column]
            if len(plain) == len(design.terms) == design.width > 0:
                return None
            example = f"{{{design.columns[0]!r}: …}}" if design.columns else "a data frame"
            raise ValueError(f"A model from a formula needs new rows by name, as in {example}.")
        columns = self._columns(Frame(data))
        values = {name: series.values for name, series in columns.items()}
        complete = ~gaps_in(columns)[0]
        X = np.full((len(complete), design.width), np.nan, order="F")
        X[complete] = design.with_labels(labels_of(columns)).matrix(values, complete)
        return X

    def weights(self, data: Any) -> Floats | None:
        """Those of new rows, if the weights were described by columns that the rows have."""
        if self.weighting is None or not is_frame(data):
            return None
        frame, names = Frame(data), self.weighting.columns
        if not set(names) <= set(frame.names):
            return None
        columns = {name: matched(frame.series(name), name, "number", []).values for name in names}
        weights: Floats = evaluate(self.weighting.expression, columns)
        if (weights < 0).any():
            raise ValueError(f"A new row's weight is negative: {np.nanmin(weights):g}.")
        return weights

    def along(self) -> Along:
        """The model as a function of its one predictor."""
        design, weighting = self.design, self.weighting
        require_one_predictor(len(design.columns))
        (name,) = design.columns
        if self.span is None:
            raise ValueError(f"Finding x from y needs a number, but {name} is taken as categories.")
        along = along_of(design, *self.span)
        if weighting and weighting.columns == (name,):
            along = along._replace(weights=lambda x: evaluate(weighting.expression, {name: x}))
        return along

    def _columns(self, frame: Frame) -> dict[str, Series]:
        """One value serves every row."""
        if absent := [name for name in self.design.columns if name not in frame.names]:
            has = f": it has {listed(frame.names)}" if frame.names else ""
            raise ValueError(f"The data lacks the model's {listed(absent)}{has}.")
        columns = {
            name: matched(frame.series(name), name, self.kinds[name], self.levels[name])
            for name in self.design.columns
        }
        if not columns:  # Any column tells how many rows there are.
            n = len(frame.series(frame.names[0]).values) if frame.names else 1
            return {"": Series("number", np.zeros(n))}
        n = length_of({name: s for name, s in columns.items() if len(s.values) != 1} or columns)
        return {
            name: replace(s, values=np.broadcast_to(s.values, n)) for name, s in columns.items()
        }


def along_of(design: Design, low: float, high: float) -> Along:
    """A design in one column of numbers, which was fitted over this range."""
    (name,) = design.columns
    is_plain = all(part.column == name for part in design.parts)
    along = Along(low, high, lambda x: design.matrix({name: x}), is_plain and design.width == 1)
    if not is_plain and low >= 0:  # A logarithm, a root or a ratio may end at 0.
        return along._replace(least=low * _NEAR_ZERO)
    return along


def matched(new: Series, name: str, kind: Kind, levels: Sequence[str]) -> Series:
    """`kind` and `levels` are the fitted column's. Categories that it lacks follow its own."""
    if kind == "text":
        new = new.as_text()
        every = list(dict.fromkeys([*levels, *new.levels]))
        places = {level: place for place, level in enumerate(every)}
        codes: Values = np.array([*(places[level] for level in new.levels), -1], np.int32)
        return Series("text", codes[new.values], every)
    if new.missing.all():
        return Series(kind, np.full(len(new.values), np.nan))
    if _HOLDS[new.kind] != _HOLDS[kind]:
        raise ValueError(
            f"{name} holds {_HOLDS[new.kind]} here, but the model was fitted to {_HOLDS[kind]}."
        )
    return new
