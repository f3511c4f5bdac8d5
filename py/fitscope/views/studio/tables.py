"""The CSV files that the studio exports."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..sample import Sample
from ..stops import stops
from .design import EXCLUDED, MISSING, USED
from .fitting import PENALTIES, Progress, chosen_fit, path_of
from .levels import level_of
from .model import estimates
from .spreadsheet import Cells, as_csv

INTERCEPT = "(intercept)"
_STATUS = {USED: "used", MISSING: "missing value", EXCLUDED: "excluded"}


def view(
    sample: Sample,
    table: str,
    method: str,
    penalty: str | float,
    rows: dict[str, Any],
    progress: Progress = None,
) -> NDArray[np.uint8]:
    """`table` is "coefficients", "path" or "fitted". `rows` has `lines`, `status` and `label`."""
    columns: list[tuple[str, Cells]]
    if table == "path":
        columns = _paths(sample)
    else:
        fit, lam = chosen_fit(sample, method, penalty)
        if table == "coefficients":
            columns = [("term", [INTERCEPT, *sample.names]), *estimates(fit, lam is None).items()]
        else:
            columns = [
                *_row_names(rows),
                (sample.response, sample.full_y),
                ("fitted", sample.per_row(fit.fitted)),
                ("residual", sample.per_row(fit.residuals)),
                ("status", [_STATUS[code] for code in rows["status"].tolist()]),
            ]
    return np.frombuffer(as_csv(columns, progress), np.uint8)


def _paths(sample: Sample) -> list[tuple[str, Cells]]:
    """Ridge and then the lasso, at each stop of the λ slider."""
    ridge, lasso = (path_of(sample, method) for method in PENALTIES)
    lambdas = stops(ridge, lasso)[::-1]
    paths = [ridge.over(lambdas), lasso.over(lambdas)]
    return [
        ("penalty", [method for method in PENALTIES for _ in lambdas]),
        ("lambda", np.tile(lambdas, 2)),
        (INTERCEPT, np.concatenate([path.intercepts for path in paths])),
        *zip(sample.names, np.concatenate([path.coefs for path in paths]).T, strict=True),
    ]


def _row_names(rows: dict[str, Any]) -> list[tuple[str, Cells]]:
    lines, label = rows["lines"], rows.get("label")
    columns: list[tuple[str, Cells]] = [("row", np.arange(1, len(lines) + 1)), ("line", lines)]
    if not label:
        return columns
    names = label["values"]
    if label["kind"] == "text":
        names = [level_of(label, code) for code in names.tolist()]
    return [*columns, (label["name"], names)]
