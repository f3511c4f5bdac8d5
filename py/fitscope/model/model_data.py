"""A formula applied to data: X and y for any method, and the same features for any new rows."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..numerics.arrays import Bools, Floats, Indices
from .coding import design_of
from .data import as_weights
from .design import Design
from .encoder import Encoder
from .formula import Formula, parse, parse_arithmetic
from .frame import Frame, Series, as_series, flag_text, gaps_in, labels_of, length_of
from .notes import Note, counted, listed
from .terms import ALL_ROWS, Columns, Numeric
from .undefined import Rows

MOST_FEATURES = 10_000
MOST_CELLS = 1_000_000_000


@dataclass(frozen=True, eq=False)
class ModelData:
    """The complete rows of some data, as a formula spells them out. It unpacks as X, y, names."""

    X: Floats
    """It has no column of ones: pass `has_intercept` to the method."""
    y: Floats
    weights: Floats | None
    encoder: Encoder
    notes: tuple[Note, ...]
    precision: Floats

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self.encoder.design.names)

    @property
    def has_intercept(self) -> bool:
        return self.encoder.design.has_intercept

    @property
    def rows(self) -> Indices:
        return self.encoder.rows

    def matrix(self, data: Any) -> Floats:
        """X for other rows, with the same features. A row that lacks a value is NaN."""
        X = self.encoder.matrix(data)
        if X is None:
            raise ValueError("data must name its columns, as a dict, a data frame or a Table does.")
        return X

    def __iter__(self) -> Iterator[Any]:
        return iter((self.X, self.y, self.names))


def design(
    formula: str, data: Any, *, weights: ArrayLike | str | None = None, centre_powers: bool = False
) -> ModelData:
    """X, y and the features' names, from a formula and named columns, a data frame or a `Table`.

    `weights` is a number for each row, a column's name, or arithmetic such as "1/x^2".
    `centre_powers` takes the powers of values far from 0 about their middle.
    """
    frame = Frame(data)
    is_column = isinstance(weights, str) and weights in frame.names
    dot = [name for name in frame.names if not (is_column and name == weights)]
    parsed = parse(formula, frame.names, dot)
    columns = {name: frame.series(name) for name in parsed.columns}
    n = length_of(columns)
    every_weight = None if weights is None else _weights(weights, frame, n)
    weighting = _weighting(weights, frame) if isinstance(weights, str) else None
    given = {} if every_weight is None else {"the weights": Series("number", every_weight)}
    incomplete, counts = gaps_in(columns | given)
    if incomplete.all():
        cause = f"each lacks a value in {listed(list(counts))}" if n else "the data is empty"
        raise ValueError(f"No row is left to fit: {cause}.")

    used, values = ~incomplete, {name: series.values for name, series in columns.items()}
    dates = [name for name, series in columns.items() if series.kind == "date"]
    labels = {**labels_of(columns), **dict.fromkeys(_flags_as_factors(parsed, columns), flag_text)}
    made = design_of(parsed, values, used, labels=labels, dates=dates, centre_powers=centre_powers)
    _require_room(made, n)
    rows: Rows = used if counts else ALL_ROWS
    kinds = {name: series.kind for name, series in columns.items()}
    levels = {name: list(series.levels) for name, series in columns.items()}
    precision = [max(columns[name].precision for name in term.columns) for term in made.terms]
    return ModelData(
        made.matrix(values, rows),
        made.target(values, rows).copy(),
        None if every_weight is None else every_weight[used],
        Encoder(made, kinds, levels, np.flatnonzero(used), weighting, _span(made, values, rows)),
        (*parsed.notes, *_missing_notes(incomplete, counts), *made.notes),
        np.repeat(precision, [term.width for term in made.terms]) if precision else np.zeros(0),
    )


def _flags_as_factors(formula: Formula, columns: Mapping[str, Series]) -> list[str]:
    """As in R, True and False are two categories, but in arithmetic they are 1 and 0."""
    calculated = [each for each in formula.variables if not isinstance(each.expression, str)]
    as_numbers = {name for each in [formula.response, *calculated] for name in each.columns}
    return [name for name, s in columns.items() if s.kind == "flag" and name not in as_numbers]


def _span(design: Design, values: Columns, rows: Rows) -> tuple[float, float] | None:
    if len(design.columns) != 1 or design.levels_of(design.columns[0]):
        return None
    x = values[design.columns[0]][rows]
    return float(x.min()), float(x.max())


def _weighting(text: str, frame: Frame) -> Numeric:
    return Numeric(text if text in frame.names else parse_arithmetic(text, frame.names).expression)


def _weights(weights: ArrayLike | str, frame: Frame, n: int) -> Floats:
    """One for each row of the data, or NaN where it is missing."""
    if not isinstance(weights, str):
        columns, expression = {"weights": as_series(weights, "weights")}, Numeric("weights")
    else:
        expression = _weighting(weights, frame)
        columns = {name: frame.series(name) for name in expression.columns}
    if text := list(labels_of(columns)):
        raise ValueError(f"{text[0]} holds text, but weights must be numbers.")
    if length_of(columns) != n:
        raise ValueError(
            f"The data has {counted(n, 'row')} but weights has {length_of(columns):,}."
        )
    missing, values = gaps_in(columns)[0], np.ones(n)
    values[~missing] = expression.values({name: s.values for name, s in columns.items()}, ~missing)
    if n:
        as_weights(values, n)  # Checked before any row is left out, so that it names the right one.
    values[missing] = np.nan
    return values


def _missing_notes(incomplete: Bools, counts: Mapping[str, int]) -> list[Note]:
    if not counts:
        return []
    count = int(np.count_nonzero(incomplete))
    text = (
        f"{counted(count, 'row')} of {len(incomplete):,} {'is' if count == 1 else 'are'} left out "
        f"for a missing value, in {listed(list(counts))}."
    )
    return [Note("missing-rows", text)]


def _require_room(design: Design, n: int) -> None:
    """A column of names or serial numbers, taken for categories, could fill any memory."""
    most = min(MOST_FEATURES, MOST_CELLS // n)
    if design.width > most:
        widest = max(design.terms, key=lambda term: term.width)
        raise ValueError(
            f"The formula makes {design.width:,} features, and the limit for {counted(n, 'row')} "
            f"is {most:,}. {widest.name} alone makes {widest.width:,}."
        )
