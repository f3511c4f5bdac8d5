"""The numbers that the tour quotes, computed at every build so that they cannot drift."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from .. import conditioning, gradient_descent, huber, ols, path, polyfit, quantile_regression
from ..model.notes import superscript
from ..model.summary import rounded_limit
from ..numerics.arrays import Floats
from ..views import path as path_view
from ..views import plane as plane_view
from ..views import sampling
from ..views.sample import Sample
from . import PENGUINS_OF_EACH_SPECIES, all_examples

EXAMPLES = all_examples()


def facts() -> dict[str, str]:
    opening = _lines() | _outlier() | _groups() | _plane()
    return opening | _sampling() | _resampling() | _descent() | _polynomials() | _penalties()


def _sample(name: str) -> Sample:
    *predictors, response = EXAMPLES[name]["columns"]
    names, columns = ([column[key] for column in predictors] for key in ("name", "values"))
    truth = EXAMPLES[name].get("truth")
    return Sample.of_columns(names, columns, response["name"], response["values"], truth)


def _data(name: str) -> tuple[Floats, Floats]:
    sample = _sample(name)
    return sample.X, sample.y


def _shown(value: float, digits: int = 3) -> str:
    if value < 0:
        return f"−{_shown(-value, digits)}"
    if value and not 1e-3 <= abs(value) < 1e6:
        mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
        return f"{mantissa} × 10{superscript(int(exponent))}"
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:#.{digits}g}"


def _limit(value: float, inwards: Callable[[float], int]) -> str:
    return _shown(rounded_limit(value, 3, inwards))


def _lines() -> dict[str, str]:
    line = ols(*_data("line"))
    truth = EXAMPLES["line"]["truth"]
    y = _data("anscombe-1")[1]
    level = (y.min() + y.max()) / 2  # where the reader's own line starts
    return {
        "guess.rss": _shown(np.sum((y - level) ** 2), 4),
        "well-specified.rmse": _shown(ols(*_data("well-specified")).rmse, 2),
        "line.n": str(line.n),
        "line.truth": f"{truth['intercept']:g} + {truth['coef'][0]:g}x",
        "line.fit": f"{_shown(line.intercept)} + {_shown(line.coef[0])}x",
        "five.condition": _shown(conditioning(_data("five-features")[0]).gram_condition, 2),
        **{
            f"{name}.r2": _shown(ols(*_data(name)).r2, 2)
            for name in ["well-specified", "misspecified", "anscombe-1"]
        },
    }


def _outlier() -> dict[str, str]:
    X, y = _data("anscombe-3")
    fits = {"slope": ols(X, y), "absolute": quantile_regression(X, y), "huber": huber(X, y)}
    return {f"outlier.{name}": _shown(fit.coef[0]) for name, fit in fits.items()}


def _groups() -> dict[str, str]:
    columns = {column["name"]: column["values"] for column in EXAMPLES["penguin-bills"]["columns"]}
    x, y = columns["bill_length_mm"], columns["bill_depth_mm"]
    found = {"bills.n": str(len(y)), "bills.slope": _shown(ols(x, y).coef[0], 2)}
    for level, name in enumerate(PENGUINS_OF_EACH_SPECIES):
        rows = columns["species"] == level
        found[f"bills.{name}"] = _shown(ols(x[rows], y[rows]).coef[0], 2)
    return found


def _plane() -> dict[str, str]:
    sample = _sample("two-features")
    apart = plane_view.view(sample)["fitted"]
    first, second = apart["slopes"][:, 0]
    steadied = plane_view.view(sample, correlation=0.97, lam=5)["truth"]
    assert steadied and steadied["verdict"] == "better"
    return {
        "plane.n": str(sample.n),
        "plane.slope1": f"{first:.2f}",
        "plane.slope2": f"{second:.2f}",
        "plane.edge_on": f"{-math.degrees(math.atan2(second, first)):.1f}",
        "plane.wobble": _shown(apart["wobble"][0], 2),
        "plane.correlated": _shown(steadied["least_squares_error"], 2),
        "plane.steadied": _shown(steadied["wobble"], 2),
        "plane.error": _shown(steadied["error"], 2),
    }


def _drawn(sample: Sample, **options: Any) -> dict[str, Any]:
    return dict(sampling.view(sample, 1000, **options))


def _sampling() -> dict[str, str]:
    nothing = _sample("empty")
    usual = _drawn(nothing)
    return {
        "sampling.n": str(usual["n"]),
        "sampling.slope": f"{usual['line']['slope']:g}",
        "sampling.first": _shown(usual["slopes"][0]),
        "sampling.spread": _shown(usual["spread"], 2),
        "sampling.spread80": _shown(_drawn(nothing, n=80)["spread"], 2),
        "sampling.critical": _shown(usual["t_critical"], 2),
        "sampling.misses": str(usual["counted"]),
        "sampling.unequal": f"{_drawn(nothing, shape='unequal')['coverage']:.1%}",
        "sampling.hc3": f"{_drawn(nothing, shape='unequal', errors='hc3')['coverage']:.1%}",
        "sampling.heavy": f"{_drawn(nothing, shape='heavy')['coverage']:.1%}",
    }


def _resampling() -> dict[str, str]:
    few, sparse = _drawn(_sample("few"), method="shuffle"), _sample("sparse")
    noise = Sample.of_columns(["x4"], [sparse.X[:, 3]], "y", sparse.y)
    length, depth, _ = (column["values"] for column in EXAMPLES["penguin-bills"]["columns"])
    bills = _drawn(Sample.of_columns(["length"], [length], "depth", depth), method="bootstrap")

    def span(*ends: str) -> str:
        return " to ".join(f"{bills[end]:.3f}".replace("-", "−") for end in ends)

    return {
        "shuffle.steep": str(few["counted"]),
        "shuffle.p": f"{few['p']:.2g}",
        "shuffle.noise_steep": str(_drawn(noise, method="shuffle")["counted"]),
        "bootstrap.interval": span("lower", "upper"),
        "bootstrap.formula": span("formula_lower", "formula_upper"),
    }


def _descent() -> dict[str, str]:
    X, y = _data("mixed-scales")
    raw = gradient_descent(X, y, 1e-5, 2000, standardize=False)
    scaled = gradient_descent(X, y, 0.1, 200)
    deviations = X.std(axis=0)
    line = gradient_descent(*_data("line"), 0.1, 1, standardize=False)
    return {
        "descent.start": _shown(line.losses[0]),
        "descent.least": _shown(ols(*_data("line")).rmse ** 2),
        "descent.limit": _shown(line.max_stable_rate),
        "scales.ratio": f"{round(deviations.max() / deviations.min(), -2):,.0f}",
        "raw.limit": _limit(raw.max_stable_rate, math.floor),
        "raw.loss": _shown(raw.losses[-1]),
        "scaled.loss": _shown(scaled.losses[-1]),
    }


def _polynomials() -> dict[str, str]:
    sample = _sample("sine")
    floor = sample.truth["noise"] ** 2
    found = {"sine.n": str(sample.n), "sine.floor": f"{floor:.2g}"}
    for degree in (1, 3, 15):
        fit = polyfit(sample.X[:, 0], sample.y, degree)
        misses = fit.predict(sample.truth["curve_x"]) - sample.truth["curve_y"]
        found[f"sine.train{degree}"] = _shown(fit.rmse**2, 2)
        found[f"sine.test{degree}"] = _shown(float(np.mean(misses**2)) + floor, 2).rstrip(".")
        found[f"sine.largest{degree}"] = _shown(np.abs(fit.coef).max())
    return found


def _penalties() -> dict[str, str]:
    knots = path(*_data("sparse"), standardize=False).knots
    diabetes = _sample("diabetes")
    shown = path_view.view(diabetes)
    scores = shown["lasso"]["cv"]
    assert scores
    leaver = next(diabetes.names[move.column] for move in shown["moves"] if not move.enters)
    best = shown["lambdas"] == scores["lambda_min"]
    return {
        "diabetes.best_kept": f"{shown['lasso']['df'][best].item():.0f}",
        "diabetes.best_r2": f"{shown['lasso']['r2'][best].item():.0%}",
        "diabetes.best_r2_plain": _shown(shown["lasso"]["r2"][best].item(), 2),
        "diabetes.lambda_min": _shown(scores["lambda_min"]),
        "diabetes.lambda_1se": repr(float(scores["lambda_1se"])),
        "diabetes.ridge_r2": f"{shown['ridge']['r2'][best].item():.0%}",
        "sparse.clean": _limit(knots[3], math.ceil),
        "sparse.loses": _limit(knots[2], math.floor),
        "sparse.empty": _limit(knots[0], math.ceil),
        "diabetes.n": str(diabetes.n),
        "diabetes.p": str(len(diabetes.names)),
        "diabetes.r2": _shown(ols(diabetes.X, diabetes.y).r2, 2),
        "diabetes.leaver": EXAMPLES["diabetes"]["titles"][leaver],
    }
