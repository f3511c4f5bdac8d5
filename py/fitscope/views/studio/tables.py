"""The CSV files that the studio exports."""

from typing import Literal, cast

import numpy as np
from numpy.typing import NDArray

from ...model.fit import Fit
from ...model.formula import Operation
from ...numerics.arrays import Floats
from ...stats.inference import Inference
from ..sample import Sample
from .columns import level_of
from .description import Column, Description, Method
from .fitting import L1_RATIOS, Progress, chosen_fit, chosen_inference, path_of
from .model import tests_of
from .resolved import EXCLUDED, MISSING, USED, WEIGHTLESS, ResolvedModel, resolve
from .spreadsheet import Cells, as_csv

INTERCEPT = "(intercept)"
_STATUS = {USED: "used", MISSING: "missing value", EXCLUDED: "excluded", WEIGHTLESS: "weight 0"}

Sheet = list[tuple[str, Cells]]


def view(
    model: Description,
    method: Method,
    table: Literal["coefficients", "path", "fitted"],
    label: int | None,
    progress: Progress = None,
) -> NDArray[np.uint8]:
    """`label` is the column that names the rows."""
    resolved = resolve(model)
    if table == "path":
        sheet = _paths(resolved.sample)
    else:
        fit, _ = chosen_fit(resolved, method)
        if table == "coefficients":
            sheet = _coefficients(fit, chosen_inference(resolved, method))
        else:
            sheet = _fitted_values(resolved, fit, label)
    return np.frombuffer(as_csv(sheet, progress), np.uint8)


def _coefficients(fit: Fit, inferred: Inference | None) -> Sheet:
    terms = [INTERCEPT, *fit.names] if fit.has_intercept else list(fit.names)
    sheet: Sheet = [("term", terms), ("estimate", fit.parameters)]
    if inferred:
        sheet += cast(dict[str, Floats], tests_of(inferred)).items()
    return sheet


def _paths(sample: Sample) -> Sheet:
    """Ridge and then the lasso, each from its largest λ down to 0."""
    whole = {method: path_of(sample, mix) for method, mix in L1_RATIOS.items()}
    paths = {
        method: path.over(sorted({*path.lambdas.tolist(), 0.0}, reverse=True))
        for method, path in whole.items()
    }
    return [
        ("penalty", [method for method, path in paths.items() for _ in path.lambdas]),
        ("lambda", np.concatenate([path.lambdas for path in paths.values()])),
        (INTERCEPT, np.concatenate([path.intercepts for path in paths.values()])),
        *zip(sample.names, np.concatenate([path.coefs for path in paths.values()]).T, strict=True),
    ]


def _fitted_values(resolved: ResolvedModel, fit: Fit, label: int | None) -> Sheet:
    """Every row keeps its observed response. `fitted` and `residual` are on the fit's scale."""
    design, sample = resolved.design, resolved.sample
    sheet: Sheet = [("row", np.arange(1, len(resolved.lines) + 1)), ("line", resolved.lines)]
    if label is not None:
        sheet.append(_cells_of(resolved.columns[label]))
    sheet.append(_cells_of(resolved.response))
    fitted = sample.per_row(fit.fitted)
    if design.response.expression == Operation("log", (resolved.response["name"],)):
        with np.errstate(all="ignore"):
            sheet.append(("exp(fitted)", design.on_original_scale(fitted)))
            sheet.append((sample.response, np.log(resolved.response["values"])))
    return [
        *sheet,
        ("fitted", fitted),
        ("residual", sample.per_row(fit.residuals)),
        ("status", [_STATUS[code] for code in resolved.status.tolist()]),
    ]


def _cells_of(column: Column) -> tuple[str, Cells]:
    if column["kind"] == "text":
        return column["name"], [level_of(column, code) for code in column["values"].tolist()]
    return column["name"], column["values"]
