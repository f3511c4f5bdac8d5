"""A widget's own view, run on the sample of a described model."""

import importlib
from typing import Any

from ..sample import Sample
from .description import Description
from .resolved import resolve


def view(model: Description, figure: str, features: list[str], **options: Any) -> object:
    """`figure` names that view, and `features` are the ones that it shows."""
    resolved = resolve(model)
    sample = resolved.sample
    if figure == "diagnostics":
        options["intercept"] = resolved.design.has_intercept
    if features != sample.names:
        sample = _narrowed(sample, features)
    reply = importlib.import_module(f"fitscope.views.{figure}").view(sample, **options)
    if "story" in reply:
        # The studio's verdicts give their own advice, which allows for the method in use.
        reply["story"].pop("remedy", None)
    return reply


def _narrowed(whole: Sample, names: list[str]) -> Sample:
    def build() -> Sample:
        X = whole.X[:, [whole.names.index(name) for name in names]]
        return Sample(
            names, X, whole.response, whole.full_y, whole.complete, None, whole.gaps, whole.weights
        )

    # The scatter plot takes one feature and the zeros panel two, and neither evicts the other.
    return whole.remember(f"{len(names)} features", tuple(names), build)
