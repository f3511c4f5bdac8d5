"""The line's views, on every interpreter and with both kinds of sums."""

import sys
from importlib import import_module

import numpy as np
import pytest

from fitscope.views import sample
from fitscope.views.plain_sample import PlainSample

# This suite runs on CPython and again in Pyodide. Only the first can start MicroPython.
WAYS = ["lists", "arrays"] + ([] if sys.platform == "emscripten" else ["MicroPython"])


def described(x, y, weights=None, group=None):
    """The sample as a page sends it. `group` is a name for each row, or None."""
    columns = {"names": ["x"], "columns": [np.array(x, dtype=float)], "response": "y"}
    columns["y"] = np.array(y, dtype=float)
    if weights is not None:
        columns["weights"] = {"name": "w", "values": np.array(weights, dtype=float)}
    if group is not None:
        levels = sorted(set(group) - {None})
        columns["group"] = {
            "name": "g",
            "values": np.array([levels.index(name) if name else -1 for name in group], np.int32),
            "text": np.frombuffer("".join(levels).encode(), np.uint8),
            "ends": np.cumsum([len(name.encode()) for name in levels], dtype=np.int32),
        }
    return columns


def in_lists(value):
    if isinstance(value, dict):
        return {name: in_lists(item) for name, item in value.items()}
    if isinstance(value, list):
        return [in_lists(item) for item in value]
    return value.tolist() if isinstance(value, np.ndarray) else value


@pytest.fixture(scope="session")
def micropython():
    running = import_module("support.micropython").MicroPython()
    with running.process:
        yield running


@pytest.fixture(scope="module", params=WAYS)
def line(request):
    """`line(x, y, **options)` is the reply of the fit view, or of another `view`."""

    def ask(x, y, *, view="fit", weights=None, group=None, **options):
        columns = described(x, y, weights, group)
        if request.param == "MicroPython":
            return running.call(view, {"sample": columns, **options})
        run = import_module(f"fitscope.views.{view}").view
        if request.param == "lists":
            return run(PlainSample(**in_lists(columns)), **options)
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(sample, "MOST_PLAIN_POINTS", 0)
            return run(sample.Sample.of_columns(**columns), **options)

    running = request.getfixturevalue("micropython") if request.param == "MicroPython" else None
    return ask
