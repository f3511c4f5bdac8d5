"""The descent widget: one run, step by step, beside a raw and a standardized run for comparison."""

import math
from collections.abc import Sequence
from typing import Any, Literal, TypedDict

import numpy as np

from ..methods.gradient_descent import landscape_of, max_stable_rate
from ..model.data import as_data, as_vector
from ..model.notes import Note
from ..model.summary import rounded_limit
from ..model.trajectory import Descent, as_rate_and_steps
from ..numerics.arrays import Floats, Measure
from .descent_rounding import ShownRun, without_noise
from .descent_run import run_from
from .loss_map import LossMap, loss_map
from .magnitude import require_squares
from .replies import Straight, Topic
from .sample import Sample

PREVIEWS: dict[str, list[dict[str, Any]]] = {
    "line": [{"standardize": False}, {}],
    "mixed-scales": [{}, {"standardize": False}],
    "diabetes": [{}],
}

MOST_FEATURES = 100
LONG_RUN = 2000
# A least loss below this share of the loss at zero is the square of rounding error.
_ROUNDING = 1e-26


class Run(TypedDict):
    rate: float
    losses: Floats
    status: Literal["converged", "running", "diverged"]
    limit: float  # the largest stable rate
    quoted_limit: float  # that, rounded down


class Steps(Run):
    """Matrices are flat, with a row for each step. `points` has one more: the last update."""

    steps: int  # as many as were asked for
    growth: Measure
    points: Floats
    gradients: Floats
    iterates: Floats
    predictions: Floats
    levels: Floats


class FirstRow(TypedDict):
    x: list[float]
    y: float


class Ground(TypedDict):
    """All that stays the same while the rate and the start change."""

    plane: list[int]
    map: LossMap
    rates: list[float]
    condition: float  # the largest curvature over the smallest
    least: float
    unique: bool
    steepest: int  # the parameter that a divergence swings most
    feature: int
    best: Straight
    first_row: FirstRow


class DescentReply(Ground, Steps):
    standardized: bool
    references: dict[Literal["raw", "standardized"], Run]
    notes: Sequence[Note]
    topics: list[Topic]


def view(
    sample: Sample,
    standardize: bool = True,
    rate: float | None = None,
    steps: int | None = None,
    start: list[float] | None = None,
    across: int | None = None,
    up: int | None = None,
) -> DescentReply:
    """Parameters are in the descent's own coordinates, as is `start`; number 0 is the intercept.

    `across` and `up` are the two parameters that the map of the loss shows.
    """
    sample.require(rows=1, most_features=MOST_FEATURES)
    raw, standardized = sample.remember("descent", None, lambda: _usual_runs(sample))
    usual = standardized if standardize else raw
    plane = _plane(standardized, across, up)
    run = _run(sample, usual, rate, steps, start)
    ground = sample.remember("descent ground", (standardize, *plane), lambda: _ground(usual, plane))
    outlines = sample.remember(
        "descent outlines",
        None,
        lambda: [_outline(each, ShownRun(each)) for each in (raw, standardized)],
    )
    return {
        **ground,
        **_record(run),
        "standardized": standardize,
        "references": {"raw": outlines[0], "standardized": outlines[1]},
        "notes": sample.notes,
        "topics": ["gradient-descent"],
    }


def _usual_steps(sample: Sample) -> int:
    return 100 if len(sample.names) == 1 else 200


def _usual_runs(sample: Sample) -> list[Descent]:
    """The raw and the standardized run from zero, at the rates that a person would try first."""
    require_squares(sample)
    data = as_data(sample.X, sample.y)
    runs = []
    for standardize in False, True:
        landscape = landscape_of(data, standardize)
        limit = max_stable_rate(landscape)
        rate, steps = float(f"1e{math.floor(math.log10(0.9 * limit))}"), _usual_steps(sample)
        if not standardize and len(sample.names) == 1:
            rate = _rounded(0.9 * limit, 2)  # Just under the limit, which shows the zigzag.
        elif not standardize:
            steps = LONG_RUN
        runs.append(run_from(landscape, landscape.starting_point(None), rate, steps))
    return runs


