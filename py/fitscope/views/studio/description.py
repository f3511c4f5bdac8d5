"""A model as the page describes it. The arrays are the table's own, which cross only once."""

from typing import Literal, TypedDict

import numpy as np
from numpy.typing import NDArray

from .columns import NumberColumn, TextColumn

Column = NumberColumn | TextColumn
Kind = Literal["number", "date", "time", "text"]
Method = Literal["ols", "ridge", "lasso"]
Penalty = float | Literal["min", "1se"]
"""λ itself, or the rule by which cross-validation picks it."""


class Predictor(TypedDict):
    column: int
    form: Literal["plain", "log", "categories"]
    degree: int
    baseline: float | None


class Description(TypedDict):
    columns: list[Column]
    lines: NDArray[np.int32]
    response: int
    log: bool
    predictors: list[Predictor]
    excluded: NDArray[np.int32]
