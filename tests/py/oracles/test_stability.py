"""Stability selection, against scikit-learn on the same halves and against known truth."""

import numpy as np
import pytest
from sklearn.linear_model import ElasticNet
from sklearn.preprocessing import StandardScaler

import fitscope
from fitscope.stats.stability import random_halves
from support.data import linear_problem, normal


@pytest.mark.parametrize(
    ("shape", "mix", "standardize", "is_weighted"),
    [
        ((41, 6), 1.0, True, False),
        ((20, 30), 1.0, True, False),
        ((40, 6), 0.5, False, False),
        ((40, 6), 1.0, True, True),
    ],
)
def test_scikit_learn_keeps_the_same_columns_in_the_same_halves(
    shape, mix, standardize, is_weighted
):
    X, y = linear_problem("halves", *shape)
    X, n = X * np.linspace(0.5, 3, shape[1]), len(y)
    weights = 1.0 + is_weighted * (np.arange(n) % 4)
    lambdas = [90, 40, 10]
    found = fitscope.stability(
        X,
        y,
        12,
        5,
        lambdas=lambdas,
        standardize=standardize,
        l1_ratio=mix,
        weights=weights if is_weighted else None,
    )
    kept = np.zeros((3, shape[1]))
    for rows in random_halves(n, 12, 5):
        scaler = StandardScaler(with_std=standardize).fit(X[rows], sample_weight=weights[rows])
        for i, lam in enumerate(lambdas):
            l1, l2 = lam * mix / (2 * n), lam * (1 - mix) / n
            model = ElasticNet(l1 + l2, l1_ratio=l1 / (l1 + l2), tol=1e-13, max_iter=10**6)
            kept[i] += model.fit(scaler.transform(X[rows]), y[rows], weights[rows]).coef_ != 0
    assert found.frequencies.tolist() == (kept / 12).tolist()
    assert ((kept > 0) & (kept < 12)).any()


def test_a_half_has_no_row_twice_and_every_row_has_the_same_chance():
    halves = np.array(list(random_halves(11, 2000, seed=0)))
    assert {len(set(rows)) for rows in halves.tolist()} == {5}
    assert np.bincount(halves.ravel()) / 2000 == pytest.approx([5 / 11] * 11, abs=0.04)


def test_real_columns_are_steady_at_the_cross_validated_lambda_and_noise_seldom_is():
    real, noise = [], []
    for seed in range(6):
        X = normal(f"X{seed}", 100, 12)
        y = X[:, :2] @ [1, -1] + normal(f"e{seed}", 100)
        lam = fitscope.cross_validate(X, y).lambda_1se
        steady = fitscope.stability(X, y, 30, lambdas=[lam]).frequencies[0] >= 0.9
        real += steady[:2].tolist()
        noise += steady[2:].tolist()
    assert all(real)
    assert np.mean(noise) < 0.05


def test_by_default_it_runs_along_the_path_and_prints_the_steadiest_first():
    X = normal("printed", 30, 3)
    found = fitscope.stability(X, 4 * X[:, 1] + normal("e", 30), 10, names=["a", "b", "c"])
    assert found.frequencies.shape == (len(found.lambdas), 3)
    assert (np.diff(found.lambdas) < 0).all()
    assert repr(found).splitlines()[2].split()[0] == "b"


@pytest.mark.parametrize(
    ("rows", "options", "cause"),
    [(3, {}, "at least 4"), (9, {"resamples": 0}, "resamples"), (9, {"l1_ratio": 0}, "Ridge")],
)
def test_bad_input_is_refused_with_its_cause(rows, options, cause):
    with pytest.raises(ValueError, match=cause):
        fitscope.stability(*linear_problem(0, rows, 2), **options)
