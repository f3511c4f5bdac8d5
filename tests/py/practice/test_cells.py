"""What a code cell reports: its output, value and errors, its figure's data, and its curve."""

import numpy as np
import pytest

from fitscope.practice.cell import MOST_OUTPUT
from fitscope.practice.prediction import POINTS
from fitscope.views.cells.run import view
from fitscope.views.sample import Sample

AXIS = {"domain": (-1.0, 3.0), "log": False}


def sample_of(x, y, **more):
    return Sample.of_columns(["dose"], [np.array(x, float)], "effect", np.array(y, float), **more)


def run(code, place=1, seconds=60, **more):
    return view(code, namespace=0, place=place, seconds=seconds, **more)


def predicting(body, parameter="x", axis=AXIS, rows=3):
    code = f"import math, fitscope, numpy as np\ndef predict({parameter}):\n    {body}"
    sample = sample_of(range(rows), 1 + 2 * np.arange(rows))
    return run(code, sample=sample, lends=True, axis=axis)


@pytest.mark.parametrize(
    ("code", "output", "value"),
    [
        ("", "", None),
        ("a = 1", "", None),
        ("print('a', 1)\n'a' * 2", "a 1\n", "'aa'"),
        ("0", "", "0"),
        ("1\nfor i in range(2):\n    i", "", None),
        ("import sys\nprint('a', file=sys.stderr)", "a\n", None),
        ("[i for i in range(3) if i]", "", "[1, 2]"),
    ],
)
def test_output_and_the_last_expression(code, output, value):
    report = run(code)
    assert (report["output"], report["value"], report["error"]) == (output, value, None)


def test_long_output_and_a_long_value_are_cut():
    report = run("print('a' * 10**6, end='')\n'b' * (10**6 - 2)")
    for text in report["output"], report["value"]:
        assert text[MOST_OUTPUT:] == f"\n… and {10**6 - MOST_OUTPUT:,} more characters"


@pytest.mark.parametrize(
    ("code", "kind", "line"),
    [
        ("print(1)\nif True\n    pass", "SyntaxError", 2),
        ("print(1)\n(yield)", "SyntaxError", 2),
        ("import fitscope\n\nfitscope.ols([1, 2], [1])", "ValueError", 3),
        ("class A:\n    def __repr__(self):\n        return 1 / 0\nA()", "ZeroDivisionError", 3),
        ("import sys\nsys.exit(3)", "SystemExit", 2),
        (
            "import json\ntry:\n    json.loads('')\nexcept ValueError as error:\n"
            "    raise ExceptionGroup('all', [error]) from None",
            "ExceptionGroup",
            5,
        ),
    ],
)
def test_an_error_has_the_readers_line_and_no_other_frames(code, kind, line):
    report = run(code)
    error = report["error"]
    assert (error.kind, error.line, report["output"]) == (kind, line, "")
    assert error.traceback.count("File ") == error.traceback.count('File "cell 1"') > 0


def test_a_namespace_lasts_until_its_first_cell_runs_again():
    run("def half(k):\n    return k / 2\ntotal = 0")
    assert [run("total += half(2)\ntotal", place=2)["value"] for _ in range(2)] == ["1.0", "2.0"]
    view("other = 'code'", namespace=1, place=1, seconds=60)
    error = run("pass\n\nhalf('a')", place=2)["error"]
    assert error.line == 3
    assert "return k / 2" in error.traceback
    assert run("total")["error"].kind == "NameError"


def test_an_endless_loop_keeps_its_output_and_each_run_has_its_own_time():
    run("def spin():\n    while True:\n        pass")
    report = run("print('before')\nspin()", place=2, seconds=0.05)
    assert (report["output"], report["error"].kind) == ("before\n", "TimeLimit")
    assert report["exhausted"]
    run("def one():\n    return 1", seconds=0)
    assert run("one()", place=2)["value"] == "1"


def test_a_slip_does_not_outlive_its_cell():
    assert run("import numpy as np\nnp.array = 3")["error"] is None
    assert callable(np.array)


def test_print_options_stay_in_their_namespace():
    third = "import numpy as np\nprint(np.array([1 / 3]))"
    run("import numpy as np\nnp.set_printoptions(precision=2)")
    assert run(third, place=2)["output"] == "[0.33]\n"
    assert run(third)["output"] == "[0.33333333]\n"


def test_the_readers_names_are_those_of_main():
    code = "import pickle\nclass Line:\n    slope = 2\npickle.loads(pickle.dumps(Line())).slope"
    assert run(code)["value"] == "2"


