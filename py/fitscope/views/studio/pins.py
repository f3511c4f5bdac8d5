"""Pinned models beside the present one, on the rows that all of them can use."""

import math
from dataclasses import dataclass, field
from typing import TypedDict

import numpy as np

from ...model.fit import Fit
from ...model.notes import Note, counted
from ...numerics.arrays import Measure
from ...stats.anova import nested_test
from ...stats.comparison import FoldErrors
from ..progress import Progress, part
from ..remembered import remembered_fit
from .description import Description, Method
from .resolved import ResolvedModel, resolve
from .scoring import Holdout, Score, Testing, Yardstick, held_out_predictions, split_of


class Entry(TypedDict):
    """A model of the same table. The page knows it again by its `key`."""

    key: str
    formula: str
    weights: str | None
    baselines: list[tuple[int, float]]
    method: Method


class Standing(TypedDict):
    key: str
    aic: Measure
    bic: Measure
    score: Score | None
    reasons: list[Note]  # for each figure that is missing


class NestedPair(TypedDict):
    small: str
    large: str
    f: Measure
    p: Measure
    df: int
    df_residual: int


class PinsReply(TypedDict):
    testing: Testing
    models: list[Standing]
    best: str | None  # the one with the least error, by however little
    nested: list[NestedPair]
    notes: list[Note]


_OTHER_RESPONSE = Note("other-response", "Not the same response as the model in use.")
_OTHER_SCALE = Note(
    "other-scale", "No AIC or BIC, which cannot be compared across scales of the response."
)
_NO_LIKELIHOOD = Note("no-likelihood", "AIC, BIC and F are given for least squares only.")
_PERFECT = Note("perfect-fit", "A perfect fit has no AIC or BIC.")
_NOT_THE_MIDDLE = Note(
    "other-quantile", "Squared error cannot judge a quantile other than the median."
)
_OVERFLOW = Note("overflow", "Some predictions are too far off to compute with.")
_MOST_ERROR = 1e30  # in deviations of the response


@dataclass(eq=False)
class _Contestant:
    entry: Entry
    reasons: list[Note] = field(default_factory=list)
    fit: Fit | None = None
    """Its least-squares fit, if that is on the present model's scale."""
    errors: FoldErrors | None = None


def view(
    model: Description, entries: list[Entry], holdout: Holdout = None, progress: Progress = None
) -> PinsReply:
    """`model` is the present one, which sets the response. It is among the `entries` too."""
    present, contestants = resolve(model), list(map(_Contestant, entries))
    rivals = {each: own for each in contestants if (own := _admitted(each, model, present))}
    usable = [own.used for own in [present, *rivals.values()]]
    shared = np.logical_and.reduce(usable)
    left_out = int((np.logical_or.reduce(usable) & ~shared).sum())
    if not shared.any():
        raise ValueError("These models have no row in common: each row is missing from one.")

    def on_shared_rows(own: ResolvedModel, description: Description) -> ResolvedModel:
        if np.array_equal(own.used, shared):
            return own
        return ResolvedModel(description | {"excluded": np.flatnonzero(~shared).astype(np.int32)})

    present = on_shared_rows(present, model)
    rivals = {
        each: on_shared_rows(own, _described(each.entry, model)) for each, own in rivals.items()
    }
    yardstick, is_turned_back, notes = _common_yardstick(present, list(rivals.values()), holdout)
    for at, (each, own) in enumerate(rivals.items()):
        try:
            _fit(each, own, present)
            _test(each, own, yardstick, is_turned_back, part(progress, at, len(rivals)))
        except ValueError as error:
            each.reasons.append(Note("no-fit", str(error)))

    scored = {each.entry["key"]: each.errors for each in contestants if each.errors}
    best = min(scored, key=lambda key: scored[key].rmse, default=None)
    nested = _nested_pairs(contestants)
    return {
        "testing": yardstick.testing,
        "models": [_standing(each, yardstick, scored.get(best or "")) for each in contestants],
        "best": best,
        "nested": nested,
        "notes": _row_notes(left_out) + notes + _method_notes(contestants, nested),
    }


def _described(entry: Entry, model: Description) -> Description:
    formula, weights, baselines = entry["formula"], entry["weights"], entry["baselines"]
    return model | {"formula": formula, "weights": weights, "baselines": baselines}


def _admitted(
    each: _Contestant, model: Description, present: ResolvedModel
) -> ResolvedModel | None:
    """A model that cannot be compared must not cost the others any rows."""
    description = _described(each.entry, model)
    try:
        own = present if description == model else ResolvedModel(description)
        _ = own.sample
    except ValueError as error:
        each.reasons.append(Note("no-fit", str(error)))
        return None
    if _explained(own) != _explained(present):
        each.reasons.append(_OTHER_RESPONSE)
        return None
    return own


