"""What a saved notebook or an export holds of a figure's data: only what is on show."""

import json

import numpy as np
import pytest

from fitscope.notebook import headless
from fitscope.notebook.figure import Figure
from fitscope.notebook.server import renamed
from support.notebook_messages import ask, call

SALARY, LEFT_OUT = 918273.5, 7654.25
FIGURES = {
    "fit": {"x": "area", "group": "town", "weights": "rooms", "open": "points"},
    "poly": {"x": "area"},
    "sampling": {"x": "area"},
    "diagnostics": {"x": "area"},
    "plane": {"x": "area, rooms"},
    "solvers": {"x": "area, rooms"},
    "descent": {"x": "area, rooms"},
    "path": {"x": "area, rooms, kind"},
}


def houses():
    """The first row has no price and the last no area, so every fit leaves them out."""
    rng = np.random.default_rng(0)
    return {
        "canary email": [f"canary{row}@example.org" for row in range(20)],
        "area": np.r_[LEFT_OUT, rng.normal(90, 20, 18), np.nan],
        "rooms": np.r_[LEFT_OUT, rng.uniform(1, 5, 19)],
        "town": ["canary town", *(["Ayr", "Bath"] * 10)[1:]],
        "kind": ["flat", "flat", "house", "house"] * 5,
        "canary salary": np.full(20, SALARY),
        "canary unreadable": np.full(20, np.inf),
        "price": np.r_[np.nan, rng.normal(250, 40, 18), LEFT_OUT],
    }


def saved(figure):
    """The synced traits, with their buffers."""
    buffers = []
    traits = [figure.published, figure.attributes, figure.result]
    return json.dumps(traits, default=buffers.append).encode() + b"".join(buffers)


def holds(figure, number):
    return any(form in saved(figure) for form in [np.float64(number).tobytes(), b"%d." % number])


def assert_no_canary(figure):
    assert b"canary" not in saved(figure)
    assert not holds(figure, SALARY)
    assert not holds(figure, LEFT_OUT)


def gesture(figure, state, changed, is_late=False):
    """Report a state as a browser would. A late report is merged, by a headless element."""
    names = []
    seen = figure.published["_figure"]
    news = {"revision": seen["revision"] - is_late, "edition": seen["edition"], "result": "null"}
    text = json.dumps(news | {"state": state, "changed": changed})
    report = renamed(text, lambda name: names.append(name) or len(names) - 1)
    return ask(figure, call("report", report, named=list(enumerate(names))))["value"]


def state_of(figure):
    return json.loads(figure.published["_figure"]["settings"]) | {"table": figure.table}


def test_every_figure_is_listed():
    assert FIGURES.keys() == headless.elements().keys()


@pytest.mark.parametrize("name", FIGURES)
def test_unshown_columns_and_rows_are_never_synced(name):
    figure = Figure(name, houses(), {"y": "price", **FIGURES[name]})
    assert_no_canary(figure)
    assert figure.data["area"][1].tobytes() in saved(figure)

    gesture(figure, state_of(figure) | {"selected": 1}, ["selected"])
    assert_no_canary(figure)

    state = state_of(figure)
    area = figure.data["area"] + (np.arange(20) == 1)
    moved = figure._server.marked({"name": "area", "kind": "number", "values": area})
    columns = [moved if column["name"] == "area" else column for column in figure.table["columns"]]
    gesture(figure, state | {"table": figure.table | {"columns": columns}}, ["table"], True)
    assert_no_canary(figure)
    assert area[1].tobytes() in saved(figure)
    assert (figure.data["canary salary"][0], figure.data["area"][0]) == (SALARY, LEFT_OUT)


@pytest.mark.parametrize("name", FIGURES)
def test_the_stored_replies_answer_what_the_excerpt_asks(name):
    figure = Figure(name, houses(), {"y": "price", **FIGURES[name]})
    published = figure.published["_figure"]
    exported = figure._outcome_of(state_of(figure) | json.loads(published["data"]), {})
    asked = [reply for reply, _ in exported.replies.values()]

    def questions(replies):
        return [json.dumps(renamed(reply["state"], lambda _: 0)) for reply in replies]

    assert questions(asked) == questions(published["replies"]) != []


@pytest.mark.parametrize("rows", [20, 300_000])
def test_a_column_is_synced_only_while_it_is_on_show(rows):
    x = np.arange(rows)
    figure = Figure("fit", {"salary": SALARY + x, "area": x % 7, "price": x % 5}, {})
    assert holds(figure, SALARY)
    figure.change(None, {"x": "area"})
    assert b"salary" not in saved(figure)
    assert not holds(figure, SALARY)


def test_a_figure_that_has_no_columns_to_show_syncs_none():
    figure = Figure("fit", houses(), {"x": "area", "y": "price"})
    gesture(figure, state_of(figure) | {"y": "gone"}, ["y"], is_late=True)
    assert figure.result is None
    assert_no_canary(figure)


def test_a_live_figure_is_given_the_arrays_that_it_lacks():
    figure = Figure("fit", {"x": [1, 2], "salary": [5, 6], "y": [3, 4]}, {})
    published = figure.published
    answer = ask(figure, {"kind": "table", "known": published["_arrays"]["names"]})
    assert json.loads(answer["outline"]) == figure.table
    assert list(answer["arrays"]) == [figure.table["columns"][1]["values"]["$array"]]
    assert answer["version"] == published["_figure"]["version"]
