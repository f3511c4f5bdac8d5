"""The CSV files that the studio exports."""

from typing import Literal, cast

import numpy as np
from numpy.typing import NDArray

from ...model.fit import Fit
from ...model.formula import Operation
from ...model.formula.expression import evaluate
from ...numerics.arrays import Floats
from ...stats.inference import Inference
from ..progress import Progress
from ..sample import Sample
from .cases import scale_of
from .description import Description, Method
from .fitting import L1_RATIOS, chosen_fit, chosen_inference, standardized_path
from .many_cases import from_reading, lacking_the_response, predict_all
from .model import tests_of
from .new_rows import NewRows, read_new_rows
from .resolved import EXCLUDED, MISSING, USED, WEIGHTLESS, ResolvedModel, resolve
from .spreadsheet import Cells, as_csv, cells_of, in_kind

INTERCEPT = "(intercept)"
_STATUS = {USED: "used", MISSING: "missing value", EXCLUDED: "excluded", WEIGHTLESS: "weight 0"}
_TURNED_BACK = {
    "log": "exp(fitted)",
    "log2": "2^fitted",
    "log10": "10^fitted",
    "sqrt": "fitted^2",
    "exp": "log(fitted)",
}

Sheet = list[tuple[str, Cells]]


def view(
    model: Description,
    method: Method,
    table: Literal["coefficients", "path", "fitted", "predictions"],
    label: int | None,
    rows: NewRows | None = None,
    progress: Progress = None,
) -> NDArray[np.uint8]:
    """`label` is the column that names the rows. `rows` are new ones, to predict for."""
    resolved = resolve(model)
    if table == "path":
        sheet = _paths(resolved.sample, method)
    elif table == "predictions":
        sheet = _predictions(resolved, method, rows)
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


def _paths(sample: Sample, method: Method) -> Sheet:
    """Ridge, the lasso and, if it is chosen, the elastic net, each from its largest λ down to 0."""
    whole = {name: standardized_path(sample, mix) for name, mix in L1_RATIOS.items()}
    if method["name"] == "elastic_net":
        whole["elastic_net"] = standardized_path(sample, method["mix"])
    paths = {
        name: path.over(sorted({*path.lambdas.tolist(), 0.0}, reverse=True))
        for name, path in whole.items()
    }
    return [
        ("penalty", [name for name, path in paths.items() for _ in path.lambdas]),
        ("lambda", np.concatenate([path.lambdas for path in paths.values()])),
        (INTERCEPT, np.concatenate([path.intercepts for path in paths.values()])),
        *zip(sample.names, np.concatenate([path.coefs for path in paths.values()]).T, strict=True),
    ]


def _fitted_values(resolved: ResolvedModel, fit: Fit, label: int | None) -> Sheet:
    """Every row keeps its observed response. `fitted` and `residual` are on the fit's scale."""
    design, sample = resolved.design, resolved.sample
    # A row that was typed is on no line of a file.
    lines = resolved.lines
    if (lines < 0).any():
        lines = np.where(lines < 0, np.nan, lines)
    sheet: Sheet = [("row", np.arange(1, len(lines) + 1)), ("line", lines)]
    if label is not None:
        sheet.append((resolved.columns[label]["name"], cells_of(resolved.columns[label])))
    sheet += [(name, resolved.data[name]) for name in design.response.columns]
    fitted, response = sample.per_row(fit.fitted), design.response.expression
    if isinstance(response, Operation):
        if design.can_turn_back:
            sheet.append((_TURNED_BACK[response.operator], design.on_original_scale(fitted)))
        sheet.append((sample.response, evaluate(response, resolved.data)))
    sheet += [("fitted", fitted), ("residual", sample.per_row(fit.residuals))]
    if resolved.weight:
        sheet.append(("weight", evaluate(resolved.weight.expression, resolved.data)))
    return [*sheet, ("status", [_STATUS[code] for code in resolved.status.tolist()])]


def _predictions(resolved: ResolvedModel, method: Method, rows: NewRows | None) -> Sheet:
    """Each row as it was given, and then what is predicted for it."""
    if rows is None:
        cases = lacking_the_response(resolved)
    else:
        reading = read_new_rows(resolved, rows)
        if reading.questions:
            raise ValueError(reading.questions[0].text)
        cases = from_reading(resolved, reading)
    (found, remarks, _), scale = predict_all(resolved, method, cases), scale_of(resolved)
    results = [(f"predicted {scale['name']}", found.value)]
    middle = "median" if scale["is_turned_back"] else "mean"
    for name, ends in [(middle, found.mean), ("case", found.single)]:
        if ends is not None:
            results += [(f"{name}_lower_95", ends[0]), (f"{name}_upper_95", ends[1])]
    sheet: Sheet = [("row" if rows is None else "line", cases.numbers)]
    sheet += [(column["name"], cells_of(column)) for column in cases.columns]
    sheet += [(name, in_kind(values, scale["kind"])) for name, values in results]
    if found.weights is not None:
        sheet.append(("case_weight", found.weights))
    return [*sheet, ("remark", remarks.tolist())]
