"""Tests of whether a sample is normal. Each returns its statistic and p-value."""

import math

import numpy as np

from ..numerics.arrays import Floats
from ..numerics.products import dot
from .distributions import chi_square_tail, normal_tail
from .normal_scores import normal_scores

# Royston's approximation was fitted up to this many values.
SHAPIRO_WILK_LIMIT = 5000


def shapiro_wilk(values: Floats) -> tuple[float, float]:
    """W, the squared correlation of 6 to 5,000 sorted values with those of an ideal normal sample.

    The constants are Royston's (1992) fits to the coefficients a and to the distribution of W.
    """
    n = len(values)
    scores = normal_scores(n)
    outer = scores[-2:] / math.sqrt(dot(scores, scores)) + [
        _polynomial(n**-0.5, 0, 0.042981, -0.293762, -1.752461, 5.682633, -3.582633),
        _polynomial(n**-0.5, 0, 0.221157, -0.147981, -2.071190, 4.434685, -2.706056),
    ]
    inner = scores[2:-2] * math.sqrt((1 - 2 * outer @ outer) / dot(scores[2:-2], scores[2:-2]))
    a = np.concatenate([-outer[::-1], inner, outer])
    centred = values[np.argsort(values)] - values.mean()  # quicker than np.sort in WebAssembly
    w = float(dot(a, centred) ** 2 / dot(centred, centred))

    misfit = math.log(max(1 - w, 1e-300))
    if n < 12:
        misfit = -math.log(0.459 * n - 2.273 - misfit)
        mean = _polynomial(n, 0.5440, -0.39978, 0.025054, -0.0006714)
        log_deviation = _polynomial(n, 1.3822, -0.77857, 0.062767, -0.0020322)
    else:
        mean = _polynomial(math.log(n), -1.5861, -0.31082, -0.083751, 0.0038915)
        log_deviation = _polynomial(math.log(n), -0.4803, -0.082676, 0.0030302)
    return w, normal_tail((misfit - mean) / math.exp(log_deviation))


def jarque_bera(values: Floats) -> tuple[float, float]:
    """Skewness and excess kurtosis together, which is χ² with 2 degrees in a large sample."""
    n = len(values)
    centred = values - values.mean()
    squares = centred * centred
    variance = squares.mean()
    skewness = dot(squares, centred) / n / variance**1.5
    kurtosis = dot(squares, squares) / n / variance**2 - 3
    statistic = float(n * (skewness**2 / 6 + kurtosis**2 / 24))
    return statistic, chi_square_tail(statistic, 2)


def _polynomial(x: float, *coefficients: float) -> float:
    return sum(coefficient * x**k for k, coefficient in enumerate(coefficients))
