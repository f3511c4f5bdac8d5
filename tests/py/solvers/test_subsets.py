"""Best subsets and forward selection, against brute force and R's leaps."""

import itertools

import numpy as np
import pytest

from fitscope import ols, subsets
from support.closeness import assert_close
from support.data import linear_problem, normal, reference_set
from support.optimality import correlated, powers


def least_rss_by_size(X, y, intercept=True):
    if intercept:
        X, y = X - X.mean(axis=0), y - y.mean()
    X = X / np.maximum(np.linalg.norm(X, axis=0), 1e-300)

    def rss(columns):
        part = X[:, list(columns)]
        return np.sum((y - part @ np.linalg.lstsq(part, y, rcond=1e-13)[0]) ** 2)

    p = X.shape[1]
    return [y @ y, *(min(map(rss, itertools.combinations(range(p), k))) for k in range(1, p + 1))]


def awkward_problems():
    X, y = linear_problem("subsets", 30, 8, noise=3)
    dummies = np.eye(3)[np.arange(30) % 3]
    yield "plain", X, y
    yield "correlated", *correlated("subsets", 20, 8, 0.97)
    yield "noise", X[:10], normal("noise", 10)
    yield "a pair that only works together", np.c_[X, X[:, 0] + y / 50][:, 1:] - X[:, :1] * 40, y
    yield "copies", np.c_[X[:, :5], X[:, 0], X[:, 1] - X[:, 2]], y
    yield "near copies", np.c_[X[:, :5], X[:, :3] + 1e-7 * X[:, 5:]], y
    yield "every level of a category", np.c_[dummies, X[:, :4]], y + 5 * dummies[:, 0]
    yield "a constant", np.c_[X[:, :4], np.full(30, 0.5)], y
    yield "powers", powers(np.linspace(1, 2, 30), 8), np.sin(np.linspace(0, 9, 30)) + y / 50
    yield "more columns than rows", X[:6], y[:6]


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize(
    ("X", "y"), [pytest.param(X, y, id=name) for name, X, y in awkward_problems()]
)
def test_no_subset_beats_the_best(X, y, intercept):
    found = subsets(X, y, intercept=intercept)
    sizes = ols(X, y, intercept).rank - intercept + 1
    assert [len(columns) for columns in found.columns] == list(range(sizes))
    assert_close(found.rss, least_rss_by_size(X, y, intercept)[:sizes], 1e-6, 1e-18)
    is_short = sizes <= X.shape[1]
    assert [note.code for note in found.notes] == (["dependent-columns"] if is_short else [])


@pytest.mark.parametrize("method", ["best", "forward"])
def test_each_size_has_the_figures_of_its_own_weighted_fit(method):
    X, y = correlated("own", 40, 6, 0.8)
    X, weights = X * [1000, 1e-20, 1, 1, 1, 1] + [1.7e12, 0, 0, 0, 0, 0], np.arange(40) % 4
    found = subsets(X, y, method, weights=weights)
    for size in range(1, 7):
        part = X[:, found.columns[size]]
        fit = ols(part, y, weights=weights)
        figures = [found.rss[size], found.r2[size], found.aic[size], found.bic[size]]
        assert_close(figures, [fit.rss, fit.r2, fit.aic, fit.bic], 1e-10)
        assert_close(found.predict(X)[size], fit.predict(part), 1e-9)
    repeated = subsets(X.repeat(weights, axis=0), y.repeat(weights), method)
    assert found.columns == repeated.columns
    assert_close(found.rss, repeated.rss, 1e-10)


def test_forward_selection_adds_the_column_that_helps_most():
    X, y = correlated("forward", 12, 20, 0.6)
    found = subsets(X, y, "forward")
    assert len(found.columns) == 12
    for size, before in enumerate(found.columns[:9], 1):
        tries = [ols(X[:, [*before, j]], y).rss for j in range(20) if j not in before]
        assert_close(found.rss[size], min(tries), 1e-9)
    assert subsets(X, y, "forward", max_size=3).columns == found.columns[:4]


def test_hitters_as_in_leaps():
    # summary(regsubsets(Salary ~ ., Hitters, nvmax = 19, method = …))$rss[6:8]
    X, y, names = reference_set("hitters", "Salary", drop=["Player"])
    best, forward = (subsets(X, y, method, names=names) for method in ("best", "forward"))
    assert_close(best.rss[6:9], [26194903.92760, 25906547.50062, 25136929.93896], 1e-11)
    assert_close(forward.rss[6:9], [26194903.92760, 25954217.08171, 25159233.85008], 1e-11)
    assert best.bic.argmin() == 6
    assert best.names[6] == ("AtBat", "Hits", "Walks", "CRBI", "DivisionW", "PutOuts")
    assert subsets(X, y, max_size=7).columns == best.columns[:8]


def test_among_thirty_columns_a_pair_that_forward_selection_misses_is_found():
    X = normal("thirty", 80, 30)
    X[:, 29] = X[:, 3] + X[:, 29] / 100
    y = 100 * (X[:, 29] - X[:, 3]) + normal("its noise", 80) / 10
    best, forward = subsets(X, y), subsets(X, y, "forward")
    assert best.columns[2] == (3, 29) != forward.columns[2]
    assert (best.rss <= forward.rss * (1 + 1e-9)).all()


def test_ties_and_perfect_fits_end_the_search_at_once():
    orthogonal = np.r_[np.eye(30), -np.eye(30)]
    assert_close(subsets(orthogonal, orthogonal.sum(axis=1)).rss, range(60, -1, -2), absolute=1e-12)
    X = normal("perfect", 50, 30)
    perfect = subsets(X, X[:, 4] - 2 * X[:, 20])
    assert (perfect.bic.argmin(), perfect.columns[2], perfect.rss[2]) == (2, (4, 20), 0)
    flat = subsets(X, np.full(50, 0.1))
    assert not flat.rss.any()
    assert np.isnan(flat.r2).all()
    assert subsets([0.1, 0.1, 0.1], [1, 2, 4]).columns == [()]


@pytest.mark.parametrize(
    ("shape", "options", "message"),
    [
        ((50, 33), {}, "at most 32 columns, and X has 33"),
        ((15, 30), {}, "Only 14 of these 30 columns are independent"),
        ((9, 2), {"method": "backward"}, 'must be "best" or "forward"'),
        ((9, 2), {"max_size": -1}, "max_size must be a whole number"),
    ],
)
def test_what_cannot_be_searched_is_refused(shape, options, message):
    with pytest.raises(ValueError, match=message):
        subsets(*linear_problem("refused", *shape), **options)
