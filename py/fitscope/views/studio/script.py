"""A Python script that refits the chosen model with scikit-learn.

The script carries its rows, since a second reading of the file could differ from the studio's.
The user's text enters it only through `repr`, and never as a comment or an identifier.
"""

import base64
import zlib
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...model.formula import Operation
from ...model.terms import Categorical, Numeric, Term
from ...model.validation import fold_numbers
from ..remembered import FOLDS
from ..sample import Sample
from .description import Description, Method, MethodName
from .fitting import FEWEST_ROWS, L1_RATIOS, Progress, chosen_fit, fold_choices, path_of, validation
from .resolved import ResolvedModel, resolve

MOST_READABLE_CELLS = 200_000

_TOP = '''"""{title} from Fitscope's studio, refitted with scikit-learn.

It needs scikit-learn 1.7 or later, and holds the {n:,} rows that the model uses at its end.
"""

{imports}

import numpy as np
from sklearn.linear_model import {estimator}
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
{penalty}

def design(data):
    """The response, and each feature by name."""
    return {response}, {{
{features}
    }}


def fit(X, y{lambda_parameter}):
    {model}
    return make_pipeline(StandardScaler(), regression).fit(X, y)


def in_original_units(model):
    scaler, regression = model
    coef = regression.coef_ / scaler.scale_
    return regression.intercept_ - coef @ scaler.mean_, coef


def held_out_rmse(X, y, folds):
    errors = np.empty(len(y))
    for fold in np.unique(folds):
        out = folds == fold
        errors[out] = y[out] - fit(X[~out], y[~out]{fold_lambda}).predict(X[out])
    return np.sqrt(np.mean(errors**2))


def printable(name):
    """A letter that the output's encoding lacks is written as an escape."""
    encoding = sys.stdout.encoding or "utf-8"
    return name.encode(encoding, "backslashreplace").decode(encoding)

'''

_UNPACK = """
def unpack(text):
    return np.frombuffer(zlib.decompress(base64.b64decode(text)), "<f8")

"""

_MATRIX = """
y, features = design(DATA)
X = np.column_stack(list(features.values())).astype(float)
"""

_STAND_INS = """# The lasso has many answers. This one leaves out the features that others
# stand in for.
X[:, {columns}] = 0
"""

_RESULTS = """model = fit(X, y)
intercept, coef = in_original_units(model)

for name, value in zip(["(intercept)", *features], [intercept, *coef]):
    print(f"{value + 0:18.10g}  {printable(name)}")
print(f"R squared: {model.score(X, y):.10g}")
"""

_VALIDATION = """rmse = held_out_rmse(X, y, FOLDS)
print(f"Held-out RMSE: {rmse:.10g}")
"""

_PENALTY = """
# The fit minimizes RSS + lambda * {norm}, on standardized features.
LAMBDA = {lam!r}
ROWS = {n}
"""

_FOLD_LAMBDAS = """# Each fold is scored at the lambda that cross-validation chose without it.
FOLD_LAMBDAS = {lambdas!r}
"""

_TITLES = {"ols": "A least-squares model", "ridge": "A ridge model", "lasso": "A lasso model"}
_NORMS = {"ridge": "sum(w**2)", "lasso": "sum(abs(w))"}

# For each estimator, a comment and its arguments.
_ESTIMATORS = {
    "LinearRegression": (
        "The default tolerance would drop nearly collinear features.",
        "tol=1e-12",
    ),
    "Ridge": (
        "A fold's penalty is in proportion to its rows.",
        'alpha=lam * len(y) / ROWS, solver="svd"',
    ),
    "Lasso": (
        "scikit-learn divides the RSS by twice the rows, so this alpha also suits every fold.",
        "alpha=lam / (2 * ROWS), precompute=len(y) > X.shape[1], tol=1e-10, max_iter=10**6",
    ),
    "LassoLars": ("With no penalty left, this is the end of the lasso's path.", "alpha=0"),
}


