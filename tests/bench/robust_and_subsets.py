"""Robust fits and best subsets in the browser, beside statsmodels and R's leaps run natively."""

import inspect
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import statsmodels.api as sm

from bench.solver_jobs import BUDGET_SECONDS, best_ms
from support.data import reference_set
from support.reference import DATA

# For each job: Fitscope's call, and its peer's.
ROBUST = {
    "Huber": ("huber(X, y).coef", lambda X, y: sm.RLM(y, sm.add_constant(X)).fit()),
    "median": (
        "quantile_regression(X, y).coef",
        lambda X, y: sm.QuantReg(y, sm.add_constant(X)).fit(0.5),
    ),
    "quantile 0.9": (
        "quantile_regression(X, y, 0.9).coef",
        lambda X, y: sm.QuantReg(y, sm.add_constant(X)).fit(0.9),
    ),
}
LEAPS = """
data <- as.matrix(read.table(commandArgs(trailingOnly = TRUE)))
p <- ncol(data) - 1
search <- function() leaps::regsubsets(data[, 1:p], data[, p + 1], nvmax = p)
cat(1000 * min(replicate(3, {
  start <- Sys.time()
  search()
  as.numeric(Sys.time() - start, units = "secs")
})))
"""


def heavy_tailed(n, p):
    rng = np.random.default_rng(n + p)
    X = rng.normal(size=(n, p))
    return X, X @ rng.normal(size=p) + rng.standard_t(3, n)


def in_browser(bench, X, y, calls):
    """The milliseconds that each of Fitscope's calls takes on this data."""
    bench.send("robust", np.c_[X, y].tobytes())
    bench.python(f"table = np.fromfile('/tmp/robust').reshape({len(y)}, -1)")
    timing = "best_ms(lambda X, y: fitscope.{}, table[:, :-1].copy(), table[:, -1].copy())"
    return [float(bench.python(timing.format(call))) for call in calls]


def leaps_ms(X, y):
    """None without R and its leaps package."""
    if not shutil.which("Rscript"):
        return None
    with TemporaryDirectory() as folder:
        script, data = Path(folder) / "leaps.R", Path(folder) / "data"
        script.write_text(LEAPS, encoding="utf-8")
        np.savetxt(data, np.c_[X, y])
        done = subprocess.run(["Rscript", script, data], capture_output=True, text=True)
    return None if done.returncode else float(done.stdout)


def subset_problems(bench):
    if (DATA / "sets" / "hitters.csv").exists():
        yield "Hitters", *reference_set("hitters", "Salary", drop=["Player"])[:2]
    else:
        bench.say("Skipped Hitters: its reference file is not beside this checkout.\n")
    X, y = heavy_tailed(200, 30)
    yield "unequal effects", X, y
    noise = np.random.default_rng(0).normal(size=200)
    yield "no effects", X, noise
    yield "equal effects", X, X.sum(axis=1) + noise


def run(bench):
    bench.python(
        f"import time, fitscope, numpy as np\nBUDGET_SECONDS = {BUDGET_SECONDS}\n"
        + inspect.getsource(best_ms)
    )
    rows = []
    for n, p in [(20, 1), (1000, 10), (10_000, 20), (100_000, 20)]:
        X, y = heavy_tailed(n, p)
        times = in_browser(bench, X, y, [call for call, _ in ROBUST.values()])
        for (job, (_, peer)), ours in zip(ROBUST.items(), times, strict=True):
            theirs = best_ms(peer, X, y)
            rows.append([f"{job}, {n:,} × {p}", ours, theirs, f"{theirs / ours:.2f}×"])
    headings = ["fit", "Fitscope in Chromium, ms", "statsmodels, ms", "speed-up"]
    bench.table("Robust fits, with noise from t(3)", headings, rows)

    rows = []
    for name, X, y in subset_problems(bench):
        (ours,) = in_browser(bench, X, y, ["subsets(X, y).rss"])
        theirs = leaps_ms(X, y)
        beside = [theirs, f"{theirs / ours:.2f}×"] if theirs else ["not installed", "–"]
        rows.append([f"{name}, {len(y)} × {X.shape[1]}", ours, *beside])
    headings = ["data", "Fitscope in Chromium, ms", "R's leaps, ms", "speed-up"]
    bench.table("The best subset of every size", headings, rows)
