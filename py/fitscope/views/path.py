"""The path widget: ridge and lasso at every stop of one λ slider, and cross-validation."""

from typing import Any, Literal

import numpy as np

from ..methods.elastic_net import ElasticNetSolution
from ..methods.path import path_of
from ..model.notes import Note
from ..model.path import Path
from ..model.penalty import Penalty
from ..model.validation import CrossValidation
from ..numerics.arrays import Floats
from ..numerics.lambda_grid import GRID_SIZE
from ..stats.stability import FEWEST_ROWS, Stability, stability
from .entries import order_of_entry
from .growing import GrowingPath, grow_path, is_worth_growing
from .matching import at_same_fit
from .path_reply import Fits, MethodPath, PathReply, Survival, Validation
from .progress import Progress, part
from .remembered import (
    awaits_path,
    awaits_validation,
    is_slow,
    remembered_path,
    remembered_validation,
)
from .replies import Topic
from .sample import Sample
from .stops import Range, moving_range, rounds_across, stops
from .translations import calls_for

PREVIEWS: dict[str, list[dict[str, Any]]] = {
    "sparse": [{"standardize": False, "brief": True}],
    "diabetes": [{"brief": True}],
}
# A preview must be small, so its fits are rounded, and ridge adds fewer stops to the lasso's.
BRIEF_DIGITS = 8
BRIEF_STEPS: list[float] = [1, 2, 3, 5]
# Enough for numbers that are only drawn.
DRAWN_DIGITS = 4
# Every knot is a stop, unless that takes more coefficients than this. Then only the first are.
MOST_AT_KNOTS, FIRST_KNOTS = 250_000, 40
# An elastic net's df takes an eigenvalue problem at each stop. It is left out past this size.
LARGEST_FOR_DF = 400

Method = Literal["ridge", "lasso"]


PARTIAL_REPLY = GrowingPath | PathReply
"""On a large table: the lasso as it grows, and then both paths with no cross-validation."""


def view(
    sample: Sample,
    standardize: bool = True,
    mix: float = 1.0,
    typed: float | None = None,
    validate: str = "both",
    resample: bool = False,
    brief: bool = False,
    progress: Progress = None,
) -> PathReply:
    """`mix` below 1 makes the lasso an elastic net, and `typed` is one more stop.

    `validate` names what to cross-validate: "both", "lasso", "ridge" or "none". `resample` asks
    for the lasso's stability. `brief` asks for a reply that is small enough to be a preview.
    """
    if sample.n == 0:
        raise ValueError(" ".join(["There are no rows to fit.", *sample.notes]))
    mixes: dict[Method, float] = {"ridge": 0.0, "lasso": mix}
    validated = [name for name in mixes if validate in (name, "both") and sample.n > 2]
    resample = resample and sample.n >= FEWEST_ROWS
    lacks_path = any(awaits_path(sample, each, standardize) for each in mixes.values())
    grows = lacks_path and is_worth_growing(sample, mix)
    jobs = ["grow"] if grows else []
    jobs += [*validated, "resample"] if resample else validated
    reports = {job: part(progress, done, len(jobs)) for done, job in enumerate(jobs)}
    if grows:
        grow_path(sample, mix, standardize, reports["grow"])
    paths = {name: remembered_path(sample, mixes[name], standardize) for name in mixes}
    # The paths go ahead of a slow cross-validation. But if the studio has chosen a λ already, a
    # reply that lacked it would move the slider off it.
    awaited = [awaits_validation(sample, mixes[name], standardize) for name in validated]
    if progress and awaited and all(awaited) and is_slow(sample):
        progress(jobs.index(validated[0]) / len(jobs), _reply(sample, paths, {}, typed, brief))
    scores = {
        name: remembered_validation(sample, mixes[name], standardize, reports[name])
        for name in validated
    }
    return _reply(sample, paths, scores, typed, brief, resample, reports.get("resample"))


