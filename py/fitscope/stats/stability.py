"""How often the lasso keeps each column, when it is fitted to other rows.

One fit's choice of columns is partly luck: of two that are alike it keeps either, and some that
are pure noise get in. So fit it to many random halves of the rows, and count. A column that nearly
every half keeps does not owe its place to a few rows. This is the stability selection of
Meinshausen and Bühlmann (2010). As in cross-validation, a half is standardized on its own rows,
and gets its share of λ.
"""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..methods.path import solve
from ..model.data import as_count
from ..model.notes import Note, counted
from ..model.path import NOT_CONVERGED
from ..model.penalized_data import PenalizedData, prepare
from ..model.penalty import Penalty, as_lambdas, as_mix
from ..model.summary import number, paragraphs, table
from ..numerics.arrays import Floats, Indices
from ..numerics.lambda_grid import path_grid

FEWEST_ROWS = 4
_MOST_ROWS_SHOWN, _MOST_LAMBDAS_SHOWN = 20, 5


@dataclass(frozen=True, eq=False, repr=False)
class Stability:
    names: tuple[str, ...]
    lambdas: Floats
    """Descending, on the scale of the whole data."""
    frequencies: Floats
    """A row for each λ: the share of the halves that keep each column."""
    resamples: int
    notes: list[Note]

    def __repr__(self) -> str:
        every = -(-len(self.lambdas) // _MOST_LAMBDAS_SHOWN)
        steadiest = np.argsort(-self.frequencies.sum(axis=0), kind="stable")[:_MOST_ROWS_SHOWN]
        rows = [["λ", *(number(lam, 3) for lam in self.lambdas[::every])]]
        for j in steadiest.tolist():
            rows.append([self.names[j], *(f"{f:.0%}" for f in self.frequencies[::every, j])])
        if len(self.names) > len(steadiest):
            rows.append(["…"] * len(rows[0]))
        heading = f"How often each column is kept, in {counted(self.resamples, 'resample')}"
        return paragraphs([heading, *table(rows)], self.notes)


def stability(
    X: ArrayLike,
    y: ArrayLike,
    resamples: int = 100,
    seed: int = 0,
    *,
    lambdas: ArrayLike | None = None,
    standardize: bool = True,
    l1_ratio: float = 1.0,
    weights: ArrayLike | None = None,
    names: Sequence[str] | None = None,
    progress: Callable[[float], object] | None = None,
) -> Stability:
    """How often the lasso, or an elastic net, keeps each column in random halves of the rows.

    `progress` is called with the fraction done, and may raise to cancel.
    """
    if as_mix(l1_ratio) == 0:
        raise ValueError("Ridge keeps every column, so l1_ratio must be above 0.")
    resamples, seed = as_count(resamples, "resamples", least=1), as_count(seed, "seed")
    whole = prepare(X, y, Penalty(float(l1_ratio), bool(standardize)), names, weights)
    if whole.n < FEWEST_ROWS:
        raise ValueError(f"Halving the rows needs at least {FEWEST_ROWS}, and there are {whole.n}.")
    grid = path_grid(whole.problem) if lambdas is None else np.sort(as_lambdas(lambdas))[::-1]
    kept, converged = times_kept(whole, grid, resamples, seed, progress or (lambda _: None))
    notes = whole.notes if converged else [*whole.notes, NOT_CONVERGED]
    return Stability(whole.data.names, grid, kept / resamples, resamples, notes)


def times_kept(
    whole: PenalizedData,
    lambdas: Floats,
    resamples: int,
    seed: int,
    report: Callable[[float], object],
) -> tuple[Floats, bool]:
    """Follow the path on each half of the rows, and count the coefficients that are not 0."""
    data = whole.data
    kept, converged = np.zeros((len(lambdas), whole.problem.p)), True
    for done, rows in enumerate(random_halves(whole.n, resamples, seed), start=1):
        weights = None if data.weights is None else data.weights.given[rows]
        half = prepare(data.X[rows], data.y[rows], whole.penalty, data.names, weights)
        shares = lambdas * half.n / whole.n  # Half the rows have half the RSS.
        solution = solve(half.problem, lowest=shares.min())
        kept += solution.coefs(shares) != 0
        converged &= solution.converged
        report(done / resamples)
    return kept, converged


def random_halves(n: int, count: int, seed: int) -> Iterator[Indices]:
    """Sets of half the rows, each drawn without replacement by sorting random keys."""
    generator = random.Random(seed)
    for _ in range(count):
        keys = np.frombuffer(generator.randbytes(8 * n), "<u8")
        yield np.argsort(keys)[: n // 2]
