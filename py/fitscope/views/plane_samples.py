"""The samples behind the plane figure: the data, and others with the same x and fresh noise."""

import math
import random

import numpy as np

from ..methods.least_squares import ols
from ..methods.ridge import ridge_coefs
from ..model.fit import Fit
from ..numerics.arrays import Floats
from ..numerics.centring import centre_rows, is_constant, standardize
from ..numerics.products import combine, dot
from ..numerics.svd import SVD
from ..stats.resampling import normal_draws, simulated_responses
from .magnitude import require_squares
from .sample import Sample

SAMPLES = 20
SEED = 3
# A plane passes through any three points, which leaves nothing to say about the noise.
FEWEST_ROWS = 4


def checked_fit(sample: Sample) -> Fit:
    """Least squares on the data as it is, if that has a plane to draw."""
    if len(sample.names) != 2:
        raise ValueError(
            f"A plane needs two predictors, but {sample.names[0]} is the only one. Give three "
            "columns of numbers, or name two in the x attribute, with a comma between."
        )
    sample.require(rows=FEWEST_ROWS, most_features=2)
    require_squares(sample)
    for name, column in zip(sample.names, sample.X.T, strict=True):
        if is_constant(column):
            raise ValueError(
                f"{name} is the same in every row, so the plane could have any slope along it. "
                "Choose another predictor."
            )
    fit = ols(sample.X, sample.y)
    if fit.rank < 3:
        raise ValueError(
            f"{' and '.join(sample.names)} are collinear: from above, the points lie on one line, "
            "and every plane that turns about it fits equally well. Choose another predictor."
        )
    return fit


def with_correlation(X: Floats, correlation: float) -> Floats:
    """X with its second column remixed to this correlation. Its mean and its deviation stay."""
    (first, second), scaling = standardize(X)
    unrelated = second - first * np.mean(first * second)
    mixed = correlation * first + math.sqrt(1 - correlation**2) * unrelated / unrelated.std()
    return np.column_stack([X[:, 0], scaling.mean[1] + scaling.scale[1] * mixed])


def _made_up_responses(sample: Sample) -> Floats:
    """The data's own, and then others about its true plane."""
    truth = sample.truth
    means = truth["intercept"] + sample.X @ truth["coef"]
    return np.array([sample.y, *simulated_responses(means, truth["noise"], SAMPLES - 1, SEED)])


class Samples:
    """SAMPLES responses on one X, each reduced to what ridge needs of it, so that λ costs nothing.

    Made-up data has them all as `responses`, drawn about its true plane. Other data has only its
    own, and the rest are simulated about its least-squares plane.
    """

    def __init__(self, sample: Sample, fit: Fit, correlation: float | None) -> None:
        self.X, n = sample.X, sample.n
        self.truth = sample.truth if "coef" in sample.truth else None
        if self.truth:
            if correlation is not None:
                self.X = with_correlation(sample.X, correlation)
            self.noise = self.truth["noise"]
            # Every correlation has the same noise, so that only its own effect shows.
            as_given = sample.remember("plane responses", None, lambda: _made_up_responses(sample))
            self.responses = as_given + (self.X - sample.X) @ self.truth["coef"]
        else:
            self.noise = 0.0 if fit.is_perfect else math.sqrt(fit.rss / fit.df_residual)
            self.responses = sample.y[None]

        Z, self.scaling = standardize(self.X)
        self.correlation = float(np.clip(dot(Z[0], Z[1]) / n, -1, 1))
        V, s, Ut = np.linalg.svd(Z, full_matrices=False)
        centred, levels, _ = centre_rows(self.responses)
        if is_constant(sample.y):
            centred[0] = 0.0
        Uty = dot(centred[:, None], Ut)
        residuals = centred - combine(Uty, Ut)
        self.least_rss = dot(residuals, residuals) * (self.noise > 0)
        self.total_squares = dot(centred, centred)

        if not self.truth:
            # Noise reaches a plane only through the mean and Uᵀy, so no rows need be drawn.
            draws = self.noise * normal_draws(random.Random(SEED), 3 * SAMPLES).reshape(SAMPLES, 3)
            draws[0] = 0.0
            levels, Uty = levels + draws[:, 0] / math.sqrt(n), Uty + draws[:, 1:]
        self.levels = levels
        """Each sample's mean, which is its plane's height at the means of X."""
        self.svd = SVD(s, V.T, Uty)
        """Of the standardized columns, with a row of Uᵀy for each sample."""

    def slopes(self, lam: float) -> Floats:
        """Ridge's, in the data's own units: a row for each sample."""
        slopes: Floats = ridge_coefs(self.svd, np.array([lam])) / self.scaling.scale
        return slopes

    def rss(self, lam: float) -> Floats:
        """For each of `responses`: the least RSS, and the squares of what ridge gives up."""
        s, _, Uty = self.svd
        given_up = Uty[: len(self.responses)] * (lam / (s**2 + lam))
        rss: Floats = self.least_rss + dot(given_up, given_up)
        return rss
