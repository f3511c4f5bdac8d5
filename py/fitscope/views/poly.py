"""The polynomial widget: one degree's curve, and how every degree does on unseen points."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ..methods.polynomial import polyfit
from ..model.notes import Note
from ..model.projection import projection_of
from ..numerics.arrays import Floats
from ..numerics.centring import is_constant
from ..numerics.products import combine
from ..stats.overfitting import clearly_worse_above, degree_verdict, least, penalty_verdict
from ..stats.resampling import deviation_among
from .array_points import ends_of
from .equation import equation
from .poly_equation import can_be_written, nested_equation
from .poly_penalty import Penalized, lambda_stops
from .poly_reply import Curve, Errors, Extras, Fitted, NoPoints, Penalty, Written
from .poly_study import Study
from .sample import Sample

PREVIEWS: dict[str, list[dict[str, Any]]] = {
    "sine": [
        *({"degree": degree} for degree in (1, 3, 15)),
        *({"degree": 15, "penalty": penalty} for penalty in ("ridge", "lasso")),
    ]
}

_CURVE_POINTS = 300
_SPREAD_POINTS = 100
_FEW_POINTS = 40
_MOST_REFITTED = 100


def view(
    sample: Sample,
    degree: int,
    penalty: Penalty | None = None,
    lam: float | None = None,
    seed: int | None = None,
    span: list[float] | None = None,
    hurry: bool = False,
) -> Fitted | NoPoints:
    """A `seed` asks for resamples. In a `hurry`, whatever needs a penalty's whole path waits."""
    if sample.n == 0:
        nothing = Note("no-points", "There are no points, so there is no curve yet.")
        return {"n": 0, "notes": [nothing, *sample.notes], "topics": ["polynomial"]}
    study = sample.remember("poly", None, lambda: Study(sample.X[:, 0], sample.y, sample.truth))
    degrees, grid = study.degrees, _grid(study.x, span)
    # A curve of high degree may leave the range of floats far from the points. It is then null.
    with np.errstate(over="ignore", invalid="ignore"):
        if penalty and degree and degrees.determined and degrees.train_mse[0]:
            curve = _penalized(sample, study, grid, degree, penalty, lam, seed, hurry)
        else:
            curve = _least_squares(sample, study, grid, degree, seed)
        by_degree = _errors(degrees.train_mse, study.unseen_mse, study, sample.n)
        is_rival = study.unseen_mse <= clearly_worse_above(study.unseen_mse, study.unseen_se)
    if "resamples" in curve:
        curve["topics"].append("resamples")
    return {
        **curve,
        "n": sample.n,
        "degree": degree,
        "determined": degrees.determined,
        "grid": grid,
        "truth": study.truth,
        "noise_floor": study.noise_floor,
        "truth_error": curve["unseen"] - study.noise_floor,
        "by_degree": by_degree,
        "rivals": np.flatnonzero(is_rival[: degrees.determined + 1]).tolist(),
        "notes": [*curve["notes"], *sample.notes],
    }


def _least_squares(
    sample: Sample, study: Study, grid: Floats, degree: int, seed: int | None
) -> Curve:
    written, notes = _remembered_fit(sample, study, degree)
    train, unseen = study.degrees.train_mse, study.unseen_mse
    extras: Extras = {}
    if seed is not None:
        terms = sample.remember(
            "poly resamples", seed, lambda: [*map(study.degrees.terms, study.resamples(seed))]
        )
        if terms:
            used, basis = np.array(terms)[:, : degree + 1], study.degrees.polynomials
            extras = _spread(used, basis, grid, study.x)
    return {
        **written,
        **extras,
        "curve": study.degrees.predict(grid)[degree],
        "train": train[degree],
        "unseen": unseen[degree],
        "verdict": degree_verdict(degree, unseen, study.unseen_se, train, study.n),
        "largest": _largest(written["parameters"]),
        "largest_in": _variable(written, sample),
        "notes": [*notes, *_why_undefined(study, degree)],
        "topics": ["polynomial"],
    }


def _largest(parameters: Floats) -> float:
    return float(abs(parameters[1:]).max()) if len(parameters) > 1 else math.nan


def _variable(written: Written, sample: Sample) -> str:
    return written["shift"]["letter"] if "shift" in written else sample.names[0]


def _remembered_fit(sample: Sample, study: Study, degree: int) -> tuple[Written, list[Note]]:
    return sample.remember(f"poly fit {degree}", None, lambda: _written_fit(sample, study, degree))


def _written_fit(sample: Sample, study: Study, degree: int) -> tuple[Written, list[Note]]:
    """The fit in the plainest form that, typed back in, gives its curve."""
    x, y, name = study.x, study.y, sample.names[0]
    # Multiplying a fit out into powers is slow work per point, and a few of the curve's do as well.
    is_large = study.n > _MOST_REFITTED and study.degrees.train_mse[degree] > 0
    at, heights = study.degrees.interpolation_points(degree) if is_large else (x, y)
    fit = polyfit(at, heights, degree, names=sample.names)
    # Only the note on uniqueness still holds once the variable has been shifted.
    notes = [note for note in fit.solver_notes if note.code == "degree-too-high"]
    parameters = fit.model.parameters
    used = parameters[: fit.rank]
    if can_be_written(used, x, y):
        return {"parameters": parameters, "equation": _equation(used, x, y, name)}, notes
    parameters = polyfit(study.shift.apply(at), heights, degree).model.parameters
    written = _in_shifted_powers(parameters, sample, study)
    if not can_be_written(parameters, study.shift.apply(x), y):
        written["equation"] = nested_equation(projection_of(fit, "Writing an equation"), name)
    return written, notes


