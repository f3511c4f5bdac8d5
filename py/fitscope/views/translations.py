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
    at_infinity: str  # the call that predicts the mean


class Calls(TypedDict):
    sklearn: Call
    glmnet: Call


def calls_for(path: Path) -> Calls:
    data = path.prepared.data
    per_unit = equivalents(data.y, 1, path.penalty.l1_ratio, weights=data.given_weights)
    return {"sklearn": _sklearn(path, per_unit), "glmnet": _glmnet(path, per_unit)}


def _is_weighted(path: Path) -> bool:
    return path.prepared.data.weights is not None


def _sklearn(path: Path, per_unit: Equivalents) -> Call:
    mix = path.penalty.l1_ratio
    options = "tol=1e-12, max_iter=10**6" if mix else 'solver="svd"'
    if 0 < mix < 1:
        options = f"l1_ratio={per_unit.sklearn_l1_ratio:.10g}, {options}"
    # Among many least-squares answers, LinearRegression gives ridge's, and LARS the lasso's.
    # But LARS takes no weights.
    is_lasso_limit = mix == 1 and not path.unique_at_zero and not _is_weighted(path)
    at_zero = ("LassoLars", "alpha=0") if is_lasso_limit else ("LinearRegression", "tol=1e-12")
    return {
        "text": _estimator(path, per_unit.sklearn_estimator, f"alpha=λ, {options}"),
        "per_lambda": per_unit.sklearn_alpha,
        "at_zero": _estimator(path, *at_zero),
        "at_infinity": _estimator(path, "DummyRegressor", ""),
    }


def _estimator(path: Path, name: str, options: str) -> str:
    """Weights are no setting of an estimator, so with them the call goes on to fit it."""
    call, takers = f"{name}({options})", [""]
    if path.penalty.standardize:
        call = f"make_pipeline(StandardScaler(), {call})"
        takers = ["standardscaler__", f"{name.lower()}__"]
    weights = ", ".join(f"{taker}sample_weight=weights" for taker in takers)
    return f"{call}.fit(X, y, {weights})" if _is_weighted(path) else call


def _glmnet(path: Path, per_unit: Equivalents) -> Call:
    x = "x" if len(path.names) > 1 else "cbind(x, 0)"  # It refuses a single column.
    raw = "" if path.penalty.standardize else ", standardize = FALSE"
    weights = ", weights = weights" if _is_weighted(path) else ""
    penalty = f"alpha = {per_unit.glmnet_alpha:.10g}, lambda = λ{raw}"
    text = f"glmnet({x}, y{weights}, {penalty}, thresh = 1e-20, maxit = 1e8)"
    mean = f"lm(y ~ 1{weights})"
    return {
        # It refuses a constant y too, for which every slope is 0.
        "text": mean if path.prepared.y_scaling.constant[0] else text,
        "per_lambda": per_unit.glmnet_lambda,
        "at_zero": f"lm(y ~ x{weights})",
        "at_infinity": mean,
    }
