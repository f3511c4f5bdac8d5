"""What is saved in the browser. None of this needs Python."""

import json

import pytest
from playwright.sync_api import expect

from support.exercise_widget import Exercise
from support.site import ROOT

KEY = "fitscope-exercise:normal-equation"
VERSION_1 = (ROOT / "tests/fixtures/exercise-version-1.json").read_text()


@pytest.fixture
def practice(site, page):
    """Opens the practice page, after storing `saved` if it is given."""
    site.faults["/worker-"] = lambda reply: setattr(reply, "body", b"")
    site.files["/blank.html"] = "<!doctype html>"

    def open_page(saved=None, tab=page, address=""):
        if saved:
            tab.goto(f"{site.url}/blank.html")
            tab.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, saved])
        tab.goto(f"{site.url}/practice.html{address}")
        exercise = Exercise(tab)
        exercise.editor.wait_for()
        return exercise

    return open_page


def stored(page):
    return page.evaluate("key => localStorage.getItem(key)", KEY)


def drafts(exercise):
    exercise.set(open="drafts")
    exercise.element.locator(".fold").wait_for()
    return exercise.element.locator(".fold pre").all_text_contents()


def warning(exercise):
    return expect(exercise.element.locator(".warning"))


def test_version_1_opens_whole_and_reset_keeps_a_draft(practice, page):
    exercise, code = practice(VERSION_1), json.loads(VERSION_1)["code"]
    assert exercise.code == code
    expect(exercise.element.locator(".score")).to_have_text("Best: 110")

    exercise.button("Reset").click()
    assert "NotImplementedError" in exercise.code
    exercise = practice()
    assert drafts(exercise) == [code]
    exercise.button("Restore").click()
    assert json.loads(stored(page)) == json.loads(VERSION_1)
    exercise.button("Delete").click()
    assert drafts(exercise) == []


def test_each_exercise_has_its_own_code_and_address(practice, page):
    exercise = practice(address="#ridge")
    assert "def ridge_regression" in exercise.code
    exercise.write("# ridge")
    exercise.element.get_by_label("Exercise").select_option("soft-threshold")
    expect(exercise.editor).to_contain_text("def lasso_update")
    assert page.url.endswith("#soft-threshold")
    exercise.element.get_by_label("Exercise").select_option("ridge")
    expect(exercise.editor).to_have_text("# ridge")


def test_two_tabs_follow_each_other_and_a_missed_change_is_kept(practice, page):
    first, second = practice(), practice(tab=page.context.new_page())
    first.write("# first")
    expect(second.editor).to_have_text("# first")
    second.write("# second")
    expect(first.editor).to_have_text("# second")

    # A tab is not told of its own writes, so this is a change that it has slept through.
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, VERSION_1])
    first.write("# later")
    warning(first).to_contain_text("Another tab")
    assert drafts(first) == [json.loads(VERSION_1)["code"]]
    assert json.loads(stored(page)) == {"version": 1, "code": "# later", "best": 110}


def test_a_damaged_save_becomes_a_draft(practice):
    exercise = practice(VERSION_1[:60])
    warning(exercise).to_contain_text("could not be read")
    exercise.write("# again")
    exercise = practice()
    assert (exercise.code, drafts(exercise)) == ("# again", [VERSION_1[:60]])


def test_a_newer_save_is_left_alone(practice, page):
    newer = '{"version":2,"files":["# mine"]}'
    exercise = practice(newer)
    warning(exercise).to_contain_text("newer")
    exercise.write("# beside it")
    assert (practice().code, stored(page)) == ("# beside it", newer)


FILL = """() => {
  for (let size = 2 ** 22, i = 0; size >= 1; ) {
    try { localStorage.setItem(`filler ${i++}`, "x".repeat(size)) } catch { size /= 2 }
  }
}"""


def test_full_storage_is_reported_until_there_is_room(practice, page):
    exercise = practice(VERSION_1)
    page.evaluate(FILL)
    exercise.write("#" * 500)
    warning(exercise).to_contain_text("full")
    assert stored(page) == VERSION_1
    page.evaluate("localStorage.removeItem('filler 0')")
    page.keyboard.type("!")
    warning(exercise).to_have_count(0)
    assert json.loads(stored(page))["code"] == "#" * 500 + "!"


def test_denied_storage_is_reported_and_the_editor_still_works(practice, site):
    sandbox = {"Content-Security-Policy": "sandbox allow-scripts"}
    site.faults["practice.html"] = lambda reply: reply.headers.update(sandbox)
    exercise = practice()
    exercise.write("# mine")
    warning(exercise).to_contain_text("does not allow storage")
    assert exercise.code == "# mine"
