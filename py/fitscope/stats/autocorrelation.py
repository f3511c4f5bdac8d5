"""The Durbin–Watson test, with a p-value for this very design and order of rows."""

import numpy as np

from ..numerics.arrays import Floats, blocks
from ..numerics.products import dot, gram
from .distributions import beta_below

# The classic test looks only for neighbours that are alike, which is the common fault and the one
# that makes standard errors too small. A tenth of the false alarms is kept for alternating signs.
_SHARE_FOR_ALIKE = 0.9
# With this many rows per column, the off-diagonal of QAQᵀ is under 1% of the variance of d. It is
# left out where it would also take more than this many multiplications.
_TALL, _COSTLY = 10, 1e6


def durbin_watson(residuals: Floats, Q: Floats) -> tuple[float, float]:
    """d = Σ(eᵢ − eᵢ₋₁)² / Σeᵢ² and its p-value, for a model with orthonormal rows Q.

    Fitting itself correlates residuals, most of all when the rows are sorted by a predictor. So d
    is compared with the beta distribution on [0, 4] that has its exact mean and variance.
    """
    steps = np.diff(residuals)
    d = float(dot(steps, steps) / dot(residuals, residuals))
    mean, variance = _moments(Q)
    concentration = mean * (4 - mean) / variance - 1
    a, b = concentration * mean / 4, concentration * (1 - mean / 4)
    if d == 0:
        return d, 0.0
    alike, alternating = beta_below(a, b, (4 - d) / d), beta_below(b, a, d / (4 - d))
    return d, min(alike / _SHARE_FOR_ALIKE, alternating / (1 - _SHARE_FOR_ALIKE))


def _moments(Q: Floats) -> tuple[float, float]:
    """From the traces of MA and (MA)², where M = I − QᵀQ and eᵀAe is the numerator of d."""
    rank, n = Q.shape
    diagonal_suffices = n >= _TALL * rank and n * rank * rank > _COSTLY
    QAQ = np.zeros(rank if diagonal_suffices else (rank, rank))
    lagged = 0.0
    for run in blocks(n - 1, rank):
        steps = np.diff(Q[:, run.start : run.stop + 2])
        own = steps[:, : run.stop - run.start]
        QAQ += dot(own, own) if diagonal_suffices else gram(own)
        lagged += float(dot(steps[:, 1:], steps[:, :-1]).sum())
    trace = float(QAQ.sum() if diagonal_suffices else QAQ.trace())
    first = 2 * (n - 1) - trace
    second = 6 * n - 8 - 4 * (trace - lagged) + float((QAQ * QAQ).sum())
    df = n - rank
    return first / df, 2 * (second - first * first / df) / (df * (df + 2))
