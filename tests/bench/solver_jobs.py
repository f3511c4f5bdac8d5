"""Fitscope's side of the solver benchmark. It runs in the browser, and natively for memory."""

import time
from functools import partial

import numpy as np

import fitscope

BUDGET_SECONDS = 0.25


def least_squares(X, y, **options):
    """Every figure is computed when it is read, so read them."""
    fit = fitscope.ols(X, y, **options)
    tests, report = fitscope.inference(fit), fitscope.diagnostics(fit)
    return tests.p, tests.intervals, report.studentized, report.cooks, report.vif, report.checks


JOBS = {
    "lasso cv": lambda X, y: fitscope.cross_validate(X, y),
    "lasso path": lambda X, y: fitscope.path(X, y).coefs,
    "ridge cv": lambda X, y: fitscope.cross_validate(X, y, "ridge"),
    "ridge path": lambda X, y: fitscope.path(X, y, "ridge").coefs,
    "net cv": lambda X, y: fitscope.cross_validate(X, y, "elastic_net", l1_ratio=0.5),
    "net path": lambda X, y: fitscope.path(X, y, "elastic_net", l1_ratio=0.5).coefs,
    "least squares": least_squares,
}


WEIGHTED_JOBS = {
    "ols": lambda X, y, **options: fitscope.ols(X, y, **options).coef,
    "with diagnostics": least_squares,
    "lasso path": lambda X, y, **options: fitscope.path(X, y, **options).coefs,
    "lasso cv": fitscope.cross_validate,
    "ridge cv": partial(fitscope.cross_validate, penalty="ridge"),
}


def weights_overheads(X, y):
    """The share of its time that weights add to each job, timed in turns."""
    weights, overheads = 1 + np.arange(len(y)) % 7 / 4, []
    for job in WEIGHTED_JOBS.values():
        turns = [[best_ms(f, X, y) for f in (job, partial(job, weights=weights))] for _ in range(2)]
        plain, weighted = np.min(turns, axis=0).tolist()
        overheads.append(weighted / plain - 1)
    return overheads


def best_ms(job, X, y):
    """The quickest of as many runs as fit the budget: at least two, unless one takes a second."""
    times = []
    while sum(times) < BUDGET_SECONDS or (len(times) < 2 and times[0] < 1):
        start = time.perf_counter()
        job(X, y)
        times.append(time.perf_counter() - start)
    return 1000 * min(times)


def error_curve(X, y, standardize):
    """On a short grid, because the peers are slow to converge far enough to be compared."""
    lambdas = fitscope.path(X, y).lambda_max * np.logspace(-0.1, -2.5, 13)
    scores = fitscope.cross_validate(X, y, lambdas=lambdas, standardize=standardize)
    return {
        "folds": scores.folds.tolist(),
        "lambdas": scores.lambdas.tolist(),
        "mse": scores.mse.tolist(),
    }


def default_choice(X, y):
    """The lasso's λ-min with every default, and the whole of the grid that it came from."""
    scores = fitscope.cross_validate(X, y)
    grid = scores.lambdas[0] * (scores.lambdas[1] / scores.lambdas[0]) ** np.arange(100)
    place = scores.lambdas.tolist().index(scores.lambda_min)
    return {"folds": scores.folds.tolist(), "lambdas": grid.tolist(), "place": place}
