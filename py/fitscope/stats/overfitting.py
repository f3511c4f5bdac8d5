"""Verdicts on a degree or a penalty, which claim nothing within the errors' own uncertainty."""

from typing import Literal

import numpy as np

from ..numerics.arrays import Floats
from .distributions import f_tail

Verdict = Literal[
    "best",
    "close",
    "unclear",
    "underfits",
    "overfits",
    "too-strong",
    "too-weak",
    "tames",
    "no-gain",
]

# An error within this factor of another is as good, however surely the two differ.
CLOSE = 1.25
# λ has many values that do well, so it is called wrong only past this factor.
_FAR = 2.0
_STANDARD_ERRORS = 2.0
_SIGNIFICANT = 0.01


def least(errors: Floats) -> int | None:
    """Where the least error first occurs, if any is defined."""
    defined = np.where(np.isfinite(errors), errors, np.inf)
    return int(defined.argmin()) if defined.min() < np.inf else None


def clearly_worse_above(mse: Floats, se: Floats) -> float:
    """An error is clearly worse once it is beyond the uncertainty of another, and not close."""
    uncertain = np.fmin.reduce(mse + _STANDARD_ERRORS * se)
    return float(np.fmax(CLOSE * np.fmin.reduce(mse), uncertain))


def degree_verdict(degree: int, mse: Floats, se: Floats, train: Floats, n: int) -> Verdict | None:
    """`mse` is each degree's error on unseen points, and `se` its standard error, or 0 if exact."""
    best = least(mse)
    if best is None or np.isnan(mse[degree]):
        return None
    if degree == best:
        return "best"
    if mse[degree] <= CLOSE * mse[best]:
        return "close"
    if mse[degree] <= clearly_worse_above(mse, se):
        return "unclear"
    fault: Verdict = "underfits" if degree < best else "overfits"
    if se[best] == 0:
        return fault
    # One outlying x can spoil a held-out error, so the terms between the two must bear it out.
    are_real = _are_real(min(degree, best), max(degree, best), train, n)
    return fault if are_real == (fault == "underfits") else "unclear"


def _are_real(lower: int, higher: int, train: Floats, n: int) -> bool:
    """The F test: whether the terms between two degrees explain more than noise would."""
    added, left = higher - lower, n - higher - 1
    if left < 1 or not 0 < train[higher] <= train[lower] < np.inf:
        return False
    f = float(train[lower] / train[higher] - 1) * left / added
    return f_tail(f, added, left) < _SIGNIFICANT


def penalty_verdict(
    at: int, mse: Floats, se: Floats, train: float, unpenalized: float
) -> Verdict | None:
    """On the λ at place `at` among some that ascend. `unpenalized` is the error with no λ."""
    best = least(mse)
    if best is None or np.isnan(mse[at]):
        return None
    limit = max(_FAR * mse[best], clearly_worse_above(mse, se))
    if at < best and mse[at] > limit:
        return "too-weak"
    # One outlying x can spoil a held-out error, but a flattened curve misses its own points too.
    if at > best and mse[at] > limit and train > mse[best]:
        return "too-strong"
    if np.isnan(unpenalized):
        return None
    return "tames" if unpenalized > clearly_worse_above(mse[[at]], se[[at]]) else "no-gain"