def _reply(
    sample: Sample,
    paths: dict[Method, Path],
    scores: dict[Method, CrossValidation],
    typed: float | None,
    brief: bool,
    resample: bool = False,
    progress: Progress = None,
) -> PathReply:
    ranges = {name: _range(sample, name, path) for name, path in paths.items()}
    knots, penalty = paths["lasso"].knots.tolist(), paths["lasso"].penalty
    has_every_knot = len(knots) * len(sample.names) <= MOST_AT_KNOTS
    chosen = [lam for each in scores.values() for lam in (each.lambda_min, each.lambda_1se)]
    special = [*(knots if has_every_knot else knots[:FIRST_KNOTS]), *chosen, typed or 0.0]
    if brief:
        lambdas = stops([ranges["lasso"]], [*special, *rounds_across(ranges["ridge"], BRIEF_STEPS)])
    else:
        lambdas = stops(ranges.values(), special)
    digits = BRIEF_DIGITS if brief else None
    ridge, lasso = paths["ridge"].over(lambdas), paths["lasso"].over(lambdas)
    survival = _stability(sample, lasso, progress) if resample else None

    def method_path(name: Method, path: Path) -> MethodPath:
        score = scores.get(name)
        return {
            **_fits(path, digits),
            "range": ranges[name],
            "start": _start(path, ranges[name], score),
            "cv": _validation(score, ranges[name]) if score else None,
            "calls": calls_for(path),
        }

    matched = at_same_fit(ridge, lasso)
    notes = [*sample.notes, *lasso.notes, *(note for cv in scores.values() for note in cv.notes)]
    return {
        "n": sample.n,
        "weighted": sample.weights is not None,
        "standardize": penalty.standardize,
        "mix": penalty.l1_ratio,
        "lambdas": lambdas,
        "scales": lasso.penalty_scales,
        "ridge": method_path("ridge", ridge),
        "lasso": method_path("lasso", lasso),
        "matched": {**_fits(matched, digits), "lambdas": _rounded(matched.lambdas, digits)},
        "moves": lasso.moves,
        "order": order_of_entry(lasso if has_every_knot else lasso.over([*lambdas, *knots])),
        "lasso_order": _lasso_order(sample, lasso),
        "unique": np.where(lambdas, ~lasso.stand_ins.any(axis=1), lasso.unique_at_zero).tolist(),
        "stability": _survival(survival) if survival else None,
        "notes": _distinct([*notes, *(survival.notes if survival else [])]),
        "topics": _topics(lasso, is_validated=bool(scores), is_resampled=resample),
    }


def _lasso_order(sample: Sample, net: Path) -> list[int] | None:
    """A large table does without, as it would cost a second path."""
    if net.penalty.l1_ratio == 1 or is_slow(sample):
        return None

    def compute() -> list[int]:
        lasso = path_of(net.prepared.with_penalty(Penalty(1.0, net.penalty.standardize)))
        return order_of_entry(lasso.over([0.0, *lasso.knots]))

    return sample.remember("lasso order", net.penalty.standardize, compute)


def _range(sample: Sample, name: Method, path: Path) -> Range:
    return sample.remember(f"{name} range", path.penalty, lambda: moving_range(path))


def _stability(sample: Sample, lasso: Path, progress: Progress) -> Stability:
    def compute() -> Stability:
        return stability(
            sample.X,
            sample.y,
            lambdas=lasso.lambdas,
            standardize=lasso.penalty.standardize,
            l1_ratio=lasso.penalty.l1_ratio,
            weights=sample.weights,
            names=sample.names,
            progress=progress,
        )

    return sample.remember("stability", (lasso.penalty, lasso.lambdas.tobytes()), compute)


def _survival(found: Stability) -> Survival:
    return {"resamples": found.resamples, "kept": found.frequencies[::-1].T}


def _distinct(notes: list[Note]) -> list[Note]:
    """The first of each kind: both cross-validations may have the same thing to say."""
    first: dict[str, Note] = {}
    for note in notes:
        first.setdefault(note.code, note)
    return list(first.values())


