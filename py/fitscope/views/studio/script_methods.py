"""The part of the exported script that fits: each of the studio's methods, in scikit-learn."""

from typing import NamedTuple

from .description import Method
from .fitting import l1_ratio, standardized_path
from .resolved import ResolvedModel

_FIT = """
def fit(X, y, weights{lam}):
    scaler = StandardScaler({centring}).fit(X, sample_weight=weights)
{scaling}    Z = scaler.transform(X)
{body}
    return make_pipeline(scaler, regression)

"""

_UNCENTRED = """\
    # With no intercept, a feature's size is its root mean square.
    sizes = np.sqrt(scaler.var_ + scaler.mean_**2)
    scaler.scale_ = np.where(sizes > 0, sizes, 1)
"""

_LEAST_SQUARES = """\
    # The default tolerance would drop nearly collinear features.
    regression = LinearRegression(tol=1e-12{intercept})
    regression.fit(Z, y, sample_weight=weights)"""

_HUBER = (
    _LEAST_SQUARES
    + """
    # HuberRegressor has a scale of its own. This is the usual one, as in R's rlm.
    for _ in range(1000):
        residuals = y - regression.predict(Z)
        limit = 1.345 * median(abs(residuals), weights) / 0.6745
        if limit <= 1e-13 * np.std(y):
            break
        trust = limit / np.maximum(abs(residuals), limit)
        regression.fit(Z, y, sample_weight=weights * trust)
        if abs(y - regression.predict(Z) - residuals).max() <= 1e-11 * limit:
            break"""
)

_MEDIAN = '''
def median(values, weights):
    """For whole weights, that of the values repeated so often."""
    halves = [0.5 - 1e-12, 0.5 + 1e-12]
    return np.quantile(values, halves, weights=weights, method="inverted_cdf").mean()

'''

_QUANTILE = """\
    # Where several fits are equally good, this may find another of them than the studio did.
    regression = QuantileRegressor(quantile={quantile!r}, alpha=0{intercept})
    # Its solver's tolerances suit a response, and weights, of about 1.
    unit = np.std(y) or 1
    regression.fit(Z, y / unit, sample_weight=weights / weights.mean())
    regression.coef_ *= unit
    regression.intercept_ *= unit"""

_RIDGE = """\
    # A fold's penalty is in proportion to its rows, and to the scale of its weights.
    regression = Ridge(alpha=lam * weights.sum() / ROWS, solver="svd")
    regression.fit(Z, y, sample_weight=weights)"""

_DESCENT = """\
    # scikit-learn divides the RSS by twice the rows, so this alpha also suits every fold.
    regression = {estimator}({alpha}, tol=1e-10, max_iter=10**6)
    regression.set_params(precompute=len(y) > X.shape[1])
    regression.fit(Z, y, sample_weight=weights)"""

_END_OF_PATH = """\
    # With no penalty left, this is the end of the lasso's path. LassoLars takes no weights.
    mean, roots = np.average(y, weights=weights), np.sqrt(weights / weights.mean())
    regression = LassoLars(alpha=0, fit_intercept=False)
    regression.fit(Z * roots[:, None], (y - mean) * roots)
    regression.intercept_ = mean"""

_PENALTY = """
# The fit minimizes RSS + lambda * {norm}, on standardized features.
LAMBDA = {lam!r}
ROWS = {n}
"""


class Recipe(NamedTuple):
    estimator: str
    constants: str
    functions: str


def recipe(resolved: ResolvedModel, method: Method, lam: float | None) -> Recipe:
    has_intercept = resolved.design.has_intercept
    estimator, body = _estimator(resolved, method, lam)
    fit = _FIT.format(
        lam=", lam=LAMBDA" if lam else "",
        centring="" if has_intercept else "with_mean=False",
        scaling="" if has_intercept else _UNCENTRED,
        body=body,
    )
    constants = ""
    if lam:
        norms = {"Ridge": "sum(w**2)", "Lasso": "sum(abs(w))"}
        norm = norms.get(estimator, "sum(MIX * abs(w) + (1 - MIX) * w**2)")
        constants = _PENALTY.format(norm=norm, lam=float(lam), n=resolved.sample.n)
        if estimator == "ElasticNet":
            constants += f"MIX = {float(method['mix'])!r}\n"
    return Recipe(estimator, constants, _MEDIAN + fit if method["name"] == "huber" else fit)


def _estimator(resolved: ResolvedModel, method: Method, lam: float | None) -> tuple[str, str]:
    """Its name, and the lines that fit it to Z."""
    intercept = "" if resolved.design.has_intercept else ", fit_intercept=False"
    mix = l1_ratio(method)
    if method["name"] == "huber":
        return "LinearRegression", _HUBER.format(intercept=intercept)
    if method["name"] == "quantile":
        quantile = float(method["quantile"])
        return "QuantileRegressor", _QUANTILE.format(quantile=quantile, intercept=intercept)
    if lam and mix == 0:
        return "Ridge", _RIDGE
    if lam and mix == 1:
        return "Lasso", _DESCENT.format(estimator="Lasso", alpha="lam / (2 * ROWS)")
    if lam:
        alpha = "lam * (2 - MIX) / (2 * ROWS), l1_ratio=MIX / (2 - MIX)"
        return "ElasticNet", _DESCENT.format(estimator="ElasticNet", alpha=alpha)
    if mix == 1 and not standardized_path(resolved.sample, mix).unique_at_zero:
        return "LassoLars", _END_OF_PATH
    return "LinearRegression", _LEAST_SQUARES.format(intercept=intercept)
