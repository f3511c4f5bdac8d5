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

from ...model.validation import fold_numbers
from ..remembered import FOLDS
from ..sample import Sample
from .fitting import FEWEST_ROWS, Progress, chosen_fit, path_of
from .terms import Feature, Term

MOST_READABLE_CELLS = 200_000

_TOP = '''"""{title} from Fitscope's studio, refitted with scikit-learn.

It needs scikit-learn 1.7 or later, and holds the {n:,} rows that the model uses at its end.
"""

{imports}import numpy as np
from sklearn.linear_model import {estimator}
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
{penalty}

def design(data):
    """The response, and each feature by name."""
    return {response}, {{
{features}
    }}


def fit(X, y):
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
        errors[out] = y[out] - fit(X[~out], y[~out]).predict(X[out])
    return np.sqrt(np.mean(errors**2))

'''

_UNPACK = """
def unpack(text):
    return np.frombuffer(zlib.decompress(base64.b64decode(text)), "<f8")

"""

_BOTTOM = """
y, features = design(DATA)
X = np.column_stack(list(features.values())).astype(float)
model = fit(X, y)
intercept, coef = in_original_units(model)

for name, value in zip(["(intercept)", *features], [intercept, *coef]):
    print(f"{value + 0:18.10g}  {name}")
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
        'alpha=LAMBDA * len(y) / ROWS, solver="svd"',
    ),
    "Lasso": (
        "scikit-learn divides the RSS by twice the rows, so this alpha also suits every fold.",
        "alpha=LAMBDA / (2 * ROWS), precompute=len(y) > X.shape[1], tol=1e-10, max_iter=10**6",
    ),
    "LassoLars": ("With no penalty left, this is the end of the lasso's path.", "alpha=0"),
}


def view(
    sample: Sample,
    method: str,
    penalty: str | float,
    log: bool,
    response: dict[str, Any],
    terms: list[dict[str, Any]],
    columns: list[NDArray[Any]],
    progress: Progress = None,
) -> NDArray[np.uint8]:
    """`response` has the `name` and `values` of its column, and `columns` those of each term."""
    _, lam = chosen_fit(sample, method, penalty)
    known = [Term(**term) for term in terms]
    pack = sample.n * (len(known) + 1) > MOST_READABLE_CELLS
    estimator = _estimator(sample, method, lam)
    comment, arguments = _ESTIMATORS[estimator]
    y = f"data[{response['name']!r}]"
    features = [(term, feature) for term in known for feature in term.features]
    top = _TOP.format(
        title=_TITLES[method],
        n=sample.n,
        imports="import base64\nimport zlib\n\n" * pack,
        estimator=estimator,
        penalty=_PENALTY.format(norm=_NORMS[method], lam=lam, n=sample.n) if lam else "",
        response=f"np.log({y})" if log else y,
        features="\n".join(
            f"        {name!r}: {_expression(*each)},"
            for name, each in zip(sample.names, features, strict=True)
        ),
        model=f"# {comment}\n    regression = {estimator}({arguments})",
    )
    script = bytearray((top + _UNPACK * pack).encode())
    for done, line in enumerate(_data(sample, response, known, columns, pack)):
        script += line.encode()
        if progress:
            progress(done / (len(known) + 4))
    script += (_BOTTOM + _VALIDATION * (sample.n >= FEWEST_ROWS)).encode()
    return np.frombuffer(script, np.uint8)


def _estimator(sample: Sample, method: str, lam: float | None) -> str:
    if lam:
        return method.title()
    has_many_answers = method == "lasso" and not path_of(sample, method).unique_at_zero
    return "LassoLars" if has_many_answers else "LinearRegression"


def _expression(term: Term, feature: Feature) -> str:
    value = f"data[{term.name!r}]"
    if feature.level is not None:
        name = term.level_names[term.levels.index(feature.level)]
        return f"{value} == {name if term.kind == 'text' else feature.level!r}"
    value = f"np.log({value})" if term.log else value
    if term.centre:
        value = f"({value} {'-' if term.centre > 0 else '+'} {abs(term.centre)!r})"
    return value + f" ** {feature.power}" * (feature.power > 1)


def _data(
    sample: Sample,
    response: dict[str, Any],
    terms: list[Term],
    columns: list[NDArray[Any]],
    pack: bool,
) -> Iterator[str]:
    timed = any(term.kind in {"date", "time"} for term in terms)
    yield "\n" + "# Dates are days since 1970, and times are hours since midnight.\n" * timed
    y = _array(response["values"][sample.complete], pack)
    yield f"DATA = {{\n    {response['name']!r}: {y},\n"
    for term, values in zip(terms, columns, strict=True):
        used = values[sample.complete]
        array = _words(term, used, pack) if term.kind == "text" else _array(used, pack)
        yield f"    {term.name!r}: {array},\n"
    yield "}\n"
    if sample.n >= FEWEST_ROWS:
        folds = fold_numbers(min(FOLDS, sample.n), sample.n, seed=0)
        yield f"\n# The studio's folds, a number for each row.\nFOLDS = {_array(folds, pack)}\n"


def _array(values: NDArray[Any], pack: bool) -> str:
    if not pack:
        return f"np.array({values.tolist()!r})"
    squeezed = zlib.compress(values.astype("<f8").tobytes(), level=1)
    return f'unpack("{base64.b64encode(squeezed).decode()}")'


def _words(term: Term, codes: NDArray[Any], pack: bool) -> str:
    order = np.argsort(term.levels)
    places = order[np.searchsorted(np.array(term.levels)[order], codes)]
    if pack:
        return f"np.array({term.level_names!r})[{_array(places, pack)}.astype(int)]"
    return f"np.array({[term.level_names[place] for place in places.tolist()]!r})"
