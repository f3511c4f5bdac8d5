"""The bootstrap: how far the parameters would move in another sample, with no formula for it.

No other sample can be had, so the data stands in for the population. Draw n of its n rows with
replacement, fit again, and repeat. The middle 95% of those fits is a 95% interval.

A resample that holds row i mᵢ times is a fit with the weights M = diag(m). Let the rows of Q be
orthonormal and span the model, and let e be the data's own residuals. Then the resample's fit lies
a step d from the data's, which solves a small normal equation:

    QMQᵀ·d = QM·e.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from ..methods.least_squares import least_squares
from ..methods.polynomial import best_polynomial
from ..model.data import as_count, as_level
from ..model.fit import Fit
from ..model.notes import Note, counted
from ..model.projection import Projection
from ..model.summary import number, paragraphs, table
from ..numerics.arrays import Floats, Indices
from ..numerics.products import combine, dot, root_mean_square
from ..numerics.weighting import Weights
from .coordinates import coordinates_of, model_to_resample, parameter_steps
from .influence import one_minus_leverage
from .resampling import random_rows
from .standard_errors import errors_of_parameters

Method = Literal["rows", "residuals"]

# QMQᵀ is I on average. With an eigenvalue below this, solving it would lose too many digits.
_LEAST_EIGENVALUE = 1e-5
# With fewer residual degrees of freedom, a 95% interval covers less than about 93% of the time.
_FEW_DEGREES = 30


@dataclass(frozen=True, eq=False, repr=False)
class Bootstrap:
    """Arrays of parameters start with the intercept, if the fit has one."""

    fit: Fit
    draws: Floats
    """A row of parameters for each resample. One that the resample does not determine is NaN."""
    level: float
    method: Method

    @property
    def estimates(self) -> Floats:
        return self.fit.parameters

    @cached_property
    def stderr(self) -> Floats:
        """The standard deviation of each parameter's draws."""
        return np.array([deviation_of(draws) for draws in self._usable])

    @cached_property
    def intervals(self) -> Floats:
        """The percentile interval of each parameter: a row of lower and upper."""
        return np.array([middle_of(draws, self.level) for draws in self._usable]).reshape(-1, 2)

    @property
    def notes(self) -> list[Note]:
        notes, resamples = self.fit.notes, len(self.draws)
        lost = np.isnan(self.draws).sum(axis=0)
        if worst := int(lost[lost < resamples].max(initial=0)):
            text = f"Up to {worst:,} of the {resamples:,} resamples leave a parameter undetermined"
            if self._are_too_many(worst):
                text += ', too many for it to have an interval. Try method="residuals".'
                notes.append(Note("many-degenerate-resamples", text))
            else:
                notes.append(Note("degenerate-resamples", f"{text}, and do not count towards it."))
        if (lost == resamples).any():
            text = "What no resample determines has no standard error or interval."
            notes.append(Note("undetermined-errors", text))
        if resamples < fewest_draws(self.level):
            text = f"An interval at this level needs {fewest_draws(self.level):,} resamples."
            notes.append(Note("few-resamples", text))
        if self.fit.df_residual < _FEW_DEGREES:
            text = f"With only {self.fit.n:,} rows, a bootstrap interval tends to be too narrow."
            notes.append(Note("few-rows", text))
        return notes

    def __repr__(self) -> str:
        rows = [["", "estimate", "std. error", f"{100 * self.level:g}% from", "to"]]
        columns = np.column_stack([self.estimates, self.stderr, self.intervals])
        for label, values in zip(self.fit.parameter_names, columns.tolist(), strict=True):
            rows.append([label, *map(number, values, (6, 3, 4, 4))])
        heading = f"Bootstrap, {counted(len(self.draws), 'resample')} of the {self.method}"
        return paragraphs([heading, *table(rows)], self.notes)

    @property
    def _usable(self) -> Iterator[Floats]:
        """Each parameter's draws. If too many are lost, the rest are no fair sample of them."""
        for draws in self.draws.T:
            lost = np.isnan(draws)
            yield draws[:0] if self._are_too_many(int(lost.sum())) else draws[~lost]

    def _are_too_many(self, lost: int) -> bool:
        return lost > (1 - self.level) * len(self.draws)


def bootstrap(
    fit: Fit,
    resamples: int = 2000,
    seed: int = 0,
    *,
    level: float = 0.95,
    method: Method = "rows",
    progress: Callable[[float], object] | None = None,
) -> Bootstrap:
    """Standard errors and intervals for a least-squares fit, from fits to resamples of its data.

    Resampling "rows" allows for unequal noise. Resampling "residuals" does not, but keeps X as it
    is, so it loses no rare category. `progress` is called with the fraction done.
    """
    model = model_to_resample(fit, "The bootstrap")
    if method not in ("rows", "residuals"):
        raise ValueError(f'method must be "rows" or "residuals", not {method!r}.')
    resamples, seed = as_count(resamples, "resamples", least=1), as_count(seed, "seed")
    level = as_level(level)
    unit = fit.rmse or 1.0
    residuals, steps = fit.weighted_residuals / unit, parameter_steps(model, unit)
    if method == "rows":
        blocks = _by_rows(fit, model, residuals, steps, random_rows(fit.n, resamples, seed))
    else:
        blocks = _by_residuals(fit, model, residuals, steps, random_rows(fit.n, resamples, seed))
    draws, done = np.empty((resamples, len(fit.parameters))), 0
    for block in blocks:
        draws[done : done + len(block)] = block
        done += len(block)
        if progress:
            progress(done / resamples)
    return Bootstrap(fit, draws, level, method)


