"""A Python script that refits the chosen model with scikit-learn.

The script carries its rows, since a second reading of the file could differ from the studio's.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ..progress import Progress
from .description import Description, Method, MethodName
from .fitting import (
    FEWEST_ROWS,
    chosen_fit,
    chosen_inference,
    fold_choices,
    folds_of,
    l1_ratio,
    standardized_path,
    validation,
)
from .resolved import ResolvedModel, resolve
from .script_data import UNPACK, array_text, data_lines, design_functions
from .script_methods import recipe

MOST_READABLE_CELLS = 200_000

_TITLES: dict[MethodName, str] = {
    "ols": "A least-squares model",
    "huber": "A Huber regression",
    "quantile": "A quantile regression",
    "ridge": "A ridge model",
    "lasso": "A lasso model",
    "elastic_net": "An elastic net",
}

_TOP = '''"""{title} from Fitscope's studio, refitted with scikit-learn.

It needs scikit-learn 1.7 and NumPy 2, or later.
It holds the {n:,} rows that the model uses, at its end.
"""

{imports}

import numpy as np
from sklearn.linear_model import {estimator}
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
{constants}
'''

_FOLD_LAMBDAS = """# Each fold is scored at the lambda that cross-validation chose without it.
FOLD_LAMBDAS = {lambdas!r}
"""

_HELPERS = '''
def in_original_units(model):
    scaler, regression = model
    coef = regression.coef_ / scaler.scale_
    return {intercept}, coef


def held_out_rmse(X, y, weights, folds):
    errors = np.empty(len(y))
    for fold in np.unique(folds):
        out = folds == fold
        model = fit(X[~out], y[~out], weights[~out]{fold_lambda})
        errors[out] = y[out] - model.predict(X[out])
    return np.sqrt(np.average(errors**2, weights=weights))


def printable(name):
    """A letter that the output's encoding lacks is written as an escape."""
    encoding = sys.stdout.encoding or "utf-8"
    return name.encode(encoding, "backslashreplace").decode(encoding)

'''

_ERRORS = '''
def standard_errors(model, X, y, weights):
    """Each estimate is a weighted sum of y, so its variance follows from those of the rows."""
    scaler, roots = model[0], np.sqrt(weights)
    A = {columns} * roots[:, None]
    Q, R = np.linalg.qr(A)
    sums = np.linalg.solve(R, Q.T)
{in_units}
    residuals = (y - model.predict(X)) * roots
{variances}
    return np.sqrt(sums**2 @ variances)

