"""On a large table, what the views hand over while they work, and the work that they share."""

import random

import numpy as np
import pytest

import fitscope
from fitscope.model import data
from fitscope.stats.resampling import normal_draws
from fitscope.views import diagnostics, growing, path, remembered
from support.closeness import assert_close
from support.views import sample_of

N, P = 400, 160


@pytest.fixture(autouse=True)
def everything_is_large(monkeypatch):
    monkeypatch.setattr(remembered, "_SLOW", 0)
    monkeypatch.setattr(growing, "SLOW_GRAM", 0)
    monkeypatch.setattr(growing, "PAUSE_SECONDS", 0)
    monkeypatch.setattr(growing, "_SHARE_OF_TIME", np.inf)


@pytest.fixture
def grams(monkeypatch):
    """The shape of each table whose Gram matrix is made."""
    made, real = [], data.standardized_gram
    monkeypatch.setattr(
        data, "standardized_gram", lambda X, y, **how: made.append(X.shape) or real(X, y, **how)
    )
    return made


def table(is_weighted=False):
    """Its last column is unrelated to y alone, but enters early, to cancel the first's noise."""
    *columns, noise, weights = normal_draws(random.Random(1), N * (P + 2)).reshape(-1, N)
    y = 4 * columns[0] + sum(columns[1:6]) + noise
    columns[0] = 3 * (columns[0] + columns[-1])
    sample = sample_of(y, **{f"x{j}": column for j, column in enumerate(columns)})
    sample.weights = np.exp(weights / 2) if is_weighted else None
    return sample


@pytest.mark.parametrize(
    ("mix", "standardize", "is_weighted"),
    [(1.0, True, False), (1.0, False, True), (0.9, True, True)],
)
def test_every_partial_path_is_part_of_the_whole(grams, mix, standardize, is_weighted):
    sample, seen = table(is_weighted), []

    def progress(done, partial=None):
        seen.append((done, partial, (N, P) in grams))

    path.view(sample, standardize, mix, validate="none", progress=progress)
    whole = fitscope.path(
        sample.X, sample.y, "elastic_net", standardize, l1_ratio=mix, weights=sample.weights
    )
    shares, pictures, had_gram = zip(*seen, strict=True)
    assert not had_gram[0]
    assert had_gram[-1]
    assert list(shares) == sorted(shares)
    lowest = [picture["lambdas"][-1] for picture in pictures]
    assert lowest == sorted(set(lowest), reverse=True)
    for picture in pictures[:4] + pictures[-1:]:
        expected = whole.over(picture["lambdas"]).coefs * (whole.scales if standardize else 1)
        found = np.zeros_like(expected)
        found[:, picture["features"]] = picture["coef"].T
        assert_close(found, expected, absolute=1e-7)
        assert not picture["coef"][:, 0].any()


def test_both_paths_come_before_cross_validation_and_only_once():
    sample, partials = table(), []

    def progress(_, partial=None):
        partials.extend([partial] if partial else [])

    reply = path.view(sample, validate="lasso", progress=progress)
    *growth, both = partials
    assert growth[-1]["lambdas"][-1] == pytest.approx(growth[-1]["floor"])
    assert (both["lasso"]["cv"], reply["lasso"]["cv"]["folds"]) == (None, 10)
    # Wherever the reader has put the slider meanwhile is still a stop.
    assert set(both["lambdas"].tolist()) <= set(reply["lambdas"].tolist())
    best = fitscope.cross_validate(sample.X, sample.y).lambda_min
    assert reply["lasso"]["cv"]["lambda_min"] == pytest.approx(best)
    partials.clear()
    path.view(sample, validate="lasso", typed=3.3, progress=progress)
    # Only ridge's is to come, and the lasso's choice must not vanish meanwhile.
    path.view(sample, validate="both", progress=progress)
    assert partials == []


def test_least_squares_and_every_path_share_one_gram_matrix(grams):
    sample = table(is_weighted=True)
    diagnostics.view(sample)
    path.view(sample, validate="none")
    path.view(sample, standardize=False, validate="none")
    assert grams == [(N, P)]
    alone = fitscope.ols(sample.X, sample.y, weights=sample.weights)
    assert_close(remembered.remembered_fit(sample).coef, alone.coef, absolute=1e-13)


def test_of_very_many_knots_only_the_first_are_stops_but_all_set_the_order(monkeypatch):
    sample = table()
    every = path.view(sample, validate="none")
    monkeypatch.setattr(path, "MOST_AT_KNOTS", 0)
    few = path.view(sample, validate="none")
    knots = [move.lam for move in few["moves"]]
    assert [lam for lam in knots if lam in few["lambdas"]] == knots[: path.FIRST_KNOTS]
    assert few["order"] == every["order"]


def test_a_large_elastic_net_has_its_df_only_where_that_is_quick(monkeypatch):
    monkeypatch.setattr(path, "LARGEST_FOR_DF", 50)
    sample = table()
    net = path.view(sample, mix=0.5, validate="none")["lasso"]
    is_quick = np.count_nonzero(net["coef"], axis=0) <= 50
    assert 0 < is_quick.sum() < len(is_quick)
    assert np.isnan(net["df"][~is_quick]).all()
    whole = fitscope.path(sample.X, sample.y, "elastic_net", l1_ratio=0.5)
    assert_close(net["df"][is_quick], whole.over(net["lambdas"][is_quick]).df)