def _equation(parameters: Floats, x: Floats, y: Floats, variable: str) -> str:
    return equation(parameters.tolist(), ends_of(x), ends_of(y), variable)


def _in_shifted_powers(parameters: Floats, sample: Sample, study: Study) -> Written:
    name, shift = sample.names[0], study.shift
    letter = next(each for each in "tux" if each not in (name, sample.response))
    ends = shift.apply(np.array([study.x.min(), study.x.max()]))
    return {
        "parameters": parameters,
        "equation": _equation(parameters, ends, study.y, letter),
        "shift": {
            "centre": shift.centre,
            "unit": shift.unit,
            "letter": letter,
            "text": shift.text(name),
        },
    }


def _penalized(
    sample: Sample,
    study: Study,
    grid: Floats,
    degree: int,
    penalty: Penalty,
    lam: float | None,
    seed: int | None,
    hurry: bool,
) -> Curve:
    stops, start = lambda_stops(study, penalty)
    lam = start if lam is None else lam
    lambdas = sorted({*stops, lam})
    key, at = (degree, penalty, *lambdas), lambdas.index(lam)
    model = sample.remember("poly path", key, lambda: Penalized(study, degree, penalty, lambdas))
    powers = model.powers(grid)
    extras: Extras = {"penalty": penalty, "lam": lam, "stops": stops}
    extras["least_squares"] = {
        "curve": study.degrees.predict(grid)[degree],
        "unseen": study.unseen_mse[degree],
    }
    if hurry:
        parameters, train = model.alone(lam)
        unseen = float(model.test_mse(parameters)) if study.truth else math.nan
        verdict = None
    else:
        mse, se = model.unseen
        parameters, train, unseen = model.parameters[at], model.train_mse[at], mse[at]
        verdict = penalty_verdict(at, mse, se, train, study.unseen_mse[degree])
        errors = _errors(model.train_mse, mse, study, model.folds)
        extras["by_lambda"] = {**errors, "lambdas": lambdas}
        if seed is not None:
            each = sample.remember(
                "poly resampled paths", (key, seed), lambda: model.resampled(seed)
            )
            if len(each):
                extras |= _spread(each[:, at], model.powers, grid, study.x)
    # Sizes are compared in the variable of least squares. The lasso's zeros show only in t.
    plain, _ = _remembered_fit(sample, study, degree)
    is_in_x = "shift" not in plain
    comparable = study.shift.multiplied_out(parameters) if is_in_x else parameters
    written = _in_shifted_powers(parameters, sample, study)
    if is_in_x and penalty == "ridge" and can_be_written(comparable, study.x, study.y):
        text = _equation(comparable, study.x, study.y, sample.names[0])
        written = {"parameters": comparable, "equation": text}
        extras["unpenalized"] = plain["parameters"][1:]
    elif not hurry:
        extras["unpenalized"] = model.unpenalized
    return {
        **written,
        **extras,
        "curve": combine(parameters, powers),
        "train": train,
        "unseen": unseen,
        "verdict": verdict,
        "largest": _largest(comparable),
        "largest_in": _variable(plain, sample),
        "notes": _why_not_unique(sample, study, degree, lam),
        "topics": [penalty],
    }


def _why_not_unique(sample: Sample, study: Study, degree: int, lam: float) -> list[Note]:
    if degree <= study.degrees.determined:
        return []
    chooses = "the penalty chooses among them" if lam else "this is one of them"
    text = (
        f"Least squares is not unique here: {sample.names[0]} has only "
        f"{study.degrees.determined + 1} distinct values, so many curves fit best, and {chooses}."
    )
    return [Note("degree-too-high", text)]


def _errors(train: Floats, unseen: Floats, study: Study, folds: int) -> Errors:
    held_out = "leave-one-out" if folds == study.n else f"{folds}-fold"
    kind = "test" if study.truth else held_out
    return {"train": train, "unseen": unseen, "best": least(unseen), "kind": kind}


def _spread(coefs: Floats, basis: Callable[[Floats], Floats], grid: Floats, x: Floats) -> Extras:
    """The curves on the grid, and their deviation across the data, whatever the axes show."""
    across = np.linspace(x.min(), x.max(), _SPREAD_POINTS)
    curves = combine(coefs, basis(np.concatenate([grid, across]))[: coefs.shape[1]])
    drawn, within = curves[:, : len(grid)], curves[:, len(grid) :]
    return {"resamples": drawn, "spread": deviation_among(within)}


def _why_undefined(study: Study, degree: int) -> list[Note]:
    if math.isnan(study.unseen_mse[degree]):
        reason = "with a point left out, the rest do not fix a curve"
        return [Note("leverage-one", f"Leave-one-out error is undefined: {reason}.")]
    if math.isinf(study.unseen_mse[degree]) or math.isinf(study.degrees.train_mse[degree]):
        return [Note("errors-overflow", "The squared errors are too large to store.")]
    return []


def _grid(x: Floats, span: list[float] | None) -> Floats:
    """Where to draw the curve: across `span`, and through each point if they are few."""
    low, high = float(x.min()), float(x.max())
    room = high / 10 - low / 10
    if is_constant(np.array([low, high])):
        room = abs(low) or 1.0
    start, end = span or (low - room, high + room)
    marks = x if len(x) <= _FEW_POINTS else [low, high]
    return np.sort(np.concatenate([np.linspace(start, end, _CURVE_POINTS), marks]))
