"""A widget's `src` and `read` attributes, which go through the studio's reader."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

DIARY = """day;start;who;litres
2026-01-01;06:30;Ann;1,5
2026-01-02;07:00;Bo;oops
2026-01-03;18:15;Cy;2,5
2026-01-05;12:00;Di;3,5
2026-01-07;12:45;Ed;4,5
2026-01-09;13:00;Flo;5,5
"""


def test_src_reads_dates_and_times_shows_notes_and_asks_in_place_of_guessing(site, show):
    site.files["/diary.csv"] = DIARY
    site.files["/unclear.csv"] = "it's,y\n03/04/2026,1\n05/06/2026,2\n07/08/2026,9\n"
    widget = show('<fitscope-fit src="diary.csv" x="day"></fitscope-fit>')
    assert widget.result["n"] == 5
    assert widget.result["slope"] == pytest.approx(0.5)
    assert widget.data["day"][0] == datetime(2026, 1, 1, tzinfo=UTC)
    assert widget.data["start"][:3] == [6.5, 7, 18.25]
    assert widget.data["who"][:2] == ["Ann", "Bo"]
    expect(widget.element).to_contain_text("Slope per day")

    changes = widget.element.locator("[part=changes]")
    expect(changes).to_contain_text("“oops” on line 3")
    widget.button("2 notes on the file").click()
    expect(widget.element).to_contain_text("hours since midnight")

    # The attribute that a question offers answers it when pasted into a tag.
    widget.set(src="unclear.csv", x="it's", read={"drop": [4]}).wait_for("failed")
    alert = widget.element.get_by_role("alert")
    expect(alert).to_contain_text("For 3 April 2026 (day first)")
    attribute = alert.locator("code").first.inner_text()
    widget.page.evaluate(
        "tag => document.querySelector('main').innerHTML = tag",
        f'<fitscope-fit src="unclear.csv" {attribute}></fitscope-fit>',
    )
    assert widget.result["slope"] == pytest.approx(1 / 63)
    widget.set(read="{drop: [4]}").wait_for("failed")
    expect(alert).to_contain_text("is not JSON")


def test_inline_text_takes_options_and_names_the_columns_that_it_passes_over(show):
    rows = "".join(f"{k},{k * k % 7},{k % 3},{'ab'[k % 2]},{k % 5}\n" for k in range(12))
    widget = show(
        f"""<fitscope-diagnostics read='{{"rows": [3, null]}}'>
        <pre>,a,b,team,y\n{rows}</pre></fitscope-diagnostics>"""
    )
    assert widget.result["n"] == 11
    expect(widget.element.locator("[part=changes]")).to_have_text(
        "Left out line 2 (outside the chosen rows). "
        "Not in the model: team (text), column 1 (a row counter)."
    )
    widget.set(read=None).wait_until("widget => widget.result.n === 12")