def _topics(lasso: Path, is_validated: bool, is_resampled: bool) -> list[Topic]:
    """The methods that ran. An elastic net knows which only once its coefficients are read."""
    topics: list[Topic] = ["stability", "ridge"] if is_resampled else ["ridge"]
    if lasso.penalty.l1_ratio == 1:
        topics.append("lasso")
    if isinstance(lasso.solution, ElasticNetSolution):
        if lasso.solution.used_swaps:
            topics.append("sign-swaps")
        if lasso.solution.used_search:
            topics.append("elastic-net")
    if is_validated:
        topics.append("cross-validation")
    return topics


def _start(path: Path, ends: Range, scores: CrossValidation | None) -> float:
    """λ-min, or λ-1se if it takes that to show a zero. Without them, a round λ half way along."""
    if scores is None:
        rounds = stops([ends], [])[1:]
        return float(rounds[len(rounds) // 2])
    for lam in (scores.lambda_min, scores.lambda_1se):
        if not path.coefs[path.lambdas == lam].all():
            return lam
    return scores.lambda_min


def _fits(path: Path, digits: int | None) -> Fits:
    sizes = np.abs(path.coefs * path.penalty_scales)
    norm = sizes.sum(axis=1) if path.penalty.l1_ratio else np.hypot.reduce(sizes, axis=1)
    return {
        "lambdas": path.lambdas,
        "intercept": _rounded(path.intercepts, digits),
        "coef": _rounded(path.coefs.T, digits),
        "df": _rounded(_df(path), digits),
        "r2": _rounded(path.r2, digits),
        "norm": _rounded(norm, DRAWN_DIGITS),
    }


def _df(path: Path) -> Floats:
    sizes = np.minimum(np.count_nonzero(path.coefs, axis=1), path.prepared.n)
    is_quick = sizes <= LARGEST_FOR_DF
    if path.penalty.l1_ratio in (0, 1) or is_quick.all():
        return path.df
    df = np.full(len(sizes), np.nan)
    df[is_quick] = path.over(path.lambdas[is_quick]).df  # The last stop is always an empty model.
    return df


def _validation(scores: CrossValidation, ends: Range) -> Validation:
    """The error where it was scored, ascending: the library's grid, and `extra` beyond it."""
    extra = scores.extra
    beyond = (extra.lambdas > scores.lambdas[0]) | (extra.lambdas < scores.lambdas[-1])
    lambdas = np.append(scores.lambdas, extra.lambdas[beyond])
    mse, se = np.append(scores.mse, extra.mse[beyond]), np.append(scores.se, extra.se[beyond])
    is_marked = (lambdas == scores.lambda_min) | (lambdas == scores.lambda_1se)
    is_end = (lambdas == 0) | (lambdas == lambdas.max())
    on_axis = (lambdas >= ends[0] / 2) & (lambdas <= 2 * ends[1])
    if len(scores.lambdas) == GRID_SIZE:  # A whole grid is finer than the eye needs.
        on_axis[1:GRID_SIZE:2] = False
    shown = np.flatnonzero(is_marked | is_end | on_axis)
    shown = shown[np.argsort(lambdas[shown])]
    best, empty = scores.mse.argmin(), mse[lambdas.argmax()]
    return {
        "folds": int(scores.folds.max()) + 1,
        "lambdas": np.where(is_marked, lambdas, _rounded(lambdas, DRAWN_DIGITS))[shown],
        "mse": _rounded(mse[shown], DRAWN_DIGITS + 1),
        "se": _rounded(se[shown], DRAWN_DIGITS - 1),
        "lambda_min": scores.lambda_min,
        "lambda_1se": scores.lambda_1se,
        "explained": float(1 - scores.mse[best] / empty) if 0 < empty < np.inf else 0.0,
        "beats_the_mean": bool(scores.mse[best] + scores.se[best] < empty),
    }


def _rounded(values: Floats, digits: int | None) -> Floats:
    if digits is None:
        return values
    rounded = [float(f"{value:.{digits}g}") for value in values.ravel().tolist()]
    return np.array(rounded).reshape(values.shape)
