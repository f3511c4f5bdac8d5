"""Calls of scikit-learn and glmnet that give a path's fit when pasted.

Both stop early by default, far short of the digits on screen, so the calls ask for more.
"""

from typing import TypedDict

from ..model.equivalents import Equivalents, equivalents
from ..model.path import Path


class Call(TypedDict):
    text: str  # with "λ" in place of the library's own penalty
    per_lambda: float  # that penalty, for each unit of Fitscope's λ
    at_zero: str  # the call with no penalty, which the penalized solvers are not made for


class Calls(TypedDict):
    sklearn: Call
    glmnet: Call


def calls_for(path: Path) -> Calls:
    per_unit = equivalents(path.prepared.data.y, 1, path.penalty.l1_ratio)
    return {"sklearn": _sklearn(path, per_unit), "glmnet": _glmnet(path, per_unit)}


def _sklearn(path: Path, per_unit: Equivalents) -> Call:
    mix = path.penalty.l1_ratio
    options = "tol=1e-12, max_iter=10**6" if mix else 'solver="svd"'
    if 0 < mix < 1:
        options = f"l1_ratio={per_unit.sklearn_l1_ratio:.10g}, {options}"
    # Among many least-squares answers, LinearRegression gives ridge's, and LARS the lasso's.
    is_lasso_limit = mix == 1 and not path.unique_at_zero
    at_zero = "LassoLars(alpha=0)" if is_lasso_limit else "LinearRegression(tol=1e-12)"
    frame = "make_pipeline(StandardScaler(), {})" if path.penalty.standardize else "{}"
    return {
        "text": frame.format(f"{per_unit.sklearn_estimator}(alpha=λ, {options})"),
        "per_lambda": per_unit.sklearn_alpha,
        "at_zero": frame.format(at_zero),
    }


def _glmnet(path: Path, per_unit: Equivalents) -> Call:
    x = "x" if len(path.names) > 1 else "cbind(x, 0)"  # It refuses a single column.
    raw = "" if path.penalty.standardize else ", standardize = FALSE"
    penalty = f"alpha = {per_unit.glmnet_alpha:.10g}, lambda = λ{raw}"
    text = f"glmnet({x}, y, {penalty}, thresh = 1e-20, maxit = 1e8)"
    if path.prepared.y_scaling.constant[0]:  # It refuses that too, and every slope is 0.
        text = "lm(y ~ 1)"
    return {"text": text, "per_lambda": per_unit.glmnet_lambda, "at_zero": "lm(y ~ x)"}