def _run(
    sample: Sample,
    usual: Descent,
    rate: float | None,
    steps: int | None,
    start: list[float] | None,
) -> Descent:
    rate, steps = usual.rate if rate is None else rate, steps or _usual_steps(sample)
    if start is None and (rate, steps) == (usual.rate, usual.steps):
        return usual
    size = len(sample.names) + 1
    if start and len(start) != size:
        raise ValueError(
            f"The start attribute must hold {size} numbers, the intercept and each coefficient, "
            f"not {len(start)}."
        )
    rate, steps = as_rate_and_steps(rate, steps, len(sample.names))
    theta = as_vector(start, "start") if start else np.zeros(size)
    run = run_from(usual.landscape, theta, rate, steps)
    if not math.isfinite(run.losses[0]):
        raise ValueError("The start is so far away that its loss is too large to store.")
    return run


def _plane(standardized: Descent, across: int | None, up: int | None) -> list[int]:
    """By default, the feature that goes most closely with y, against the first other one."""
    pulls = np.abs(standardized.gradients[0, 1:])
    features = len(pulls)
    choices = [int(pulls.argmax()) + 1, *(np.flatnonzero(pulls) + 1).tolist(), 0, 1]
    if up is None:
        up = next(j for j in choices if j != across)
    if across is None:
        across = next(j for j in choices if j != up)
    if across == up or max(across, up) > features:
        raise ValueError(
            f"The across and up attributes must be two different numbers from 0 to {features}."
        )
    return [across, up]


def _rounded(value: float, digits: int) -> float:
    return float(f"{value:.{digits}g}")


def _rates(limit: float, usual: float) -> list[float]:
    """The slider's stops: round numbers far below the limit, and close ones on each side of it."""
    far = {_rounded(limit / 2 * 10 ** (-k / 12), 2) for k in range(1, 31)}
    near = {_rounded(limit * (k + 0.5) / 40, 3) for k in range(20, 50)}
    return sorted({*far, *near, usual})


def _ground(usual: Descent, plane: list[int]) -> Ground:
    landscape = usual.landscape
    X, y = landscape.data.X, landscape.data.y
    best = landscape.best
    means = best.plane.x_scaling.mean
    condition, steepest = landscape.condition_and_steepest()
    across, up = plane
    feature = up - 1 if up > 0 else across - 1
    least = float(landscape.loss(landscape.minimum))
    return {
        "plane": plane,
        "map": loss_map(landscape, plane, usual.points),
        "rates": _rates(usual.max_stable_rate, usual.rate),
        "condition": condition,
        "least": least if least > _ROUNDING * usual.losses[0] else 0.0,
        "unique": best.rank == landscape.A.shape[1],
        "steepest": int(np.abs(steepest).argmax()),
        "feature": feature,
        "best": {"x": means[feature], "y": y.mean(), "slope": best.parameters[feature + 1]},
        "first_row": {"x": landscape.scaling.apply(X[:1])[:, 0].tolist(), "y": y[0]},
    }


def _record(run: Descent) -> Steps:
    landscape = run.landscape
    X = landscape.data.X
    first_row = landscape.scaling.apply(X[:1])[:, 0]
    mean_row = landscape.scaling.apply(X.mean(axis=0)[None])[:, 0]
    with np.errstate(all="ignore"):
        shown = ShownRun(run)
        intercepts, coefs = shown.points[:-1, 0], shown.points[:-1, 1:]
        return {
            **_outline(run, shown),
            "steps": run.steps,
            "growth": abs(1 - 2 * run.rate / run.max_stable_rate),
            "points": shown.points.ravel(),
            "gradients": shown.gradients.ravel(),
            "iterates": shown.iterates.ravel(),
            "predictions": without_noise(intercepts + coefs @ first_row, abs(intercepts)),
            "levels": intercepts + coefs @ mean_row,
        }


def _outline(run: Descent, shown: ShownRun) -> Run:
    return {
        "rate": run.rate,
        "losses": shown.losses,
        "status": run.status,
        "limit": run.max_stable_rate,
        "quoted_limit": rounded_limit(run.max_stable_rate, 4, math.floor),
    }
