"""A model as the page describes it. The arrays are the table's own, which cross only once."""

from typing import Literal, TypedDict

import numpy as np
from numpy.typing import NDArray

from ...stats.inference import Errors
from .columns import NumberColumn, TextColumn

Column = NumberColumn | TextColumn
Kind = Literal["number", "date", "time", "text"]
MethodName = Literal["ols", "huber", "quantile", "ridge", "lasso", "elastic_net"]


class Method(TypedDict):
    """A way of fitting. Only the settings that belong to its `name` matter."""

    name: MethodName
    penalty: float | Literal["min", "1se"]  # λ, or the rule by which cross-validation picks it
    mix: float  # the lasso's share of the elastic net's penalty
    quantile: float
    errors: Errors


class Description(TypedDict):
    columns: list[Column]
    lines: NDArray[np.int32]
    formula: str
    weights: str | None  # arithmetic on the columns
    baselines: list[tuple[int, float]]  # a column's place, and one of its values
    excluded: NDArray[np.int32]
