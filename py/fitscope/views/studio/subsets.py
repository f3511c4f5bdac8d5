"""The best subset of the model's columns at each size, beside the lasso with as many."""

import math
from typing import TypedDict

import numpy as np

from ...methods.path import path
from ...methods.subsets import subsets
from ...model.path import Path
from ...model.subsets import MOST_BEST_COLUMNS, Subsets
from ...numerics.arrays import Bools, Floats, Measure
from ...numerics.products import combine
from ...stats.comparison import FoldErrors
from ..progress import Progress, part
from ..remembered import remembered_fit
from .compare import trial
from .description import Description
from .resolved import ResolvedModel, resolve
from .saved import SavedVariable, Saver
from .scoring import Holdout, Score, Testing, Yardstick

# Each column that is a combination of others multiplies the work of an exact search.
_MOST_REDUNDANT = 2


class Size(TypedDict):
    columns: list[int]  # the subset that is found on all the rows
    terms: list[int]  # those that it draws on
    bic: Measure
    rmse: float  # on held-out rows, with the search made again without them
    lasso_rmse: Measure  # of the lasso, just before it first has more columns than this


class SubsetsReply(TypedDict):
    testing: Testing
    names: list[str]
    terms: list[list[SavedVariable]]
    is_exact: bool  # or else by forward selection
    splits_terms: bool  # some subset has only part of a term
    sizes: list[Size]  # from 0
    chosen: int | None  # by BIC, if there are rows enough to trust it
    by_bic: Score | None  # of searching and then choosing by BIC, and
    lasso: Score | None  # of the lasso at its own best λ, each against the better of the two


def view(model: Description, holdout: Holdout = None, progress: Progress = None) -> SubsetsReply:
    resolved = resolve(model)
    sample, design, yardstick = resolved.sample, resolved.design, Yardstick.of(resolved, holdout)
    fewest = min(int(np.count_nonzero(training)) for training, _ in yardstick.split)
    search = _Search(resolved, fewest)
    found = sample.remember("subsets", search.key, lambda: search.on(np.ones(sample.n, bool)))
    by_size, lasso_by_size, by_bic = _held_out(search, yardstick, len(found.columns), progress)

    def rmse(predictions: Floats) -> float:
        return yardstick.rmse(yardstick.errors(predictions))

    term_of = design.term_numbers
    sizes: list[Size] = [
        {
            "columns": list(columns),
            "terms": sorted({term_of[j] for j in columns}),
            "bic": float(found.bic[size]) if found.rss[size] else math.nan,
            "rmse": rmse(by_size[size]),
            "lasso_rmse": rmse(lasso_by_size[size]) if design.has_intercept else math.nan,
        }
        for size, columns in enumerate(found.columns)
    ]
    rivals: list[FoldErrors] = []
    if search.trusts_bic and design.has_intercept:
        lasso = trial(resolved, "lasso", yardstick, part(progress, 3, 4))
        rivals = [yardstick.errors(by_bic), lasso.errors]
    scores = [yardstick.score(each, min(rivals, key=lambda e: e.rmse)) for each in rivals]
    widths = [sum(design.terms[k].width for k in size["terms"]) for size in sizes]
    return {
        "testing": yardstick.testing,
        "names": sample.names,
        "terms": Saver(resolved.columns).terms(resolved.formula.terms),
        "is_exact": search.method == "best",
        "splits_terms": widths != list(range(len(sizes))),
        "sizes": sizes,
        "chosen": int(found.bic.argmin()) if search.trusts_bic else None,
        "by_bic": scores[0] if scores else None,
        "lasso": scores[1] if scores else None,
    }


class _Search:
    """The same search for all the rows and for each training set, the least of which has `n`."""

    def __init__(self, resolved: ResolvedModel, n: int) -> None:
        self.sample, self.intercept = resolved.sample, resolved.design.has_intercept
        p = len(self.sample.names)
        # With few rows to spare, some subset always fits the noise, and BIC falls for it.
        self.trusts_bic = n >= 2 * p + 5
        self.most = max(min(p, MOST_BEST_COLUMNS, n - 2), 1)
        is_small = p <= MOST_BEST_COLUMNS and p < n - 1
        self.method = "best" if is_small and self._redundant() <= _MOST_REDUNDANT else "forward"
        self.key = self.method, self.most

    def on(self, rows: Bools) -> Subsets:
        X, y, weights = self._data(rows)
        return subsets(X, y, self.method, self.intercept, max_size=self.most, weights=weights)

    def lasso_on(self, rows: Bools, count: int) -> Path:
        """The lasso for each size: at the least λ before it first has more columns than that."""
        X, y, weights = self._data(rows)
        whole = path(X, y, "lasso", weights=weights)
        knots = whole.over([*whole.knots, 0.0])
        most_so_far = np.maximum.accumulate(np.count_nonzero(knots.coefs, axis=1))
        return whole.over(
            knots.lambdas[np.searchsorted(most_so_far, np.arange(count), "right") - 1]
        )

    def _redundant(self) -> int:
        fit = remembered_fit(self.sample, self.intercept)
        return len(fit.parameters) - fit.rank

    def _data(self, rows: Bools) -> tuple[Floats, Floats, Floats | None]:
        X, y, weights = self.sample.X, self.sample.y, self.sample.weights
        return X[rows], y[rows], None if weights is None else weights[rows]


def _held_out(
    search: _Search, yardstick: Yardstick, count: int, progress: Progress
) -> tuple[Floats, Floats, Floats]:
    """Predictions by the subset of each size, the lasso of each size, and the choice of BIC."""
    X, split = search.sample.X, yardstick.split
    by_size, lasso_by_size = np.zeros((2, count, len(X)))
    by_bic = np.zeros(len(X))
    for fold, (training, test) in enumerate(split):
        if progress:  # The search on all the rows has been made already.
            progress(0.75 * (fold + 1) / (split.count + 1))
        found = search.on(training)
        predictions = found.predict(X[test])
        by_size[:, test] = predictions[np.minimum(np.arange(count), len(predictions) - 1)]
        by_bic[test] = predictions[found.bic.argmin()]
        if search.intercept:
            lasso = search.lasso_on(training, count)
            lasso_by_size[:, test] = combine(lasso.coefs, X[test].T) + lasso.intercepts[:, None]
    return by_size, lasso_by_size, by_bic
