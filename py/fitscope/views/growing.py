"""The lasso's or the elastic net's path as it grows from the top, while the rest is computed."""

import math
import time
from collections.abc import Callable, Iterator
from typing import TypedDict

import numpy as np

from ..methods.path import path_of
from ..model.data import Data
from ..model.path import Path
from ..model.penalized_data import prepare
from ..model.penalty import Penalty, as_penalty
from ..numerics.arrays import Floats
from ..numerics.blocked import MANY_COLUMNS
from ..numerics.centring import standardize
from ..numerics.products import combine, dot
from .entries import MOST_NAMED, order_of_entry
from .progress import Progress, Report
from .remembered import awaits_gram, is_slow, remembered_data, remembered_path
from .replies import Rows
from .sample import Sample
from .stops import FAINTEST_KNOT, stops

# The λ that are drawn, as shares of the first knot's.
_SHARES = np.geomspace(1, FAINTEST_KNOT, 61)
# A picture is handed over this often at most, and making them takes at most this share of the time.
PAUSE_SECONDS, _SHARE_OF_TIME = 0.4, 0.05
# The path does not wait for a Gram matrix of more multiplications than this.
SLOW_GRAM = 5e8
# It then starts on a few columns, in this many rounds, each with so many more.
# The rounds are small because, in a spectrum, the likeliest columns all come from one peak.
_ROUNDS, _COLUMNS_PER_ROUND = 12, 10
# The elastic net grows by so many λ at a time, down to this share of the first.
_NET_LAMBDAS_AT_ONCE, _NET_DEPTH = 4, 1e-3


class GrowingPath(TypedDict):
    """The solution at each of `lambdas`, which descend from the empty model's."""

    lambdas: Floats
    floor: float  # the last of `lambdas` once there are no more to come
    features: list[int]  # those that have entered, the first to do so first
    coef: Rows  # for each of those, in the units that the penalty sees
    standardize: bool
    mix: float


def is_worth_growing(sample: Sample, mix: float) -> bool:
    """With few columns, the path is there at once when the one pass over the rows is done."""
    return mix > 0 and len(sample.names) >= MANY_COLUMNS and is_slow(sample)


def grow_path(sample: Sample, mix: float, standardize: bool, progress: Progress) -> None:
    """Make `remembered_path`, and hand over what there is of it on the way."""
    if progress is None:
        return
    growth, (n, p) = _Growth(progress), sample.X.shape
    if awaits_gram(sample) and n * p * p / 2 > SLOW_GRAM:
        penalty = as_penalty("elastic_net", mix, standardize)
        for picture in _from_likely_columns(remembered_data(sample), penalty):
            growth.show(picture)
    path = remembered_path(sample, mix, standardize, growth.offer)
    if not path.lambda_max:
        return
    if mix == 1:
        growth.show(_picture(path, path.lambda_max * _SHARES))
    else:
        _grow_net(path, growth)


class _Growth:
    def __init__(self, report: Report) -> None:
        self._report, self._lowest, self._due = report, math.inf, 0.0

    def offer(self, so_far: Callable[[], Path]) -> None:
        """Show the lasso's path down to its latest knot, if it is time to."""
        start = time.monotonic()
        if start < self._due:
            return
        path = so_far()
        lambdas = path.lambda_max * _SHARES
        if path.lambda_max and lambdas[1] >= path.lambdas[-1]:
            self.show(_picture(path, lambdas[lambdas >= path.lambdas[-1]]))
        self._due = start + max(PAUSE_SECONDS, (time.monotonic() - start) / _SHARE_OF_TIME)

    def show(self, picture: GrowingPath) -> None:
        """A path that has started again, on all the columns, waits until it has come further."""
        top, lowest = picture["lambdas"][[0, -1]].tolist()
        if lowest < self._lowest and picture["features"]:
            self._lowest = lowest
            self._report(min(math.log(lowest / top, FAINTEST_KNOT), 1.0), picture)


def _picture(path: Path, lambdas: Floats) -> GrowingPath:
    coefs = path.over(lambdas).coefs * path.penalty_scales
    # The first knots settle who came first, so that each curve keeps its colour when all is done.
    knots = [knot for knot in path.knots[: 2 * MOST_NAMED].tolist() if knot >= lambdas[-1]]
    features = order_of_entry(path.over([*lambdas, *knots]))
    return {
        "lambdas": lambdas,
        "floor": lambdas.item(0) * FAINTEST_KNOT,
        "features": features,
        "coef": coefs.T[features],
        "standardize": path.penalty.standardize,
        "mix": path.penalty.l1_ratio,
    }


def _grow_net(path: Path, growth: _Growth) -> None:
    """The elastic net solves each λ when asked, so it is asked for the figure's own, in turn."""
    top = path.lambda_max
    rounds = stops([(top * _NET_DEPTH, top)], [])[:0:-1]
    for end in range(_NET_LAMBDAS_AT_ONCE, len(rounds), _NET_LAMBDAS_AT_ONCE):
        growth.show(_picture(path, rounds[:end]))


def _from_likely_columns(data: Data, penalty: Penalty) -> Iterator[GrowingPath]:
    """The top of the path, from just the columns that are nearest to entering it.

    A solution on those is the solution on all, at each λ where no other column would enter. One
    does so once 2·|its inner product with the residual| passes λ·l1_ratio.
    """
    Z, x = standardize(data.X, weights=data.weights, precision=data.precision)
    (t,), y = standardize(data.y[:, None], weights=data.weights)
    centred = t * y.scale
    per_product = 2 / penalty.l1_ratio * (1.0 if penalty.standardize else x.scale)
    entry = np.abs(dot(Z, centred)) * per_product
    if not entry.any():
        return
    lambdas, reached = entry.max() * _SHARES, 0
    likely = np.zeros(len(Z), dtype=bool)
    for _ in range(_ROUNDS):
        likely[np.argsort(-entry)[:_COLUMNS_PER_ROUND]] = True
        path = path_of(prepare(data.X[:, likely], data.y, penalty, None, data.given_weights))
        rows, scales = Z[likely], x.scale[likely]
        for lam in lambdas[reached:].tolist():
            residual = centred - combine(path.over([lam]).coefs[0] * scales, rows)
            entry = np.abs(dot(Z, residual)) * per_product * ~likely
            if entry.max() > lam:
                break
            reached += 1
        picture = _picture(path, lambdas[: max(reached, 1)])
        picture["features"] = np.flatnonzero(likely)[picture["features"]].tolist()
        yield picture