def test_a_stream_kept_from_an_earlier_run_still_prints():
    run("import sys\nlog = sys.stderr")
    assert run("print('later', file=log)", place=2)["output"] == "later\n"


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("%matplotlib inline", "plain Python"),
        (">>> 1 + 1", "plain Python"),
        ("open('no such file.csv')", "cannot read"),
        ("y.mean()", "`for` attribute"),
    ],
)
def test_habits_from_a_notebook_get_a_hint(code, words):
    assert words in run(code)["hints"][0]


def test_a_cell_gets_copies_of_the_complete_rows():
    weights = {"name": "w", "values": np.array([1.0, 1, 0, 2])}
    group = {"values": np.array([1, 0, 0, 0]), "text": list("aé".encode()), "ends": [1, 3]}
    sample = sample_of([1, np.nan, 3, 4], [5, 6, 7, 8], weights=weights, group=group)
    code = "x *= 2\n[a.tolist() for a in (x, X, y, weights, groups)], names"
    expected = [[2.0, 8.0], [[1.0], [4.0]], [5.0, 8.0], [1.0, 2.0], ["é", "a"]], ["dose"]
    for _ in range(2):
        assert run(code, sample=sample, lends=True)["value"] == repr(expected)
    assert run("x.tolist()", place=2, sample=sample)["value"] == "[2.0, 8.0]"

    wide = Sample.of_columns(["a", "b"], [np.ones(2), np.ones(2)], "y", np.ones(2))
    assert "columns of `X`" in run("x", place=2, sample=wide, lends=True)["hints"][0]


@pytest.mark.parametrize(
    ("parameter", "body"),
    [
        ("x", "return 1 + 2 * x"),
        ("x", "x *= 2; return [1 + value for value in x]"),
        ("X", "return 1 + X @ [2]"),
        ("X", "return 1 + 2 * X"),
        ("t", "return fitscope.ols(X, y).predict(t)"),
        ("X", "return fitscope.polyfit(x, y, 1).predict(X)"),
    ],
)
def test_predict_is_drawn_along_the_axis(parameter, body):
    prediction = predicting(body, parameter)["prediction"]
    x, y = prediction["curve"].values()
    assert (x[0], x[-1], prediction["notes"]) == (-1, 3, [])
    assert y == pytest.approx(1 + 2 * x)


def test_a_constant_is_level_and_a_log_axis_has_even_ratios():
    axis = {"domain": (0.01, 100), "log": True}
    x, y = predicting("return y.mean()", axis=axis)["prediction"]["curve"].values()
    assert y.tolist() == [3] * POINTS
    assert x[1:] / x[:-1] == pytest.approx(10 ** (4 / (POINTS - 1)))


@pytest.mark.parametrize(
    ("body", "code", "words"),
    [
        ("x + 1", "predict-none", "returned None"),
        ("return '1'", "predict-type", "`str`"),
        ("return x * 1j", "predict-type", "`complex128`"),
        ("return x, 1", "predict-type", "`tuple`"),
        ("return y", "predict-shape", f"returned {POINTS} numbers"),
        ("return x[:, None] + x", "predict-shape", f"({POINTS + 1}, {POINTS + 1})"),
        ("return x * math.nan", "predict-undefined", "NaN"),
    ],
)
def test_what_cannot_be_drawn_is_named(body, code, words):
    prediction = predicting(body, rows=POINTS)["prediction"]
    (note,) = prediction["notes"]
    assert (prediction["curve"], note.code) == (None, code)
    assert words in note


def test_a_curve_has_gaps_where_it_is_not_finite():
    prediction = predicting("return np.where(x < 0, np.inf, x)")["prediction"]
    x, y = prediction["curve"].values()
    assert np.isnan(y).tolist() == (x < 0).tolist()
    assert "100 of 400 places, first at x = -1" in prediction["notes"][0]


def test_a_predict_that_raises_is_blamed_and_told_how_it_is_called():
    report = predicting("return math.sin(x)")
    assert (report["error"].line, report["prediction"]) == (3, None)
    assert "np.vectorize" in report["hints"][0]


def test_only_the_cell_that_defines_predict_draws_it():
    assert predicting("return x")["definesPredict"]
    later = run("pass", place=2, sample=sample_of([1], [1]), axis=AXIS)
    assert (later["definesPredict"], later["prediction"]) == (False, None)
