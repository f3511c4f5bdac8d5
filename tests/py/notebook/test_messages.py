"""What a figure makes of its browsers' messages, when they cross with its own changes."""

import numpy as np
import pytest

from fitscope.notebook.figure import Figure
from support.notebook_messages import ask, call

EDITED = np.array([[1.0, 2, 3], [1, 4, 7]])


@pytest.fixture
def fit():
    return Figure("fit", {"x": [1, 2, 3, 4], "y": [2, 4, 7, 7]}, {})


def report_of_an_edit(figure):
    """As a browser that has the figure as it now stands would send it."""
    columns = [
        {"name": name, "kind": "number", "values": {"$array": key}} for key, name in enumerate("xy")
    ]
    seen = {name: figure.published["_figure"][name] for name in ["revision", "edition"]}
    news = {"state": {"table": {"columns": columns}}, "changed": ["table"], "result": "null"}
    news["excerpt"] = None
    return call("report", seen | news, hold=[[0, "float64", 3], [1, "float64", 3]])


def test_an_edit_that_crosses_with_an_attribute_keeps_both(fit):
    report = report_of_an_edit(fit)
    fit.change(None, {"origin": True})
    ask(fit, {"kind": "piece"}, EDITED.tobytes()[:11])
    ask(fit, report, EDITED.tobytes()[11:])
    assert fit.attributes["origin"]
    assert fit.result["slope"] == pytest.approx(30 / 14)


def test_an_edit_of_replaced_data_is_dropped(fit):
    report = report_of_an_edit(fit)
    fit.change({"u": [0, 1], "v": [0, 5]}, {})
    ask(fit, report, EDITED.tobytes())
    assert (list(fit.data), fit.result["slope"]) == (["u", "v"], 5)


def test_a_figure_that_the_reader_left_failing_still_takes_good_changes(fit):
    report = report_of_an_edit(fit)
    report["state"] = report["state"].replace('"table": {', '"weights": "gone", "table": {')
    ask(fit, report, EDITED.tobytes())
    fit.change(None, {"squares": True})
    assert fit.result is None
    with pytest.raises(ValueError, match="theme"):
        fit.change(None, {"theme": "blue"})
    fit.change(None, {"weights": None})
    assert fit.result["slope"] == pytest.approx(3)


def test_arrays_are_freed_once_neither_the_figure_nor_a_browser_has_them(fit):
    name = fit.table["columns"][1]["values"]["$array"]
    ask(fit, call("nothing", {}, named=[[7, name]]))
    fit.change({"u": [0, 1], "v": [0, 5]}, {})
    assert ask(fit, {"kind": "array", "name": name}) == {"$array": 0}
    ask(fit, {"kind": "leave", "client": "tab"})
    assert ask(fit, call("nothing", {}, named=[[7, name]])) == "lacking"


def test_only_the_builds_own_files_are_served(fit):
    answers = []
    question = {"id": "1", "kind": "file", "name": "../widget.js"}
    with pytest.raises(LookupError):
        fit.receive(question, [], lambda answer, _: answers.append(answer))
    assert "has no file" in answers[0]["error"]


def test_an_observer_that_raises_does_not_fail_the_browsers_report(fit):
    answers = []
    fit.on_change = lambda: 1 / 0
    with pytest.raises(ZeroDivisionError):
        fit.receive(
            {"id": "1", **report_of_an_edit(fit)},
            [EDITED.tobytes()],
            lambda answer, _: answers.append(answer),
        )
    assert [answer.get("error") for answer in answers] == [None]
    assert fit.data["y"].tolist() == [1, 4, 7]
