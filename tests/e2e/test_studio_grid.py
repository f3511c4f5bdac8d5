"""Typing a table in the studio, and correcting one that was read."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from support.finger import PHONE, Finger
from support.studio import Studio

PASTE = """(text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  const paste = new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true });
  document.activeElement.dispatchEvent(paste);
}"""


def line(x, y, name):
    slope, intercept = np.polyfit(x, y, 1)
    return pytest.approx({"(intercept)": intercept, name: slope})


def type_in(page, text):
    for key in text:
        page.keyboard.press({"\t": "Tab", "\n": "Enter"}.get(key, key))


def cell(page, text):
    return page.locator("studio-grid").get_by_text(text, exact=True)


def test_a_table_is_typed_pasted_corrected_and_kept(site, page, tmp_path):
    studio = Studio(page, site).click("Start an empty table")
    type_in(page, "dose\tsignal\n1\t2,5\n2\t4.1\n")
    studio.shows("The fit appears once three rows are complete")
    type_in(page, "3\t6.o\n")
    studio.shows("“6.o” (signal, row 3) is not a number")
    page.keyboard.press("Backspace")
    type_in(page, "3\n")
    studio.shows("The model uses all 3 rows")
    page.evaluate(PASTE, "4\t8\n5\tl0\n")
    studio.shows("Nothing was pasted").shows("3 rows, 2 columns")
    page.evaluate(PASTE, "4\t8\n5\t11\n")
    studio.shows("The model uses all 5 rows")
    page.keyboard.press("Delete")
    studio.shows("1 row with a gap in dose")
    page.keyboard.press("Control+z")
    studio.shows("The model uses all 5 rows")
    cell(page, "4.1").click()
    studio.click("Insert a row")
    type_in(page, "1.5\t3\n")
    studio.shows("The model uses all 6 rows")
    studio.click("Remove the row").click("Add a column")
    type_in(page, "batch\nold\n")
    studio.shows("batch now holds categories").settle()
    expected = line([1, 1.5, 3, 4, 5], [2.5, 3, 6.3, 8, 11], "dose")
    assert studio.reload().shows("5 rows, 3 columns").coefficients() == expected

    # Each gap that is filled leaves the list, and the next value still goes in the next row.
    studio.pick("gaps.csv", "t,mass\n1,4\n2,\n3,9\n4,\n5,13\n6,\n7,20\n8,21\n")
    studio.choose("Rows to list", "Rows left out")
    page.locator("studio-grid td.typable").first.click()
    for value, rows in ("7\n", "6"), ("12\n", "7"), ("15\n", "all 8"):
        type_in(page, value)
        studio.shows(f"The model uses {rows} rows").settle()
    assert studio.coefficients() == line(range(1, 9), [4, 7, 9, 12, 13, 15, 20, 21], "t")

    # Undo takes a listed row away from under text that was refused.
    studio.choose("Rows to list", "All rows")
    cell(page, "21").click()
    type_in(page, "\n\n22\n")
    studio.shows("9 rows, 2 columns").settle().choose("Rows to list", "Rows left out")
    page.locator("studio-grid td.typable").first.click()
    type_in(page, "2x\n")
    studio.shows("is not a number").click("Undo").shows("There are no such rows")
    expect(page.locator(".cell-box")).to_be_hidden()

    # With every row listed, such text must not end up over the row that moves into its place.
    studio.choose("Rows to list", "All rows")
    cell(page, "21").click()
    studio.click("Insert a row").shows("9 rows, 2 columns")
    type_in(page, "2x\n")
    studio.shows("is not a number").click("Undo").shows("8 rows, 2 columns")
    expect(page.locator(".cell-box")).to_be_hidden()

    # A correction to a file outlasts a reload, and another reading.
    studio.pick("trial.csv", "dose,yield\n1,10\n2,21\n3,290\n4,42\n5,48\n")
    cell(page, "290").dblclick()
    for key in "Backspace", "Enter":
        page.keyboard.press(key)
    studio.settle().reload()
    page.locator("#reading summary").click()
    page.get_by_role("grid", name="Lines of the file").get_by_text("48").click()
    studio.click("Leave out").shows("edited since it was read")
    assert studio.coefficients() == line([1, 2, 3, 4], [10, 21, 29, 42], "dose")

    # Whoever reads the report is told of the correction, and gets the calibration's answers.
    studio.check("Robust standard errors")
    page.get_by_label("Readings of yield").fill("25.5")
    report = tmp_path / "report.html"
    report.write_bytes(studio.settle().download("Download the report").read_bytes())
    page.goto(report.as_uri())
    expect(page.locator(".facts")).to_contain_text("edited since it was read")
    expect(page.locator(".facts")).to_contain_text("Least squares (robust standard errors, HC3)")
    expect(page.locator(".facts")).to_contain_text("Left out line 6")
    expect(page.locator("td.answer")).to_have_text(re.compile(r"^2\.50*$"))
    expect(page.locator("textarea")).to_have_count(0)


def test_a_phone_types_with_enter_alone_and_a_swipe_on_the_rows_scrolls_the_page(site, new_page):
    page = new_page(**PHONE)
    studio = Studio(page, site)
    page.get_by_role("button", name="Start an empty table").tap()
    box = page.locator(".cell-box")
    expect(box).to_be_focused()
    box.evaluate("box => box.onblur = () => window.keyboardFell = true")
    x, y = range(1, 14), [k * k + 100 for k in range(1, 14)]
    for text in ["t", "height", *np.ravel([x, y], "F")]:
        # A phone's keyboard names no key but Enter.
        page.keyboard.insert_text(str(text))
        page.keyboard.press("Enter")
    Finger(page).tap(cell(page, "221"))
    page.keyboard.insert_text("220")
    page.keyboard.press("Enter")
    assert not page.evaluate("window.keyboardFell")
    y[10] = 220
    studio.shows("The model uses all 13 rows").settle()

    scroller = page.locator(".scroller")
    scroller.evaluate("box => box.scrollIntoView()")
    before = scroller.evaluate("box => [scrollY, box.scrollTop]")
    Finger(page).swipe((180, 200), (180, 300))
    page.wait_for_function("top => scrollY < top", arg=before[0])
    assert scroller.evaluate("box => box.scrollTop") == before[1] > 0
    assert studio.coefficients() == line(x, y, "t")
