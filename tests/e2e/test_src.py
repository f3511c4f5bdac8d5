"""A widget's `src` attribute, which goes through the studio's reader."""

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


def test_src_reads_dates_and_times_shows_notes_and_refuses_to_guess(site, show):
    site.files["/diary.csv"] = DIARY
    site.files["/unclear.csv"] = "when,y\n03/04/2026,1\n05/06/2026,2\n"
    widget = show('<fitscope-fit src="diary.csv" x="day"></fitscope-fit>')
    assert widget.result["n"] == 5
    assert widget.result["slope"] == pytest.approx(0.5)
    assert widget.data["day"][0] == datetime(2026, 1, 1, tzinfo=UTC)
    assert widget.data["start"][:3] == [6.5, 7, 18.25]
    assert widget.data["who"][:2] == ["Ann", "Bo"]
    expect(widget.element).to_contain_text("Slope per day")

    widget.button("2 notes on the file").click()
    expect(widget.element).to_contain_text("“oops” on line 3")
    expect(widget.element).to_contain_text("hours since midnight")

    before = widget.result
    widget.element.evaluate("widget => { widget.data = widget.data }")
    expect(widget.element).not_to_contain_text("notes on the file")
    assert widget.result == before
    expect(widget.element).to_contain_text("Slope per day")

    widget.set(src="unclear.csv").wait_for("failed")
    expect(widget.element.get_by_role("alert")).to_contain_text("In column “when”, “03/04/2026”")
    widget.set(x="when", read='{"types": {"when": "date:dmy"}}')
    expect(widget.element).to_contain_text("0.01587")
    assert widget.result["slope"] == pytest.approx(1 / 63)
