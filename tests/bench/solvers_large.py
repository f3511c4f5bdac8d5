"""Cross-validation on wide and large tables in the browser, beside the peers run natively."""

import sys
import warnings
from pathlib import Path

from bench import solver_jobs
from bench.solver_jobs import JOBS, best_ms
from bench.solver_peers import PEERS, glmnet, has_glmnet
from bench.solvers import peak_memory, sent, simulated

SHAPES = [
    ("20 real", 90, 700, {"every": 35}),
    ("20 real", 500, 1000, {"every": 50}),
    ("20 real", 1000, 1500, {"every": 75}),
    ("20 real", 5000, 500, {"every": 25}),
    ("correlated 0.5, 10 real", 300, 2000, {"correlation": 0.5, "every": 200}),
    ("correlated 0.8, 100 real", 2000, 300, {"correlation": 0.8, "every": 3}),
    ("indicators, 40 real", 700, 400, {"levels": 20, "every": 10}),
]
# For each job: its title and its peer in scikit-learn.
TABLES = {
    "lasso cv": ("Lasso", "LassoCV"),
    "net cv": ("Elastic net", "ElasticNetCV"),
    "ridge cv": ("Ridge", "RidgeCV"),
}
R_JOBS = ["lasso cv", "net cv"]


def measure(bench, X, y, with_glmnet):
    """The cells of this data's row in each table."""
    X, y = sent(bench, X, y)
    choice, cells = bench.python("default_choice(X, y)"), {}
    from_r = glmnet(X, y, choice["folds"], choice["lambdas"], R_JOBS, 1e-7) if with_glmnet else {}
    for job, (_, peer) in TABLES.items():
        ours = float(bench.python(f"best_ms(JOBS[{job!r}], X, y)"))
        # With few rows for each column, coordinate descent takes scikit-learn up to minutes.
        is_timed = job == "ridge cv" or len(y) > 3 * X.shape[1]
        theirs = [best_ms(PEERS[peer], X, y) if is_timed else None, *from_r.get(job, [None])]
        cells[job] = [ours, *(f"{ms / ours:.2f}×" if ms else "–" for ms in theirs)]
    apart = abs(int(from_r["curve"].argmin()) - choice["place"]) if with_glmnet else "–"
    cells["lasso cv"] += [str(apart), peak_memory(JOBS["lasso cv"], X, y)]
    return cells


def run(bench):
    with_glmnet, measured = has_glmnet(), {}
    bench.python(Path(solver_jobs.__file__).read_text(encoding="utf-8"))
    with warnings.catch_warnings(action="ignore"):
        for name, n, p, options in SHAPES:
            label = f"{name}, {n:,} × {p:,}"
            print(f"Timing {label}", file=sys.stderr)
            measured[label] = measure(bench, *simulated(n, p, **options), with_glmnet)
    for job, (title, peer) in TABLES.items():
        headings = ["data", "Fitscope in Chromium, ms", peer, "cv.glmnet"]
        if job == "lasso cv":
            headings += ["steps of λ from glmnet's λ-min", "peak memory over X"]
        rows = [[label, *cells[job]] for label, cells in measured.items()]
        bench.table(f"{title}, 10-fold cross-validation of larger tables", headings, rows)
    bench.say(
        "Each side uses its own defaults. With 200 or more rows and columns, Fitscope's lasso and "
        "elastic net skip the λ that are far from being chosen, and the peers score their whole "
        "grid. RidgeCV uses a leave-one-out shortcut in place of 10 folds.\n"
    )
