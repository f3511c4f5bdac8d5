"""The sampling figure's gestures, and the bootstrap and permutation test beside SciPy's."""

import inspect

import numpy as np
from scipy import stats

import fitscope
from bench.harness import GESTURE_HEADINGS, SHARP
from bench.robust_and_subsets import heavy_tailed, in_browser
from bench.solver_jobs import BUDGET_SECONDS, best_ms

TARGET_MS = 50
NEW_SEED = "(step, _, widget) => widget.seed = (widget.seed ?? 0) + 1"
DRAW_ONE = '(step, _, widget) => widget.shadowRoot.querySelector("button").click()'
SLIDE = "(step, {{slide}}) => slide(Math.abs((step % 16) - 8) / 8, {index})"
SLIDERS = ["points", "noise", "slope", "intercept"]
RESAMPLES = 1000


def gestures(bench, widget):
    def timed(title, act, **state):
        assert widget.set(state={"example": "empty"} | state).result
        return bench.gesture(title, widget, act, 48)

    for shape in ("normal", "heavy"):
        yield timed(f"1,000 new samples of 50, {shape}", NEW_SEED, samples=1000, n=50, shape=shape)
    yield timed("one more sample, from 100", DRAW_ONE)
    for samples in (100, 1000):
        for index, name in enumerate(SLIDERS):
            act = SLIDE.format(index=index)
            yield timed(f"{samples:,} samples: {name} slider", act, samples=samples)
    for example in ("anscombe-1", "penguin-bills"):
        for method in ("shuffle", "bootstrap"):
            yield timed(f"{example}: {method} 1,000", NEW_SEED, example=example, method=method)


def slopes(A, y):
    """The normal equation, for a stack of designs at once: the quickest statistic to give SciPy."""
    return np.linalg.solve(A.mT @ A, A.mT @ y[..., None])[..., 0]


def scipy_bootstrap(X, y):
    A = np.c_[np.ones(len(y)), X]
    stats.bootstrap(
        (np.arange(len(y)),),
        lambda rows, axis: slopes(A[rows], y[rows]).T,
        n_resamples=RESAMPLES,
        batch=max(2**20 // A.size, 1),
        method="percentile",
        rng=0,
    )


def scipy_permutation_test(X, y):
    Q = np.linalg.qr(X - X.mean(axis=0)).Q
    stats.permutation_test(
        (y,),
        lambda y, axis: ((y @ Q) ** 2).sum(axis),
        permutation_type="pairings",
        alternative="greater",
        n_resamples=RESAMPLES,
        batch=max(2**20 // len(y), 1),
        rng=0,
    )


JOBS = {
    "bootstrap": (f"bootstrap(fitscope.ols(X, y), {RESAMPLES}).intervals", scipy_bootstrap),
    "permutation test": (
        f"permutation_test(fitscope.ols(X, y), {RESAMPLES}).p",
        scipy_permutation_test,
    ),
}


def beside_scipy(bench):
    bench.python(
        f"import time, fitscope, numpy as np\nBUDGET_SECONDS = {BUDGET_SECONDS}\n"
        + inspect.getsource(best_ms)
    )
    for n, p in [(50, 1), (1000, 5), (10_000, 10)]:
        X, y = heavy_tailed(n, p)
        in_chromium = in_browser(bench, X, y, [call for call, _ in JOBS.values()])
        for (job, (call, peer)), browser in zip(JOBS.items(), in_chromium, strict=True):
            ours = best_ms(eval(f"lambda X, y: fitscope.{call}", {"fitscope": fitscope}), X, y)
            theirs = best_ms(peer, X, y)
            yield [f"{job}, {n:,} × {p}", browser, ours, theirs, f"{theirs / ours:.2f}×"]


def run(bench):
    widget = bench.show('<fitscope-sampling load="eager"></fitscope-sampling>', **SHARP)
    widget.wait_for("live")
    rows = list(gestures(bench, widget))
    bench.table("Sampling", GESTURE_HEADINGS, rows)
    slow = max(percentile for _, _, percentile, *_ in rows[:2])
    outcome = "within" if slow <= TARGET_MS else "over"
    bench.say(
        f"1,000 samples of 50: {slow:.0f} ms at the 95th percentile, {outcome} {TARGET_MS}.\n"
    )
    headings = ["job", "Fitscope in Chromium, ms", "Fitscope, ms", "SciPy, ms", "native speed-up"]
    bench.table(f"{RESAMPLES:,} resamples", headings, list(beside_scipy(bench)))