def view(model: Description, method: Method, progress: Progress = None) -> NDArray[np.uint8]:
    resolved = resolve(model)
    design, sample, name = resolved.design, resolved.sample, method["name"]
    _require_simple(resolved, name)
    _, lam = chosen_fit(resolved, method)
    pack = sample.n * (len(design.terms) + 1) > MOST_READABLE_CELLS
    estimator = _estimator(sample, name, lam)
    comment, arguments = _ESTIMATORS[estimator]
    expressions = [
        expression
        for term, column in zip(
            design.terms, map(resolved.column, resolved.predictors), strict=True
        )
        for expression in _expressions(term, column["kind"])
    ]
    features = zip(design.names, expressions, strict=True)
    modules = ["base64", "sys", "zlib"] if pack else ["sys"]
    constants = _PENALTY.format(norm=_NORMS[name], lam=lam, n=sample.n) if lam else ""
    is_nested = bool(lam) and method["penalty"] == "min"
    if is_nested:
        lambdas = validation(sample, L1_RATIOS[name]).lambdas[fold_choices(sample, L1_RATIOS[name])]
        constants += _FOLD_LAMBDAS.format(lambdas=lambdas.tolist())
    top = _TOP.format(
        title=_TITLES[name],
        n=sample.n,
        imports="\n".join(f"import {module}" for module in modules),
        estimator=estimator,
        penalty=constants,
        lambda_parameter=", lam=LAMBDA" if lam else "",
        fold_lambda=", FOLD_LAMBDAS[int(fold)]" if is_nested else "",
        response=_powers(design.response)[0],
        features="\n".join(f"        {name!r}: {expression}," for name, expression in features),
        model=f"# {comment}\n    regression = {estimator}({arguments})",
    )
    script = bytearray(top.encode())
    if pack:
        script += _UNPACK.encode()
    for done, line in enumerate(_data(resolved, pack)):
        script += line.encode()
        if progress:
            progress(done / (len(design.terms) + 5))
    script += _MATRIX.encode()
    if spare := _stand_ins(sample, name, lam):
        script += _STAND_INS.format(columns=spare).encode()
    script += _RESULTS.encode()
    if sample.n >= FEWEST_ROWS:
        script += _VALIDATION.encode()
    return np.frombuffer(script, np.uint8)


def _require_simple(resolved: ResolvedModel, method: MethodName) -> None:
    formula, design = resolved.formula, resolved.design
    variables = [formula.response, *formula.variables]
    is_simple = (
        method in _TITLES
        and design.has_intercept
        and not resolved.weight
        and len(variables) == len(formula.columns) == len(formula.terms) + 1
        and all(len(term) == 1 for term in formula.terms)
        and all(v.expression in {v.columns[0], Operation("log", v.columns[:1])} for v in variables)
    )
    if not is_simple:
        raise ValueError("The script cannot refit this kind of model.")


def _estimator(sample: Sample, method: MethodName, lam: float | None) -> str:
    if lam:
        return method.title()
    has_many_answers = method == "lasso" and not path_of(sample, L1_RATIOS[method]).unique_at_zero
    return "LassoLars" if has_many_answers else "LinearRegression"


def _stand_ins(sample: Sample, method: MethodName, lam: float | None) -> list[int]:
    if lam is None:
        return []
    columns: list[int] = np.flatnonzero(
        path_of(sample, L1_RATIOS[method]).over([lam]).stand_ins
    ).tolist()
    return columns


def _expressions(term: Term, kind: str) -> list[str]:
    """Each of a term's features, as NumPy on the script's own data."""
    if isinstance(term, Numeric):
        return _powers(term)
    assert isinstance(term, Categorical)
    levels = term.labels if kind == "text" else term.levels.tolist()
    return [f"data[{term.columns[0]!r}] == {level!r}" for level in levels[1:]]


def _powers(term: Numeric) -> list[str]:
    u = f"data[{term.columns[0]!r}]"
    if term.column is None:
        u = f"np.log({u})"
    if term.centre:
        u = f"({u} {'-' if term.centre > 0 else '+'} {abs(term.centre)!r})"
    return [u, *(f"{u} ** {power}" for power in range(2, term.degree + 1))]


def _data(resolved: ResolvedModel, pack: bool) -> Iterator[str]:
    design, sample = resolved.design, resolved.sample
    columns = [resolved.response, *map(resolved.column, resolved.predictors)]
    yield "\n"
    if any(column["kind"] in {"date", "time"} for column in columns):
        yield "# Dates are days since 1970, and times are hours since midnight.\n"
    yield "DATA = {\n"
    for term, column in zip([design.response, *design.terms], columns, strict=True):
        values = column["values"][resolved.used]
        if isinstance(term, Categorical) and column["kind"] == "text":
            yield f"    {term.columns[0]!r}: {_words(term, values, pack)},\n"
        else:
            yield f"    {term.columns[0]!r}: {_array(values, pack)},\n"
    yield "}\n"
    if sample.n >= FEWEST_ROWS:
        folds = fold_numbers(min(FOLDS, sample.n), sample.n, seed=0)
        yield f"\n# The studio's folds, a number for each row.\nFOLDS = {_array(folds, pack)}\n"


def _array(values: NDArray[Any], pack: bool) -> str:
    if not pack:
        return f"np.array({values.tolist()!r})"
    squeezed = zlib.compress(values.astype("<f8").tobytes(), level=1)
    return f'unpack("{base64.b64encode(squeezed).decode()}")'


def _words(term: Categorical, codes: NDArray[Any], pack: bool) -> str:
    labels, order = term.labels, np.argsort(term.levels)
    places = order[np.searchsorted(term.levels[order], codes)]
    if pack:
        return f"np.array({labels!r})[{_array(places, pack)}.astype(int)]"
    return f"np.array({[labels[place] for place in places.tolist()]!r})"