'''

_UNITS_WITH_INTERCEPT = """    sums[1:] /= scaler.scale_[:, None]
    sums[0] -= scaler.mean_ @ sums[1:]"""

_VARIANCES = {
    "classical": "    variances = np.full(len(y), residuals @ residuals / (len(y) - A.shape[1]))",
    "hc3": """    # HC3: a row's variance is the square of its residual when it is left out.
    variances = (residuals / (1 - np.sum(Q**2, axis=1))) ** 2""",
}

_MATRIX = """
y, features = design(DATA)
X = np.column_stack(list(features.values())).astype(float)
weights = row_weights(DATA)
"""

_STAND_INS = """# The lasso has many answers. This one leaves out the features that others
# stand in for.
X[:, {columns}] = 0
"""

_ESTIMATES = """model = fit(X, y, weights)
intercept, coef = in_original_units(model)
names, estimates = {names}, {estimates}
"""

_WITH_ERRORS = """stderr = standard_errors(model, X, y, weights)

print(f"{'estimate':>18}{'standard error':>18}")
for name, value, error in zip(names, estimates, stderr):
    print(f"{value + 0:18.10g}{error:18.10g}  {printable(name)}")
"""

_WITHOUT_ERRORS = """
for name, value in zip(names, estimates):
    print(f"{value + 0:18.10g}  {printable(name)}")
"""

_R_SQUARED = """r2 = model.score(X, y, sample_weight=weights)
print(f"R squared: {r2:.10g}")
"""

_UNCENTRED_R_SQUARED = """r2 = 1 - weights @ (y - model.predict(X)) ** 2 / (weights @ y**2)
print(f"Uncentred R squared: {r2:.10g}")
"""

_VALIDATION = """rmse = held_out_rmse(X, y, weights, FOLDS)
print(f"Held-out RMSE: {rmse:.10g}")
"""


def view(model: Description, method: Method, progress: Progress = None) -> NDArray[np.uint8]:
    resolved = resolve(model)
    _, lam = chosen_fit(resolved, method)
    script = bytearray()
    for done, part in enumerate(_parts(resolved, method, lam)):
        script += part.encode()
        if progress:
            progress(done / (len(resolved.columns_in_use) + 20))
    return np.frombuffer(script, np.uint8)


def _parts(resolved: ResolvedModel, method: Method, lam: float | None) -> Iterator[str]:
    n, has_intercept = resolved.sample.n, resolved.design.has_intercept
    pack = n * len(resolved.columns_in_use) > MOST_READABLE_CELLS
    fitting, fold_lambdas = recipe(resolved, method, lam), _fold_lambdas(resolved, method, lam)
    inferred = chosen_inference(resolved, method)
    has_errors = inferred is not None and bool(np.isfinite(inferred.stderr).all())

    modules = ["base64", "sys", "zlib"] if pack else ["sys"]
    yield _TOP.format(
        title=_TITLES[method["name"]],
        n=n,
        imports="\n".join(f"import {module}" for module in modules),
        estimator=fitting.estimator,
        constants=fitting.constants + fold_lambdas,
    )
    yield design_functions(resolved)
    yield fitting.functions
    if has_errors:
        yield _standard_errors(method, has_intercept)
    yield _HELPERS.format(
        intercept="regression.intercept_ - coef @ scaler.mean_" if has_intercept else "0.0",
        fold_lambda=", FOLD_LAMBDAS[int(fold)]" if fold_lambdas else "",
    )
    if pack:
        yield UNPACK

    yield from data_lines(resolved, pack)
    if n >= FEWEST_ROWS:
        folds = array_text(folds_of(resolved.sample), pack)
        yield f"\n# The studio's folds, a number for each row.\nFOLDS = {folds}\n"

    yield _MATRIX
    if spare := _stand_ins(resolved, method, lam):
        yield _STAND_INS.format(columns=spare)
    if has_intercept:
        yield _ESTIMATES.format(names='["(intercept)", *features]', estimates="[intercept, *coef]")
    else:
        yield _ESTIMATES.format(names="list(features)", estimates="coef")
    yield _WITH_ERRORS if has_errors else _WITHOUT_ERRORS
    yield _R_SQUARED if has_intercept else _UNCENTRED_R_SQUARED
    if n >= FEWEST_ROWS:
        yield _VALIDATION


def _standard_errors(method: Method, has_intercept: bool) -> str:
    columns, in_units = "scaler.transform(X)", "    sums /= scaler.scale_[:, None]"
    if has_intercept:
        columns, in_units = f"np.column_stack([np.ones(len(y)), {columns}])", _UNITS_WITH_INTERCEPT
    variances = _VARIANCES[method["errors"]]
    return _ERRORS.format(columns=columns, in_units=in_units, variances=variances)


def _fold_lambdas(resolved: ResolvedModel, method: Method, lam: float | None) -> str:
    sample, mix = resolved.sample, l1_ratio(method)
    if not lam or mix is None or method["penalty"] != "min":
        return ""
    lambdas = validation(sample, mix).lambdas[fold_choices(sample, mix)]
    return _FOLD_LAMBDAS.format(lambdas=lambdas.tolist())


def _stand_ins(resolved: ResolvedModel, method: Method, lam: float | None) -> list[int]:
    mix = l1_ratio(method)
    if lam is None or mix is None:
        return []
    spare = standardized_path(resolved.sample, mix).over([lam]).stand_ins
    columns: list[int] = np.flatnonzero(spare).tolist()
    return columns
