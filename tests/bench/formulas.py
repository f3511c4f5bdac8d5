"""A formula fit with inference in the browser, beside statsmodels' formula interface natively."""

import inspect
from pathlib import Path

import numpy as np
import pandas as pd
import statsmodels.formula.api as smf

from bench import solver_jobs
from bench.solver_jobs import best_ms
from bench.solvers import simulated

SHAPES = [(1000, 10), (10_000, 10), (10_000, 20), (100_000, 20)]


def named(rows):
    """The last column is the response, and the first is also cut into four groups, as text."""
    columns = {f"x{j}": rows[:, j].copy() for j in range(rows.shape[1] - 1)}
    groups = np.array(["north", "east", "south", "west"], object)
    return columns | {"y": rows[:, -1].copy(), "g": groups[(rows[:, 0] * 1000).astype(int) % 4]}


def ours(formula, data):
    tests = fitscope.inference(fitscope.lm(formula, data))  # noqa: F821 (run in the browser)
    return tests.stderr, tests.p, tests.intervals, tests.f_p, tests.fit.adj_r2


def theirs(formula, data):
    fit = smf.ols(formula, data).fit()
    return fit.bse, fit.pvalues, fit.conf_int(), fit.f_pvalue, fit.rsquared_adj


def formulas(p):
    """Each makes p features."""
    names = [f"x{j}" for j in range(p)]
    yield "numbers", f"y ~ {' + '.join(names)}"
    yield "a factor and an interaction", f"y ~ g * {' + '.join(names[:-6])}"


def run(bench):
    bench.python(Path(solver_jobs.__file__).read_text(encoding="utf-8"))
    bench.python(inspect.getsource(named) + inspect.getsource(ours))
    table = []
    for n, p in SHAPES:
        rows = np.column_stack(simulated(n, p))
        bench.send("data", rows.tobytes())
        bench.python(f"data = named(np.fromfile('/tmp/data').reshape({n}, -1))")
        frame = pd.DataFrame(named(rows))
        for kind, formula in formulas(p):
            ms = float(bench.python(f"best_ms(ours, {formula!r}, data)"))
            peer = best_ms(theirs, formula, frame)
            table.append([f"{n:,} × {p}, {kind}", ms, peer, f"{peer / ms:.2f}×"])
    headings = ["data", "Fitscope in Chromium, ms", "statsmodels, ms", "speed-up"]
    bench.table("A formula fit with inference", headings, table)
