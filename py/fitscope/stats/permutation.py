"""The permutation test: how often chance alone fits as well as the data does.

If y has nothing to do with X, then every way of pairing their rows was as likely as the one that
came. So shuffle y, fit again, and repeat. The p-value is the share of the pairings, counting the
real one, that explain at least as much of y as the real one does.

To test some columns and allow for the others, fit the others alone, and shuffle the residuals of
that fit (Freedman and Lane's method). With only an intercept left, that is shuffling y.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ..model.data import as_count
from ..model.fit import SOLVER_ERROR, Fit
from ..model.notes import Note, counted
from ..model.summary import number, paragraphs
from ..numerics.arrays import Bools, Floats, Indices
from ..numerics.products import combine, dot, root_mean_square
from .coordinates import coordinates_of, model_to_resample, parameter_steps
from .resampling import all_orders, random_orders

# More rows than this have more orders than any memory holds draws.
_MOST_ROWS_TO_LIST = 15
# Sums of squares are of residuals of length 1, so this much of one is rounding.
_ROUNDING = 1e-12


@dataclass(frozen=True, eq=False, repr=False)
class PermutationTest:
    fit: Fit
    columns: tuple[str, ...]
    """The names of the coefficients that are tested for being 0."""
    f: float
    """The data's own F statistic for them."""
    f_draws: Floats
    """That of each shuffle."""
    draws: Floats
    """A row of parameters for each shuffle. It starts with the intercept, if the fit has one."""
    as_extreme: Bools
    """Which shuffles have an F as large as the data's, allowing for rounding."""
    exhaustive: bool
    """The shuffles are all the orders of the rows, so the p-value owes nothing to the seed."""

    @property
    def p(self) -> float:
        """The data's own order is one of those that chance could give, so this is never 0."""
        own = 0 if self.exhaustive else 1
        return (int(self.as_extreme.sum()) + own) / (len(self.draws) + own)

    @property
    def notes(self) -> list[Note]:
        if self.fit.has_intercept:
            return []
        text = (
            "A shuffle keeps the mean of y, so the test gives the fit no credit for explaining it."
        )
        return [Note("shuffle-keeps-mean", text)]

    def __repr__(self) -> str:
        is_all = len(self.columns) == len(self.fit.names) > 1
        tested = "all the coefficients" if is_all else ", ".join(self.columns)
        count = len(self.draws)
        among = f"all {count:,} orders" if self.exhaustive else counted(count, "shuffle")
        found = f"F {number(self.f, 4)}, reached by {int(self.as_extreme.sum()):,} of {among}"
        lines = [f"Permutation test of {tested}", f"{found}, p {number(self.p, 3)}"]
        return paragraphs(lines, self.notes)


def permutation_test(
    fit: Fit,
    resamples: int = 9999,
    seed: int = 0,
    *,
    columns: str | Sequence[str] | None = None,
    progress: Callable[[float], object] | None = None,
) -> PermutationTest:
    """Test whether a least-squares fit's coefficients are all 0, or those named in `columns`.

    If the rows have no more than `resamples` orders, each is tried once. `progress` is called with
    the fraction done.
    """
    model = model_to_resample(fit, "A permutation test")
    resamples, seed = as_count(resamples, "resamples", least=1), as_count(seed, "seed")
    if fit.y_spread == 0:
        raise ValueError("The response is constant, so shuffling it changes nothing.")
    names = fit.names if columns is None else _known_names(fit, columns)
    steps = parameter_steps(model, fit.y_spread)
    tested = _tested_directions(fit, steps, names)

    # Taking the tested part out of the fit leaves the fit of the other columns alone.
    coordinates = dot(model.Q, model.explained() / fit.y_spread)
    gain = combine(dot(tested, coordinates), tested)
    residuals = fit.weighted_residuals / fit.y_spread + combine(gain, model.Q)
    if root_mean_square(residuals) <= SOLVER_ERROR:
        raise ValueError("The other columns fit y exactly, so nothing is left to shuffle.")
    length = math.sqrt(dot(residuals, residuals))
    residuals /= length

    count = count_of_shuffles(fit.n, resamples)
    moves, done = np.empty((count, model.rank)), 0
    for orders in shuffles(fit.n, resamples, seed):
        moves[done : done + len(orders)] = coordinates_of(residuals[orders], model.Q)
        done += len(orders)
        if progress:
            progress(done / count)

    shares = explained_share(moves, tested)
    (own,) = explained_share(coordinates_of(residuals[None], model.Q), tested)
    as_extreme = np.sqrt(shares) >= math.sqrt(own) - max(model.precision, _ROUNDING)
    degrees = fit.df_residual / len(tested)
    with np.errstate(divide="ignore"):
        f_draws = degrees * shares / (1 - shares)
    rss = fit.n * (fit.rmse / fit.y_spread) ** 2
    f = math.inf if fit.is_perfect else degrees * dot(gain, gain) / rss
    draws = fit.parameters + combine(length * moves - gain, steps)
    exhaustive = _lists_every_order(fit.n, resamples)
    return PermutationTest(fit, names, float(f), f_draws, draws, as_extreme, exhaustive)


def explained_share(fits: Floats, tested: Floats) -> Floats:
    """Of what the other columns leave in each shuffle, the share that the tested ones explain."""
    # A shuffled response y has length 1. Its fit is Qy, in orthonormal coordinates, so sums of
    # squares add up as Pythagoras says. With only an intercept besides, this share is R².
    along = coordinates_of(fits, tested)
    explained = dot(along, along)
    unexplained = np.maximum(1 - dot(fits, fits), 0.0)
    shares: Floats = explained / np.maximum(explained + unexplained, _ROUNDING)
    return shares


def shuffles(n: int, resamples: int, seed: int) -> Iterator[Indices]:
    """The orders of the rows that the test tries, in blocks."""
    return all_orders(n) if _lists_every_order(n, resamples) else random_orders(n, resamples, seed)


def count_of_shuffles(n: int, resamples: int) -> int:
    return math.factorial(n) if _lists_every_order(n, resamples) else resamples


def _lists_every_order(n: int, resamples: int) -> bool:
    return n <= _MOST_ROWS_TO_LIST and math.factorial(n) <= resamples


def _known_names(fit: Fit, columns: str | Sequence[str]) -> tuple[str, ...]:
    is_one = isinstance(columns, str) or not np.iterable(columns)
    names = (str(columns),) if is_one else tuple(dict.fromkeys(columns))
    if not names:
        raise ValueError("columns must name at least one coefficient.")
    for name in names:
        if name not in fit.names:
            known = ", ".join(fit.names[:12]) + (", …" if len(fit.names) > 12 else "")
            raise ValueError(f"The fit has no coefficient named {name!r}. It has {known}.")
    return names


def _tested_directions(fit: Fit, steps: Floats, names: tuple[str, ...]) -> Floats:
    """Orthonormal rows that span the coordinates which are 0 if the named coefficients are."""
    slopes = fit.rank - fit.has_intercept
    if slopes == 0:
        raise ValueError("No predictor varies, so there is no slope to test.")
    if len(names) == len(fit.names):
        return np.eye(slopes, fit.rank)
    named = steps[:, [fit.names.index(name) + fit.has_intercept for name in names]]
    for name, column in zip(names, named.T, strict=True):
        if np.isnan(column).any():
            raise ValueError(
                f"{name} cannot be tested by itself: it is constant, or follows from other columns."
            )
    directions: Floats = np.linalg.qr(named / np.abs(named).max(axis=0)).Q.T
    return directions
