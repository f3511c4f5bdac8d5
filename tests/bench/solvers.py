"""Fitscope's solvers in the browser, beside scikit-learn, glmnet and statsmodels run natively."""

import sys
import tracemalloc
import warnings
from pathlib import Path

import numpy as np

from bench import solver_jobs
from bench.solver_jobs import JOBS, WEIGHTED_JOBS, best_ms
from bench.solver_peers import PEERS, glmnet, has_glmnet, lasso_cv_curve
from support.data import reference_set
from support.reference import DATA

# For each job: its title, its peers in Python, and the name of glmnet's function.
TABLES = {
    "lasso cv": ("Lasso, 10-fold cross-validation", ["LassoCV"], "cv.glmnet"),
    "lasso path": ("Lasso path", ["lasso_path", "lars_path"], "glmnet"),
    "ridge cv": (
        "Ridge, 10-fold cross-validation (RidgeCV uses a leave-one-out shortcut instead)",
        ["RidgeCV"],
        "cv.glmnet",
    ),
    "ridge path": ("Ridge path", [], "glmnet"),
    "net cv": ("Elastic net, 10-fold cross-validation", ["ElasticNetCV"], "cv.glmnet"),
    "net path": ("Elastic net path", ["enet_path"], "glmnet"),
    "least squares": ("Least squares with inference and diagnostics", ["statsmodels"], None),
}
WEIGHED = {"lasso cv": "LassoCV", "lasso path": "lasso_path", "least squares": "statsmodels"}


def simulated(n, p, correlation=0.0, levels=0, every=5):
    """One column in `every` matters. `levels` turns the columns into full sets of indicators."""
    rng = np.random.default_rng(n + p)
    X = rng.normal(size=(n, p))
    for j in range(1, p):
        X[:, j] = correlation * X[:, j - 1] + (1 - correlation**2) ** 0.5 * X[:, j]
    if levels:
        X = np.eye(levels)[rng.integers(levels, size=(n, p // levels))].reshape(n, p)
    return X, X @ (rng.normal(size=p) * (np.arange(p) % every == 0)) + 2 * rng.normal(size=n)


def shapes(bench):
    for name, response in [("diabetes", "y"), ("gasoline", "octane"), ("eyedata", "trim32")]:
        if (DATA / "sets" / f"{name}.csv").exists():
            yield name, *reference_set(name, response)[:2]
        else:
            bench.say(f"Skipped {name}: its reference file is not beside this checkout.\n")
    for n, p in [(1000, 100), (10_000, 50), (100_000, 20)]:
        yield "normal", *simulated(n, p)
    yield "correlated 0.95", *simulated(3000, 40, correlation=0.95)
    yield "indicators", *simulated(2000, 120, levels=12)
    yield "normal", *simulated(80, 1000)


def peak_memory(job, X, y):
    tracemalloc.start()
    job(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / X.nbytes


def disagreement(ours, theirs):
    ours = np.array(ours)
    same = "the same" if ours.argmin() == theirs.argmin() else "differs"
    return [f"{np.abs(theirs / ours - 1).max():.0e}", same]


def sent(bench, X, y):
    """The browser's X and y. All get them standardized, as lasso_path does not do that."""
    X, y = np.ascontiguousarray((X - X.mean(axis=0)) / X.std(axis=0)), y - y.mean()
    bench.send("data", np.c_[X, y].tobytes())
    bench.python(
        f"data = np.fromfile('/tmp/data').reshape({len(y)}, -1)\n"
        "X, y = data[:, :-1].copy(), data[:, -1].copy()"
    )
    return X, y


def measure(bench, X, y, with_glmnet):
    """The cells of this data's row in each table."""
    X, y = sent(bench, X, y)
    raw, scaled = (bench.python(f"error_curve(X, y, {flag})") for flag in (False, True))
    cells = {
        "agreement": disagreement(raw["mse"], lasso_cv_curve(X, y, raw["folds"], raw["lambdas"]))
    }
    if with_glmnet:
        r_jobs = [job for job, (*_, r_function) in TABLES.items() if r_function]
        from_r = glmnet(X, y, scaled["folds"], scaled["lambdas"], r_jobs)
        cells["agreement"] += disagreement(scaled["mse"], from_r["curve"])
    for job, (_, peers, r_function) in TABLES.items():
        if job == "least squares" and np.linalg.matrix_rank(X) < X.shape[1]:
            continue
        ours = float(bench.python(f"best_ms(JOBS[{job!r}], X, y)"))
        theirs = [best_ms(PEERS[peer], X, y) for peer in peers]
        theirs += from_r[job].tolist() if r_function and with_glmnet else []
        cells[job] = [ours, *(cell for ms in theirs for cell in (ms, f"{ms / ours:.2f}×"))]
    if len(y) >= 1000:
        cells["weights"] = [f"{share:+.0%}" for share in bench.python("weights_overheads(X, y)")]
    if len(y) >= 10_000:
        pairs = ((JOBS[job], PEERS[peer]) for job, peer in WEIGHED.items())
        cells["memory"] = [peak_memory(each, X, y) for pair in pairs for each in pair]
    return cells


def run(bench):
    with_glmnet = has_glmnet()
    if not with_glmnet:
        bench.say("Skipped glmnet: it needs R with the glmnet package (r-cran-glmnet).\n")
    bench.python(Path(solver_jobs.__file__).read_text(encoding="utf-8"))
    measured = {}
    with warnings.catch_warnings(action="ignore"):  # The peers often stop short of converging.
        for name, X, y in shapes(bench):
            print(f"Timing {name}, {X.shape}", file=sys.stderr)
            measured[f"{name}, {len(y):,} × {X.shape[1]:,}"] = measure(bench, X, y, with_glmnet)

    def table(key, title, headings):
        rows = [[shape, *cells[key]] for shape, cells in measured.items() if key in cells]
        bench.table(title, ["data", *headings], rows)

    for job, (title, peers, r_function) in TABLES.items():
        names = peers + [r_function] * bool(r_function and with_glmnet)
        headings = [heading for name in names for heading in (f"{name}, ms", "speed-up")]
        table(job, title, ["Fitscope in Chromium, ms", *headings])
    table("weights", "The time that weights add, in Chromium", list(WEIGHTED_JOBS))
    table(
        "memory",
        "Peak memory over the size of X, traced natively",
        [heading for pair in WEIGHED.items() for heading in pair],
    )
    table(
        "agreement",
        "Lasso cross-validation on the same folds and grid: largest relative difference in MSE",
        ["LassoCV", "λ-min"] + ["cv.glmnet", "λ-min"] * with_glmnet,
    )
    bench.say(
        "On wide data the peers' coordinate descent stops short, which sets that difference.\n"
    )
