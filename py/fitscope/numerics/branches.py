"""Branch and bound for best subsets, on many branches at once.

A branch is a model in which some columns are still open: they may yet be dropped. With w their
coefficients and V their block of (XᵀX)⁻¹, dropping a set D raises the RSS by w_Dᵀ·V_DD⁻¹·w_D.
For one column that is wⱼ²/Vⱼⱼ, and the smaller model's w and V follow by elimination.
"""

from typing import NamedTuple

import numpy as np

from .arrays import Bools, Floats, Indices, runs
from .triangle import Selection, Triangle

_BATCH_CELLS = 1 << 16
# Once elimination has cancelled all but this share of a Vⱼⱼ, the branch is fitted afresh.
_MOST_CANCELLATION = 1e-5
# A subset is no better unless its RSS is lower by this share, and this amount.
_RELATIVE, _ABSOLUTE = 1e-11, 1e-26


class Branches(NamedTuple):
    """Each array has an entry per branch. All have the same number of open columns."""

    members: Bools
    sizes: Indices
    rss: Floats
    open: Indices
    w: Floats
    V: Floats
    floors: Floats
    """The least Vⱼⱼ that still has enough digits."""

    @staticmethod
    def roots(triangle: Triangle) -> "Branches":
        columns = np.array(triangle.bases(), dtype=np.intp)
        count, m = columns.shape
        members = np.zeros((count, len(triangle.Z)), dtype=bool)
        members[np.arange(count)[:, None], columns] = True
        rss, w, V, floors = (np.empty((count, *shape)) for shape in [(), (m,), (m, m), (m,)])
        roots = Branches(members, np.full(count, m), rss, columns, w, V, floors)
        for branch in range(count):
            roots._refit(branch, triangle)
        return roots

    def where(self, which: Bools | slice) -> "Branches":
        return Branches._make(part[which] for part in self)

    def bounds(self) -> Floats:
        """The least RSS that each branch could have after dropping 1, 2, … of its open columns.

        A set costs at least as much as its dearest member. It also costs at least the sum of its
        members' own costs, each divided by its overlap: the sum of its correlations in V with
        the columns that could make up for it (by Gershgorin's argument).
        """
        units = np.copysign(1 / np.sqrt(self._diagonal), self.w)
        costs = (self.w * units) ** 2
        correlations = np.einsum("bij,bi,bj->bij", self.V, units, units)
        overlaps = np.einsum("bij->bi", np.maximum(correlations, 0, out=correlations))
        totals = np.cumsum(np.sort(costs / overlaps, axis=1), axis=1)
        bounds: Floats = self.rss[:, None] + np.maximum(np.sort(costs, axis=1), totals)
        return bounds

    def keep_or_drop(self, triangle: Triangle) -> list["Branches"]:
        """Decide on the column that matters most, both ways. It uses up these branches' arrays."""
        if not self.w.size:
            return []
        each, j = np.arange(len(self.w)), (self.w**2 / self._diagonal).argmax(axis=1)
        column, coef, pivot = self.open[each, j], self.w[each, j], self.V[each, j, j]

        # Close column j, by moving the last open column into its place.
        v = self.V[each, j]
        for part in self.open, self.w, self.floors, v, self.V:
            part[each, j] = part[:, -1]
        self.V[each, :, j] = self.V[:, :, -1]
        closed = self.open[:, :-1], self.w[:, :-1], self.V[:, :-1, :-1], self.floors[:, :-1]
        parts = self.members, self.sizes, self.rss, *closed
        both = Branches._make(np.concatenate([part, part]) for part in parts)

        dropped, v = both.where(slice(len(each))), v[:, :-1]
        dropped.members[each, column] = False
        dropped.sizes[:] -= 1
        dropped.rss[:] += coef**2 / pivot
        dropped.w[:] -= v * (coef / pivot)[:, None]
        dropped.V[:] -= np.einsum("bi,bj->bij", v, v / pivot[:, None])
        for branch in np.flatnonzero((dropped._diagonal < dropped.floors).any(axis=1)).tolist():
            dropped._refit(branch, triangle)
        return [
            both.where(run) for run in runs(2 * len(each), _BATCH_CELLS // (v.shape[1] + 1) ** 2)
        ]

    @property
    def _diagonal(self) -> Floats:
        return self.V.diagonal(axis1=1, axis2=2)

    def _refit(self, branch: int, triangle: Triangle) -> None:
        columns = self.members[branch].nonzero()[0]
        coef, inverse, self.rss[branch] = triangle.fit(tuple(columns.tolist()))
        places = np.searchsorted(columns, self.open[branch])
        self.w[branch], self.V[branch] = coef[places], inverse[places] @ inverse[places].T
        self.floors[branch] = _MOST_CANCELLATION * self.V[branch].diagonal()


class Records:
    """The best subset of each size so far."""

    def __init__(self, first: list[Selection], triangle: Triangle) -> None:
        self.columns = [selection.columns for selection in first]
        self._to_beat = np.full(triangle.rank + 1, -np.inf)  # Larger sizes are not wanted.
        self._to_beat[: len(first)] = [_clearly_below(selection.rss) for selection in first]

    def update(self, branches: Branches) -> None:
        for branch in (branches.rss < self._to_beat[branches.sizes]).nonzero()[0].tolist():
            size, rss = branches.sizes[branch], branches.rss[branch]
            if rss < self._to_beat[size]:
                self.columns[size] = tuple(branches.members[branch].nonzero()[0].tolist())
                self._to_beat[size] = _clearly_below(rss)

    def may_fall_to(self, branches: Branches) -> Bools:
        """Which branches may hold a subset that beats the record for its size."""
        sizes = branches.sizes[:, None] - np.arange(1, branches.w.shape[1] + 1)
        return np.asarray((branches.bounds() < self._to_beat[sizes]).any(axis=1))


def _clearly_below(rss: float) -> float:
    return rss * (1 - _RELATIVE) - _ABSOLUTE
