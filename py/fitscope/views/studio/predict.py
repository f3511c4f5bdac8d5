"""The chosen fit's prediction for values that the user has typed."""

from typing import Any

import numpy as np

from ...model.notes import listed
from ...stats.inference import inference
from ..sample import Sample
from .fitting import chosen_fit
from .terms import Term


def view(
    sample: Sample,
    method: str,
    penalty: str | float,
    log: bool,
    terms: list[dict[str, Any]],
    typed: list[float | None],
) -> dict[str, Any]:
    """A value that is None is the column's typical one. With `log`, results are turned back."""
    row, outside = [], []
    for term, given in zip((Term(**each) for each in terms), typed, strict=True):
        unknown = given is None or (term.levels and given not in term.levels)
        value = np.array([term.typical if unknown else given], np.float64)
        if term.log and value[0] <= 0:
            raise ValueError(f"{term.name} must be above 0, because the model takes its logarithm.")
        row += [term.evaluate(feature, value)[0] for feature in term.features]
        outside += [term.name] * (not term.low <= value[0] <= term.high)
    if not np.isfinite(row).all():
        raise ValueError(f"The value of {listed(outside)} is too large to predict from.")

    fit, lam = chosen_fit(sample, method, penalty)
    with np.errstate(over="ignore", invalid="ignore"):
        found = {"value": fit.predict([row])}
        if lam is None:
            tests = inference(fit)
            found["mean"] = np.concatenate(tests.confidence_interval([row]))
            found["single"] = np.concatenate(tests.prediction_interval([row]))
        reply = {name: (np.exp(v) if log else v).tolist() for name, v in found.items()}
    return reply | {"value": reply["value"][0], "outside": listed(outside) if outside else None}