def refit_rows(Q: Floats, residuals: Floats, counts: Floats) -> Floats:
    """Each resample's step from the data's own fit, given how often it holds each row."""
    rank = len(Q)
    left = np.zeros((len(counts), rank, rank))  # The lower half of QMQᵀ, which is symmetric.
    for j in range(rank):
        left[:, j, : j + 1] = coordinates_of(counts * Q[j], Q[: j + 1])
    right = coordinates_of(counts * residuals, Q)

    # Along its eigenvectors, the equation is solved by dividing. An eigenvalue near 0 means that
    # the resample has lost the rows that pin some direction down, and gives NaN.
    values, vectors = np.linalg.eigh(left)
    values[values < _LEAST_EIGENVALUE] = np.nan
    along = dot(vectors.mT, right[:, None]) / values
    return dot(vectors, along[:, None])


def middle_of(draws: Floats, level: float) -> Floats:
    """The interval that leaves out an equal share of the draws on each side."""
    if len(draws) < fewest_draws(level):
        return np.full(2, np.nan)
    # k draws cut their distribution into k + 1 parts, each as likely as another.
    shares_below = np.arange(1, len(draws) + 1) / (len(draws) + 1)
    ends: Floats = np.interp([(1 - level) / 2, (1 + level) / 2], shares_below, np.sort(draws))
    return ends


def fewest_draws(level: float) -> int:
    """With fewer, not even the least and the greatest of them bound an interval at this level."""
    return round(2 / (1 - level)) - 1


def deviation_of(draws: Floats) -> float:
    """The standard deviation, dividing by n − 1."""
    if len(draws) < 2:
        return math.nan
    offsets = draws - draws[0]
    return root_mean_square(offsets - offsets.mean()) * math.sqrt(len(draws) / (len(draws) - 1))


def times_picked(rows: Indices) -> Floats:
    """How often each resample holds each row."""
    resamples, n = rows.shape
    cells = rows + n * np.arange(resamples)[:, None]
    return np.bincount(cells.ravel(), minlength=rows.size).reshape(rows.shape).astype(float)


def _by_rows(
    fit: Fit, model: Projection, residuals: Floats, steps: Floats, picks: Iterator[Indices]
) -> Iterator[Floats]:
    for rows in picks:
        counts = times_picked(rows)
        moves = refit_rows(model.Q, residuals, counts)
        draws = fit.parameters + combine(moves, steps)
        for k in np.flatnonzero(np.isnan(moves[:, 0])):
            draws[k] = _fitted_afresh(fit, model, counts[k])
        yield draws


def _by_residuals(
    fit: Fit, model: Projection, residuals: Floats, steps: Floats, picks: Iterator[Indices]
) -> Iterator[Floats]:
    """Each response is the fit plus resampled residuals, which are first given the noise's size."""
    one_minus_h = one_minus_leverage(model)
    shows_noise = one_minus_h > 0
    pool = np.zeros(fit.n)
    pool[shows_noise] = residuals[shows_noise] / np.sqrt(one_minus_h[shows_noise])
    pool -= pool.mean()
    # A row of leverage 1 adds a 0 to the pool, whose variance the others make up.
    pool *= math.sqrt(fit.n / np.count_nonzero(shows_noise))
    for rows in picks:
        yield fit.parameters + combine(coordinates_of(pool[rows], model.Q), steps)


def _fitted_afresh(fit: Fit, whole: Projection, counts: Floats) -> Floats:
    """The full solver tells a nearly degenerate resample from one that truly is."""
    data, kept = fit.data, counts > 0
    weights = counts if data.weights is None else counts * data.weights.relative
    data = data._replace(X=data.X[kept], y=data.y[kept], weights=Weights(weights[kept]))
    if fit.degree is None:
        model = least_squares(data.X, data.y, fit.has_intercept, data.precision, data.weights)
    else:
        model = best_polynomial(data, fit.degree, fit.has_intercept)
    undetermined = np.isnan(errors_of_parameters(model, 1.0))
    if fit.degree is None:
        # A column that has stopped varying, and is not 0, cannot be told from the intercept.
        scaling = model.plane.x_scaling
        stopped = scaling.constant & ~whole.plane.x_scaling.constant
        undetermined[0] |= scaling.mean[stopped].any()
    if undetermined.all():
        return np.full(len(fit.parameters), np.nan)
    parameters = np.where(undetermined, np.nan, model.parameters)
    return parameters if fit.has_intercept else parameters[1:]
