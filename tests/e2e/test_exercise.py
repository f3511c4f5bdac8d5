"""Running and grading. Each run starts a new Python, so each checks as much as it can."""

import threading

import numpy as np
import pytest
from playwright.sync_api import expect

from support.accessibility import violations
from support.exercise import PLAIN_PYTHON, solution
from support.exercise_widget import Exercise
from support.site import DIST
from support.widgets import Widget

TAG = "<fitscope-exercise></fitscope-exercise>"


def test_the_whole_exercise_by_keyboard(site, page):
    page.goto(f"{site.url}/practice.html")
    exercise = Exercise(page)
    stub = exercise.code
    assert "X: list[list[float]], y: list[float]" in stub
    height = exercise.element.bounding_box()["height"]
    page.evaluate("() => { seen = []; addEventListener('fitscope-result', e => seen.push(e)) }")

    exercise.element.get_by_label("Exercise").focus()
    exercise.press("Tab", "Tab")
    expect(exercise.button("Run")).to_be_focused()
    exercise.press("Shift+Tab", "ControlOrMeta+End", "Backspace", "Shift+Home", "Backspace")
    page.keyboard.type("A = np.c_[X, np.ones(len(X))]\nprint(A.shape)\n")
    exercise.press("Shift+Tab", "Tab")
    page.keyboard.type("return np.linalg.inv(A.T @ A) @ A.T @ y")
    exercise.press("ControlOrMeta+Enter")
    result = exercise.result
    assert (result["action"], result["passed"], result["total"]) == ("run", 0, 2)
    for text in ["NumPy array", "intercept is last", "(4, 2)", "1e−6"]:
        expect(exercise.details).to_contain_text(text)
    expect(exercise.details.get_by_role("row").nth(1)).to_have_text("intercept 1 2 ✗")
    assert "Yours differs" in exercise.canvas.get_attribute("aria-label")
    assert violations(page) == []

    exercise.press("Shift+Home")
    page.keyboard.type("return np.roll(np.linalg.inv(A.T @ A) @ A.T @ y, 1).tolist()")
    exercise.press("Escape", "Tab", "Tab", "Enter")
    result = exercise.result
    assert (result["passed"], result["score"], result["numpyLine"]) == (8, 100, 8)
    for case in result["cases"]:
        X, y = case["arguments"].values()
        oracle = np.linalg.lstsq(np.column_stack([np.ones(len(X)), X]), y)[0]
        assert case["expected"] == pytest.approx(oracle, abs=1e-10)
    exercise.press("Tab", "Tab", "Tab", "ArrowLeft")
    expect(exercise.details).to_contain_text("6 features")
    assert "Yours lies on it" in exercise.canvas.get_attribute("aria-label")
    assert page.evaluate("seen.map(e => e.detail.score)") == [None, 100]
    assert exercise.element.bounding_box()["height"] == height

    page.reload()
    expect(exercise.element.locator(".score")).to_have_text("Best: 100")
    assert "np.roll" in exercise.code


MISCHIEF = """\
import builtins, sys, numpy as np
builtins.left_over = open("/tmp/left-over", "w").write("x")
def whole_of_numpy():
    np.testing.assert_allclose(np.fft.ifft(np.fft.fft([1, 2, 3])).real, [1, 2, 3])
    assert np.random.default_rng(0).integers(1000) == {draw}
    assert np.ma.masked_less([1, 2, 6], 2).mean() == np.median([3, 4, 9]) == 4
    np.testing.assert_allclose(np.polynomial.Polynomial([2, -3, 1]).roots(), [1, 2])
    np.testing.assert_allclose(np.linalg.eigvalsh([[2, 1], [1, 2]]), [1, 3])
    exec("from numpy import *", {{}})
    import decimal, fractions, statistics
    return [1, statistics.mean([fractions.Fraction(1), fractions.Fraction(3)])]
def flood():
    for _ in range(20_000): print("<img src=x onerror=alert(1)>")
def dive(): dive()
def markup(): raise ValueError("<img src=x>")
def hoard(kept=[]):
    while True: kept.append(bytearray(10**8))
acts = iter([whole_of_numpy, flood, dive, sys.exit, input, markup, hoard])
def linear_regression_normal_equation(X, y):
    return next(acts)()
"""

UNTOUCHED = """\
import builtins, os
assert not hasattr(builtins, "left_over")
assert not os.path.exists("/tmp/left-over")
import numpy as np  # Unused, so it costs no bonus."""