def _explained(resolved: ResolvedModel) -> object:
    """What the model's predictions can be turned into: for log(y), that is y."""
    response = resolved.design.response
    return response.columns[0] if resolved.design.can_turn_back else response.expression


def _common_yardstick(
    present: ResolvedModel, rivals: list[ResolvedModel], holdout: Holdout
) -> tuple[Yardstick, bool, list[Note]]:
    """The one measure of error, whether predictions must be turned back for it, and why."""
    split, sample = split_of(present, holdout), present.sample
    if any(own.design.response != present.design.response for own in rivals):
        name = present.response["name"]
        text = (
            "The responses are on different scales, so every prediction is turned back into "
            f"{name}. That gives a median, which squared error judges a little harshly."
        )
        y = present.data[name][present.used]
        return Yardstick(split, name, y, None), True, [Note("turned-back", text)]
    if any(own.weight != present.weight for own in rivals):
        text = "The models have different weights, so every row's error counts the same."
        note = Note("unweighted", text)
        return Yardstick(split, sample.response, sample.y, None), False, [note]
    return Yardstick(split, sample.response, sample.y, sample.weights), False, []


def _fit(each: _Contestant, own: ResolvedModel, present: ResolvedModel) -> None:
    """Weights are part of a likelihood, so they may differ. The response may not."""
    if each.entry["method"]["name"] != "ols":
        each.reasons.append(_NO_LIKELIHOOD)
    elif own.design.response != present.design.response:
        each.reasons.append(_OTHER_SCALE)
    else:
        each.fit = remembered_fit(own.sample, own.design.has_intercept)
        if each.fit.is_perfect:
            each.reasons.append(_PERFECT)


def _test(
    each: _Contestant, own: ResolvedModel, yardstick: Yardstick, turn_back: bool, progress: Progress
) -> None:
    method = each.entry["method"]
    if method["name"] == "quantile" and method["quantile"] != 0.5:
        each.reasons.append(_NOT_THE_MIDDLE)
        return
    predictions = held_out_predictions(own, method, yardstick.split, progress)
    if turn_back:
        predictions = own.design.on_original_scale(predictions)
    with np.errstate(over="ignore", invalid="ignore"):
        errors = yardstick.errors(predictions)
        if errors.rmse < _MOST_ERROR:
            each.errors = errors
        else:
            each.reasons.append(_OVERFLOW)


def _standing(each: _Contestant, yardstick: Yardstick, best: FoldErrors | None) -> Standing:
    fit = each.fit
    has_likelihood = fit is not None and not fit.is_perfect
    return {
        "key": each.entry["key"],
        "aic": fit.aic if fit and has_likelihood else math.nan,
        "bic": fit.bic if fit and has_likelihood else math.nan,
        "score": yardstick.score(each.errors, best) if each.errors and best else None,
        "reasons": each.reasons,
    }


def _nested_pairs(contestants: list[_Contestant]) -> list[NestedPair]:
    """Each least-squares model against the largest of those that are special cases of it."""
    fits = [(each.entry["key"], each.fit) for each in contestants if each.fit]
    fits.sort(key=lambda pair: pair[1].rank)
    pairs: list[NestedPair] = []
    for at, (large, outer) in enumerate(fits):
        for small, inner in reversed(fits[:at]):
            try:
                test = nested_test(inner, outer)
            except ValueError:
                continue
            df, df_residual = test.df, test.df_residual
            pairs.append(
                NestedPair(
                    small=small, large=large, f=test.f, p=test.p, df=df, df_residual=df_residual
                )
            )
            break
    return pairs


def _row_notes(left_out: int) -> list[Note]:
    if not left_out:
        return []
    text = f"Keeping to the rows that every model can use leaves out {counted(left_out, 'row')}."
    return [Note("shared-rows", text)]


def _method_notes(contestants: list[_Contestant], nested: list[NestedPair]) -> list[Note]:
    methods, notes = [each.entry["method"] for each in contestants if each.errors], []
    if sum(each.fit is not None for each in contestants) > 1 and not nested:
        text = "There is no F test: no model is a smaller case of another with the same weights."
        notes.append(Note("not-nested", text))
    if nested and any(each.fit and each.entry["method"]["errors"] == "hc3" for each in contestants):
        notes.append(Note("classical-f", "F assumes equal variance: it has no robust form here."))
    if any(method["name"] in ("huber", "quantile") for method in methods):
        text = "Outliers among the tested rows weigh heavily in squared error, for robust fits too."
        notes.append(Note("squared-error", text))
    return notes
