"""The polynomial widget: one degree's curve, and how every degree does on unseen points."""

import math
from typing import Any

import numpy as np

from ..model.notes import Note
from ..numerics.arrays import Floats
from ..numerics.products import combine
from ..stats.overfitting import clearly_worse_above, degree_verdict, least, penalty_verdict
from ..stats.resampling import deviation_among
from .poly_equation import can_be_written
from .poly_grid import Grid
from .poly_penalty import Penalized, lambda_stops
from .poly_reply import Curve, Errors, Extras, Fitted, NoPoints, Penalty, Written
from .poly_study import Study
from .poly_written import in_powers, in_shifted_powers, written_fit
from .sample import Sample

PREVIEWS: dict[str, list[dict[str, Any]]] = {
    "sine": [
        *({"degree": degree} for degree in (1, 3, 15)),
        *({"degree": 15, "penalty": penalty} for penalty in ("ridge", "lasso")),
    ]
}


def view(
    sample: Sample,
    degree: int,
    penalty: Penalty | None = None,
    lam: float | None = None,
    seed: int | None = None,
    span: list[float] | None = None,
    hurry: bool = False,
) -> Fitted | NoPoints:
    """A `seed` asks for resamples.

    In a `hurry`, whatever needs a penalty's whole path waits, as do the parameters' last digits.
    """
    if sample.n == 0:
        nothing = Note("no-points", "There are no points, so there is no curve yet.")
        return {"n": 0, "notes": [nothing, *sample.notes], "topics": ["polynomial"]}
    study = sample.remember("poly", None, lambda: Study(sample.X[:, 0], sample.y, sample.truth))
    degrees = study.degrees
    grid = sample.remember("poly grid", tuple(span or ()), lambda: Grid(study, span))
    # A curve of high degree may leave the range of floats far from the points. It is then null.
    with np.errstate(over="ignore", invalid="ignore"):
        if penalty and degree and degrees.determined and degrees.train_mse[0]:
            curve = _penalized(sample, study, grid, degree, penalty, lam, seed, hurry)
        else:
            curve = _least_squares(sample, study, grid, degree, seed, hurry)
        by_degree = _errors(degrees.train_mse, study.unseen_mse, study, sample.n)
        is_rival = study.unseen_mse <= clearly_worse_above(study.unseen_mse, study.unseen_se)
    if "resamples" in curve:
        curve["topics"].append("resamples")
    return {
        **curve,
        "n": sample.n,
        "degree": degree,
        "determined": degrees.determined,
        "grid": grid.drawn,
        "truth": study.truth,
        "noise_floor": study.noise_floor,
        "truth_error": curve["unseen"] - study.noise_floor,
        "by_degree": by_degree,
        "rivals": np.flatnonzero(is_rival[: degrees.determined + 1]).tolist(),
        "notes": [*curve["notes"], *sample.notes],
    }


def _least_squares(
    sample: Sample, study: Study, grid: Grid, degree: int, seed: int | None, hurry: bool
) -> Curve:
    written, notes = written_fit(sample, study, degree, hurry)
    train, unseen = study.degrees.train_mse, study.unseen_mse
    extras: Extras = {}
    if seed is not None:
        terms = sample.remember(
            "poly resamples", seed, lambda: [*map(study.degrees.terms, study.resamples(seed))]
        )
        if terms:
            extras = _spread(np.vstack(terms)[:, : degree + 1], grid.polynomials, grid)
    return {
        **written,
        **extras,
        "curve": grid.least_squares[degree],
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


def _penalized(
    sample: Sample,
    study: Study,
    grid: Grid,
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
    extras: Extras = {"penalty": penalty, "lam": lam, "stops": stops}
    extras["least_squares"] = {
        "curve": grid.least_squares[degree],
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
                extras |= _spread(each[:, at], grid.powers, grid)
    # Sizes are compared in the variable of least squares. The lasso's zeros show only in t.
    plain, _ = written_fit(sample, study, degree, hurry)
    is_in_x = "shift" not in plain
    comparable = study.shift.multiplied_out(parameters) if is_in_x else parameters
    if is_in_x and penalty == "ridge" and can_be_written(comparable, study.x, study.y):
        written = in_powers(comparable, sample, study)
        extras["unpenalized"] = plain["parameters"][1:]
    else:
        written = in_shifted_powers(parameters, sample, study)
        extras["unpenalized"] = study.degrees.rough_parameters(degree, *study.shift)[1:]
    return {
        **written,
        **extras,
        "curve": combine(parameters, grid.powers[: degree + 1, : len(grid.drawn)]),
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


def _spread(coefs: Floats, basis: Floats, grid: Grid) -> Extras:
    """The curves on the grid, and their deviation across the data, whatever the axes show."""
    curves = combine(coefs, basis[: coefs.shape[1]])
    drawn, across = curves[:, : len(grid.drawn)], curves[:, len(grid.drawn) :]
    return {"resamples": drawn, "spread": deviation_among(across)}


def _why_undefined(study: Study, degree: int) -> list[Note]:
    if math.isnan(study.unseen_mse[degree]):
        reason = "with a point left out, the rest do not fix a curve"
        return [Note("leverage-one", f"Leave-one-out error is undefined: {reason}.")]
    if math.isinf(study.unseen_mse[degree]) or math.isinf(study.degrees.train_mse[degree]):
        return [Note("errors-overflow", "The squared errors are too large to store.")]
    return []