def test_all_of_numpy_is_there_and_mischief_ends_with_its_run(site, new_page):
    page = new_page(color_scheme="dark", viewport={"width": 360, "height": 900})
    page.goto(f"{site.url}/practice.html")
    exercise = Exercise(page)
    code = MISCHIEF.format(draw=np.random.default_rng(0).integers(1000))
    cases = exercise.grade(code, "Submit")["cases"]
    assert (cases[0]["error"], cases[0]["verdict"]) == (None, "passed")
    kinds = [case["error"]["kind"] for case in cases[2:7]]
    assert kinds == ["RecursionError", "SystemExit", "EOFError", "ValueError", "MemoryError"]
    expect(exercise.details).to_contain_text("<img src=x onerror=alert(1)>")
    expect(exercise.details).to_contain_text("576,000 more characters")

    exercise.element.get_by_role("radio").nth(5).check()
    expect(exercise.details).to_contain_text("line 15, in markup")
    expect(exercise.element.locator(".blamed")).to_contain_text("def markup")
    assert exercise.element.locator("img:not(.cm-widgetBuffer)").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert violations(page) == []
    exercise.button("Go to line 15").click()
    expect(exercise.editor).to_be_focused()

    assert exercise.grade(solution(PLAIN_PYTHON, UNTOUCHED), "Submit")["score"] == 110


@pytest.mark.own_context
def test_stop_the_time_limit_and_a_crash_harm_nothing_else(site, page):
    page.clock.install()
    arrived, released = threading.Event(), threading.Event()
    site.faults["/practice-"] = lambda _: (arrived.set(), released.wait(60))
    page.goto(site.page(f'{TAG}<fitscope-fit example="line" load="eager"></fitscope-fit>'))
    exercise, fit = Exercise(page), Widget(page, "fitscope-fit")
    # One call that never returns, so the grader cannot end it from inside.
    exercise.write("sum(iter(int, 1))")
    exercise.button("Run").click()
    fit.wait_for("live")
    assert arrived.wait(60)
    page.clock.fast_forward(13_000)
    expect(exercise.sentence).to_have_text("Waiting for Python…")
    released.set()

    expect(exercise.sentence).to_have_text("Running your code…")
    assert fit.set(data={"x": [0, 1], "y": [1, 4]}).result["slope"] == pytest.approx(3)
    page.clock.fast_forward(13_000)
    assert exercise.result["outcome"] == "timed-out"

    exercise.button("Run").click()
    expect(exercise.sentence).to_have_text("Running your code…")
    exercise.button("Stop").click()
    assert exercise.result["outcome"] == "stopped"

    assert exercise.grade("import os\nos.abort()")["outcome"] == "crashed"
    assert exercise.code == "import os\nos.abort()"
    assert fit.set(data={"x": [0, 1], "y": [1, 6]}).result["slope"] == pytest.approx(5)


def test_a_failed_download_can_be_retried_and_saved_code_waits_to_be_asked(site, page):
    site.faults["numpy-rest"] = lambda reply: setattr(reply, "status", 503)
    page.goto(
        site.page('<fitscope-exercise exercise="ridge" time-limit="0.2"></fitscope-exercise>')
    )
    exercise = Exercise(page)
    exercise.write("print('started')\nwhile True:\n    pass")
    exercise.wait_for("failed")
    expect(exercise.element.get_by_role("alert")).to_contain_text("503")
    site.faults.clear()
    exercise.button("Retry").click()
    exercise.wait_for("live")
    assert exercise.element.evaluate("w => [w.result, w.stale]") == [None, False]

    exercise.button("Run").click()
    assert exercise.result["output"] == "started\n"
    expect(exercise.sentence).to_have_text("Your code ran out of time on line 3.")


def test_nothing_is_fetched_before_it_is_needed(site, page):
    tag = '<fitscope-exercise load="intent" hide="solution"></fitscope-exercise>'
    page.goto(site.page(f'<div style="height: 4000px"></div>{tag}'), wait_until="networkidle")
    exercise = Exercise(page)
    height = exercise.element.bounding_box()["height"]
    assert not any(b"cm-scroller" in site.body_of(path) for path in site.requests)

    exercise.element.evaluate("w => w.scrollIntoView()")
    expect(exercise.details).to_contain_text("y = 2x + 1")
    assert exercise.element.bounding_box()["height"] == height
    exercise.set(open="source")
    expect(exercise.element.locator(".fold")).to_contain_text("def grade(")
    sources = [*DIST.glob("assets/listings-*"), *DIST.glob("assets/machinery-*")]
    assert [b"exercises/" in file.read_bytes() for file in sources] == [False, False]
    expect(exercise.button("Show a solution")).to_have_count(0)
    assert not any("worker" in path for path in site.requests)

    exercise.set(exercise="lasso").wait_for("failed")
    expect(exercise.element.get_by_role("alert")).to_contain_text("one of normal-equation")
