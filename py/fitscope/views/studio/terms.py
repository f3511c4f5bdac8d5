"""How one column enters a model: as it is, as its logarithm, with its powers, or as categories."""

import math
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Any, NamedTuple

import numpy as np

from ...model.notes import power_names
from ...numerics.arrays import Bools, Floats
from .levels import level_of

_LAST_DAY = 2_932_896  # of the year 9999
_FIRST_DAY = -719_162  # of the year 1


class Feature(NamedTuple):
    """A column of the design matrix. Features with the same key have the same values."""

    key: str
    name: str
    power: int = 1
    level: float | None = None


@dataclass(frozen=True)
class Term:
    """`low`, `high` and `typical` describe the column's own values in the rows in use."""

    column: int
    name: str
    kind: str
    low: float
    high: float
    typical: float
    log: bool = False
    degree: int = 1
    centre: float = 0.0
    levels: list[float] = field(default_factory=list)
    """The categories, if it has them, with the baseline first."""
    level_names: list[str] = field(default_factory=list)

    @property
    def features(self) -> list[Feature]:
        if self.levels:
            pairs = zip(self.levels[1:], self.level_names[1:], strict=True)
            return [Feature(f"{self.column}={v}", f"{self.name} = {s}", level=v) for v, s in pairs]
        base = f"log({self.name})" if self.log else self.name
        if self.centre:
            shift = _as_text(abs(self.centre), "number")
            dated = self.kind == "date" and not self.log
            sign = "−" if dated or self.centre > 0 else "+"
            base = f"({base} {sign} {_as_text(self.centre, 'date') if dated else shift})"
        key = f"{self.column}{' log' * self.log}{f' less {self.centre}' * bool(self.centre)}"
        names = enumerate(power_names(base, self.degree), 1)
        return [Feature(key + f" to {power}" * (power > 1), name, power) for power, name in names]

    def evaluate(self, feature: Feature, values: Floats) -> Floats:
        if feature.level is not None:
            return np.asarray(values == feature.level, np.float64)
        with np.errstate(all="ignore"):
            base = (logarithm(values) if self.log else values) - self.centre
            return base if feature.power == 1 else base**feature.power


def logarithm(values: Floats) -> Floats:
    """The natural logarithm, and NaN where there is none."""
    return np.log(np.where(values > 0, values, np.nan))


def is_categorical(column: dict[str, Any]) -> bool:
    return bool(column["kind"] == "text" or column["form"] == "categories")


def levels_in(values: Floats) -> Floats:
    ordered = np.sort(values)
    return np.append(ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]])


def term_of(column: dict[str, Any], used: Bools) -> Term:
    values = column["values"][used]
    low, high = float(values.min()), float(values.max())
    term = Term(column["column"], column["name"], column["kind"], low, high, low)
    if is_categorical(column):
        levels = sorted(levels_in(values).tolist(), key=lambda level: level != column["baseline"])
        names = [
            level_of(column, level) if term.kind == "text" else _as_text(level, term.kind)
            for level in levels
        ]
        return replace(term, typical=levels[0], levels=levels, level_names=names)
    middle = len(values) // 2
    term = replace(term, typical=float(np.partition(values, middle)[middle]))
    term = replace(term, log=column["form"] == "log", degree=column["degree"])
    if term.degree == 1:
        return term
    ends = (math.log(low), math.log(high)) if term.log else (low, high)
    term = replace(term, centre=_centre(*ends, always=term.kind == "date"))
    reach = max(abs(end - term.centre) for end in ends)
    if reach and abs(math.log10(reach)) * term.degree > 290:
        size = "large" if reach > 1 else "small"
        raise ValueError(f"The powers of {term.name} are too {size} to store. Use a lower power.")
    return term


def _centre(low: float, high: float, always: bool) -> float:
    """A round number amid values far from 0, whose own powers would be nearly collinear."""
    span = high - low
    if not 0 < span < math.inf or (min(abs(low), abs(high)) <= span and not always):
        return 0.0
    return round(low + span / 2, -math.floor(math.log10(span / 2)))


def _as_text(value: float, kind: str) -> str:
    if kind == "date" and _FIRST_DAY <= value <= _LAST_DAY:
        moment = datetime(1970, 1, 1) + timedelta(seconds=round(value * 86_400))
        return str(moment).removesuffix(" 00:00:00")
    return repr(float(value)).removesuffix(".0")
