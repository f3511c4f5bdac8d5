"""The user has the last word on how the studio reads a file."""

import pytest
from playwright.sync_api import expect

from support.accessibility import violations
from support.studio import Studio
from support.tables import sheet_xml, xlsx

ROWS = [(k, k * k % 11, 3 + 2 * k) for k in range(1, 200)]
REPORT = "\n".join(
    [
        "Field report",
        "rain,sun,crop",
        *(",".join(map(str, row)) for row in ROWS),
        ",".join(str(sum(column)) for column in zip(*ROWS, strict=True)),
    ]
)


def line(page, number):
    return page.locator(f"#line-{number}")


def test_lines_are_seen_put_back_and_left_out_and_the_model_stays(site, page):
    studio = Studio(page, site).pick("report.csv", REPORT).check("sun", False)
    expect(page.locator("#in-use").get_by_role("note")).to_contain_text("line 202")
    studio.click("Review the reading").shows("Left out: a total or summary")
    assert violations(page) == []
    line(page, 202).click()
    studio.click("Put back").shows("200 rows, 3 columns")
    expect(page.locator("#in-use").get_by_role("note")).not_to_contain_text("line 202")

    page.get_by_label("Go to line").fill("100")
    page.keyboard.press("Enter")
    page.get_by_role("grid", name="Lines of the file").focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Space")
    studio.shows("Left out: dropped by choice").settle()
    line(page, 102).click()
    studio.click("End here").shows("99 rows, 3 columns")
    page.get_by_label("Codes for missing in crop").fill("5; 7")
    page.keyboard.press("Enter")
    studio.shows("2 rows with a gap in crop").settle()
    assert studio.coefficients() == pytest.approx({"(intercept)": 3, "rain": 2})
    studio.click("Undo").click("Undo").click("Undo").shows("200 rows, 3 columns")

    studio.pick("names.csv", "Вес,Рост\n1,2\n2,5\n4,7\n".encode("cp1251"))
    page.get_by_role("button", name="Вес,Рост").click()
    assert "Вес" in studio.shows("variation in Рост").settle().coefficients()

    studio.pick("marks.txt", "a~b\n1~2\n2~5\n4~11\n")
    expect(studio.section("draft").get_by_role("grid")).to_contain_text("4~11")
    page.get_by_label("Another separator").fill("~")
    page.keyboard.press("Enter")
    assert studio.shows("variation in b").settle().coefficients()["a"] == pytest.approx(3)

    # Each sheet keeps its model while another is open.
    first = sheet_xml([["a", "b", "y"], *([k, k * k % 7, k + k % 3] for k in range(9))])
    second = sheet_xml([["p", "q"], [0, 0], [1, 5], [2, 11]])
    studio.pick("book.xlsx", xlsx({"One": first, "Two": second}))
    before = studio.choose("Response", "b").check("Include row 2", False).coefficients()
    assert list(studio.choose("Sheet", "Two").coefficients()) == ["(intercept)", "p"]
    assert studio.click("Undo").coefficients() == before
    assert studio.click("Redo").reload().choose("Sheet", "One").coefficients() == before
