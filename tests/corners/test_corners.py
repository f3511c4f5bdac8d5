"""Tables at the corners of the limits, through the views, in WebAssembly. No stage runs these.

They take up to minutes each, and print their times. Memory never shrinks, so run one at a time:

    python3 build.py test --only wasm "tests/corners/test_corners.py::test_corner[tall]"
"""

import random
import sys
import time

import numpy as np
import pytest

from fitscope.stats.resampling import normal_draws
from fitscope.views.entries import MOST_NAMED
from fitscope.views.studio import compare, design, figure, fitted, model, predict, script, tables
from support.studio_views import method_of

pyodide, js = pytest.importorskip("pyodide_js"), pytest.importorskip("js")


def normal(seed, rows, columns):
    generator = random.Random(seed)
    return [normal_draws(generator, rows) for _ in range(columns)]


def spectra(rows, columns):
    """Twelve overlapping peaks, of other heights in each row, and faint noise."""
    heights, places = np.array(normal(1, rows, 12)), np.linspace(0, 1, 12)
    return [
        np.exp(-(((wavelength - places) / 0.1) ** 2)) @ heights + 1e-5 * noise
        for wavelength, noise in zip(
            np.linspace(0, 1, columns), normal(2, rows, columns), strict=True
        )
    ]


def near_duplicate(rows, columns):
    *others, last = normal(1, rows, columns)
    return [*others, others[0] + 1e-7 * last]


# With the response, each has one more column.
PREDICTORS = {
    "tall": lambda: normal(1, 1_000_000, 19),
    "duplicate": lambda: near_duplicate(100_000, 149),
    "spectra": lambda: spectra(9_000, 499),
    "wide": lambda: normal(1, 1_040, 1_999),
    "largest": lambda: normal(1, 10_000, 1_999),
    "largest-spectra": lambda: spectra(10_000, 1_999),
}


def described(predictors):
    rows = len(predictors[0])
    y = sum(predictors[:: max(len(predictors) // 10, 2)]) + normal(3, rows, 1)[0]
    return {
        "columns": [
            {"name": f"c{j}", "kind": "number", "values": values}
            for j, values in enumerate([*predictors, y])
        ],
        "lines": np.arange(2, rows + 2, dtype=np.int32),
        "formula": f"c{len(predictors)} ~ .",
        "weights": None,
        "baselines": [],
        "excluded": np.array([], np.int32),
    }


def stopwatch():
    """A function that prints the wall time and the processor's since now, and the memory."""

    def now():
        return np.array([time.perf_counter(), js.process.cpuUsage().user / 1e6])

    start = now()

    def report(label):
        (wall, cpu), memory = now() - start, pyodide._module.HEAP8.length / 1e6
        line = f"{label:28}{wall:7.1f} s{cpu:7.1f} s of CPU{memory:7.0f} MB"
        print(line, file=sys.__stdout__, flush=True)

    return report


def timed(label, view, *arguments, **options):
    report = stopwatch()
    reply = view(*arguments, **options)
    report(label)
    return reply


@pytest.mark.parametrize("mix", [1.0, 0.5], ids=["lasso", "net"])
@pytest.mark.parametrize("shape", PREDICTORS)
def test_paths_from_nothing(shape, mix):
    """As the path widget asks for them, with each partial reply's time since the start."""
    table = described(PREDICTORS[shape]())
    names = design.view(table)["design"]["names"]
    report, partials = stopwatch(), []

    def progress(_, partial=None):
        if partial:
            partials.append(partial)
            report(
                "both paths" if "ridge" in partial else f"{len(partial['features'])} have entered"
            )

    reply = figure.view(table, "path", names, mix=mix, validate="lasso", progress=progress)
    report("cross-validated")
    assert partials[-1]["order"][:MOST_NAMED] == reply["order"][:MOST_NAMED]
    assert reply["lasso"]["cv"]["lambda_min"] > 0
    assert timed("then least squares", model.view, table, method_of("ols"))["r2"] > 0.8


@pytest.mark.parametrize("shape", PREDICTORS)
def test_corner(shape):
    table = described(PREDICTORS[shape]())
    names = timed("design", design.view, table)["design"]["names"]
    assert timed("least squares", model.view, table, method_of("ols"))["r2"] > 0.8
    assert timed("diagnostics", figure.view, table, "diagnostics", names)["r2"] > 0.8
    timed("fitted", fitted.view, table, method_of("ols"))
    timed("predict", predict.view, table, method_of("ols"), [None] * len(names))
    assert timed("paths", figure.view, table, "path", names)["lasso"]["cv"]["lambda_min"] > 0
    assert timed("lasso", model.view, table, method_of("lasso"))["r2"] > 0.8
    timed("path file", tables.view, table, method_of("lasso"), "path", None)
    timed("script", script.view, table, method_of("lasso"))
    assert timed("ridge", model.view, table, method_of("ridge"))["r2"] > 0.5
    timed("comparison", compare.view, table)
