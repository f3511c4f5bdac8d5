"""Sample after sample from a known line, to see whether 95% intervals keep their promise.

Every sample has the same x and fresh noise. Its slope is a weighted sum of its y,

    slope = Σ cᵢyᵢ,    where    cᵢ = (xᵢ − x̄) / Σ(x − x̄)².

So if the noise is normal, with one deviation σ throughout, the slope is normal too, with deviation
σ·√Σc². But a sample has to estimate σ from its own residuals. What follows Student's t, with n − 2
degrees of freedom, is the slope's error in units of that estimate:

    t = (slope − true slope) / standard error.

An interval misses the true slope exactly when t falls in that curve's outer 5%.
"""

import math
from typing import Literal, NamedTuple

import numpy as np

from ..numerics.arrays import Floats
from ..numerics.products import dot
from .inference import Errors
from .resampling import uniform_draws

Shape = Literal["normal", "unequal", "heavy", "cauchy"]

# Half of all normal draws are within this many deviations of 0.
NORMAL_QUARTILE = 0.6744897501960817
# The share of runs whose count falls outside `usual_counts`, at most.
_UNUSUAL = 0.01


class Lines(NamedTuple):
    """A line for each sample."""

    heights: Floats
    """At the mean of x."""
    slopes: Floats
    errors: Floats
    """The slopes' standard errors."""


def fit_each(x: Floats, samples: Floats, errors: Errors) -> Lines:
    """Least squares and the slope's standard error, for every sample at once. Each is a row."""
    n, dx = len(x), x - x.mean()
    c = dx / dot(dx, dx)
    heights, slopes = samples.mean(axis=1), dot(samples, c)
    residuals = samples - heights[:, None] - slopes[:, None] * dx
    if errors == "classical":
        # The residuals are pooled into one estimate of σ², which stands for every point.
        variances = dot(residuals, residuals) / (n - 2) * dot(c, c)
    else:
        # HC3: each point speaks for its own noise, by its residual from the others' line.
        leverage = 1 / n + dx * c
        variances = dot(residuals**2, (c / (1 - leverage)) ** 2)
    return Lines(heights, slopes, np.sqrt(variances))


def noise_of(shape: Shape, x: Floats, u: Floats, v: Floats) -> Floats:
    """Noise of size 1, from two uniform draws for each point."""
    # Each is one coordinate of a point at a random angle, whose distance from 0 sets the tails.
    if shape == "heavy":  # Student's t with 3 degrees of freedom, scaled to deviation 1.
        radius = np.sqrt(u ** (-2 / 3) - 1)
    elif shape == "cauchy":  # It has no deviation, so it is given the normal's quartiles.
        radius = NORMAL_QUARTILE * np.sqrt(1 / (u * u) - 1)
    else:
        radius = np.sqrt(-2 * np.log(u))
    noise: Floats = radius * np.cos(2 * np.pi * v) * noise_sizes(shape, x, x)
    return noise


def noise_sizes(shape: Shape, x: Floats, at: Floats) -> Floats:
    """Unequal noise grows as x², and has a mean variance of 1 over the points x."""
    if shape != "unequal":
        return np.ones(len(at))
    return at**2 / math.sqrt(np.mean(x**4))


def lines_through_noise(
    x: Floats, shape: Shape, errors: Errors, count: int, seed: int
) -> tuple[Lines, Floats]:
    """The fits to samples of pure noise, and the last such sample.

    Least squares is linear in y, so adding a true line to the noise just adds it to each fit.
    """
    blocks = []
    for draws in uniform_draws(2 * len(x), count, seed):
        noise = noise_of(shape, x, draws[:, : len(x)], draws[:, len(x) :])
        blocks.append(fit_each(x, noise, errors))
    return Lines(*map(np.concatenate, zip(*blocks, strict=True))), noise[-1].copy()


def slope_spread(shape: Shape, x: Floats) -> float:
    """The deviation of the slopes under noise of size 1, or their quartile if they have none."""
    dx = x - x.mean()
    c = dx / dot(dx, dx)
    if shape == "cauchy":
        return NORMAL_QUARTILE * float(np.abs(c).sum())
    return math.hypot(*(c * noise_sizes(shape, x, x)))


def usual_counts(trials: int, chance: float) -> tuple[int, int]:
    """The fewest and the most times that an event of this chance happens, in 99 runs of 100."""
    k = np.arange(trials)
    log_ratios = np.log((trials - k) / (k + 1) * chance / (1 - chance))
    log_chances = trials * math.log1p(-chance) + np.concatenate([[0], np.cumsum(log_ratios)])
    low, high = np.searchsorted(np.cumsum(np.exp(log_chances)), [_UNUSUAL / 2, 1 - _UNUSUAL / 2])
    return int(low), int(high)


def t_density(t: Floats, df: int) -> Floats:
    log_peak = math.lgamma((df + 1) / 2) - math.lgamma(df / 2) - math.log(df * math.pi) / 2
    return np.exp(log_peak - (df + 1) / 2 * np.log1p(t * t / df))
