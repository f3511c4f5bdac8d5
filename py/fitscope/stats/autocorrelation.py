"""The Durbin–Watson test, with a p-value for this very design and order of rows."""

import random

import numpy as np

from ..numerics.arrays import Floats, blocks, runs
from ..numerics.products import combine, dot, gram
from .distributions import beta_below
from .resampling import normal_draws

# The classic test looks only for neighbours that are alike, which is the common fault and the one
# that makes standard errors too small. A tenth of the false alarms is kept for alternating signs.
_SHARE_FOR_ALIKE = 0.9
# With this many rows per column, the off-diagonal of QAQᵀ is under 1% of the variance of d. It is
# left out where it would also take more than this many multiplications.
_TALL, _COSTLY = 10, 1e6
# With fewer rows, down to four per column, that of very many columns is estimated by probes.
_PROBES, _VERY_MANY = 32, 512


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
    probes_suffice = n >= 4 * rank and rank >= _VERY_MANY
    is_whole = not (diagonal_suffices or probes_suffice)
    QAQ = np.zeros((rank, rank) if is_whole else rank)
    lagged = 0.0
    for run in blocks(n - 1, rank):
        steps = np.diff(Q[:, run.start : run.stop + 2])
        own = steps[:, : run.stop - run.start]
        QAQ += gram(own) if is_whole else dot(own, own)
        lagged += float(dot(steps[:, 1:], steps[:, :-1]).sum())
    trace = float(QAQ.trace() if is_whole else QAQ.sum())
    first = 2 * (n - 1) - trace
    second = 6 * n - 8 - 4 * (trace - lagged) + float((QAQ * QAQ).sum())
    if probes_suffice and not diagonal_suffices:
        second += _probed_off_diagonal(Q, QAQ)
    df = n - rank
    return first / df, 2 * (second - first * first / df) / (df * (df + 2))


def _probed_off_diagonal(Q: Floats, diagonal: Floats) -> float:
    """The sum of squares of B = QAQᵀ less its diagonal: the mean of ‖Bv‖² for random signs v."""
    rank, n = Q.shape
    signs = np.sign(normal_draws(random.Random(0), _PROBES * rank)).reshape(_PROBES, rank)
    products = -(signs * diagonal).T
    for run in runs(n - 1, 512):
        steps = np.diff(Q[:, run.start : run.stop + 1])
        products += dot(steps[:, None], combine(signs, steps))
    return float((products * products).sum()) / _PROBES
