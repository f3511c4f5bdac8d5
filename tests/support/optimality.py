"""The optimality (KKT) conditions of a penalized fit, and designs that make them hard to meet."""

import itertools

import numpy as np

from support.data import linear_problem, normal


def kkt_violation(X, y, coef, lam, l1_ratio=1.0, standardize=True):
    """The worst breach of the conditions, as a share of λ, worked out from the data alone."""
    X, y = np.array(X, dtype=float).reshape(len(y), -1), np.array(y, dtype=float)
    X, y = X - X[0], y - y[0]
    X, y = X - X.mean(axis=0), y - y.mean()
    scale = np.where(X.any(axis=0), X.std(axis=0), 1.0) if standardize else 1.0
    w = coef * scale
    pull = 2 * np.einsum("np,n->p", X, y - X @ coef) / scale - 2 * lam * (1 - l1_ratio) * w
    bound = lam * l1_ratio
    return np.where(w == 0, np.abs(pull) - bound, np.abs(pull - bound * np.sign(w))).max() / lam


def powers(x, degree):
    return np.asarray(x, dtype=float)[:, None] ** np.arange(1, degree + 1)


def correlated(seed, n, p, rho):
    """Columns with a correlation of rho between neighbours, and a response on every third."""
    X = normal(f"c{seed}", n, p)
    for j in range(1, p):
        X[:, j] = rho * X[:, j - 1] + (1 - rho * rho) ** 0.5 * X[:, j]
    w = normal(f"w{seed}", p) * (np.arange(p) % 3 == 0)
    return X, X @ w + normal(f"e{seed}", n)


def _ties(seed):
    """A factorial design with its interactions, and whole-number effects of equal size."""
    levels = np.array(list(itertools.product([-1.0, 1.0], repeat=4)))
    X = np.hstack([levels, levels[:, :3] * levels[:, 1:], levels[:, :2] + levels[:, 2:]])
    return X, X @ np.sign(normal(seed, 9))


def _binary(seed):
    """So few rows of 0 and 1 that ties, duplicates and constants all turn up."""
    return 1.0 * (normal(seed, 7, 14) > 0), np.round(normal(f"y{seed}", 7))


def _duplicates(seed):
    X, y = linear_problem(seed, 30, 4)
    return np.hstack([X, X[:, :2], -2 * X[:, 1:3] + 5]), y


def _near_duplicates(seed):
    X, y = linear_problem(seed, 30, 5)
    return np.hstack([X, X + normal(f"n{seed}", 30, 5) * [1e-4, 1e-7, 1e-9, 1e-11, 1e-14]]), y


def _dummies(seed):
    rows = np.arange(48)
    X = np.hstack([np.eye(4)[rows % 4], np.eye(3)[rows % 3], np.eye(2)[rows // 24]])
    return X, np.round(X @ normal(seed, 9) * 2 + normal(f"e{seed}", 48))


def _polynomial(seed):
    x = np.sort(np.pi + np.arctan(normal(seed, 20)) * 2)
    return powers(x, 15), np.sin(x) + 0.3 * normal(f"e{seed}", 20)


def _repeated_x(seed):
    x = np.arange(40) % 8
    return powers(x, 15), np.sin(x) + 0.3 * normal(seed, 40)


def _mixed_scales(seed):
    X, y = linear_problem(seed, 40, 5)
    return X * [1e-6, 1e-2, 1, 1e3, 1e6] + [0, 0, 1e4, 0, 1.7e12], y


HARD_DESIGNS = {
    "plain": lambda seed: linear_problem(seed, 50, 8),
    "correlated": lambda seed: correlated(seed, 60, 25, 0.99),
    "exact fit": lambda seed: linear_problem(seed, 20, 5, noise=0.0),
    "wide": lambda seed: correlated(seed, 15, 40, 0.7),
    "square": lambda seed: linear_problem(seed, 13, 12),
    "ties": _ties,
    "binary": _binary,
    "duplicates": _duplicates,
    "near duplicates": _near_duplicates,
    "dummies": _dummies,
    "polynomial": _polynomial,
    "repeated x": _repeated_x,
    "mixed scales": _mixed_scales,
}
