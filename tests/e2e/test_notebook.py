"""The notebook's front end on a stand-in for the comm. tests/notebooks has the real ones."""

import numpy as np
import pytest
from playwright.sync_api import expect

from fitscope.notebook.figure import Figure
from support.comm import Comm
from support.snippets import snippet_of, unpacked
from support.widgets import Widget


def test_a_figure_follows_a_busy_kernel_and_its_snippet_opens_in_a_post(page, blog, site):
    blog.files["/lab.html"] = '<!doctype html><link rel="icon" href="data:,"><body>'
    page.goto(f"{blog.url}/lab.html")
    data = {"dose": [1, 2, 3, 4], "Größe": [2, 4, 7, 7], "secret": ["a", "b", "c", "d"]}
    figure = Figure("fit", data, {"embed": True})
    comm = Comm(page, figure)

    # While a cell runs, what Python sets is drawn, and what the reader does is kept.
    comm.set_busy(True)
    first = comm.show()
    assert first.result == figure.result
    comm.change(uncertainty=True)
    first.wait_until("w => w.result.uncertainty")
    first.click(0.3, 0.2)
    first.wait_until("w => w.data.dose.length === 5")
    comm.change(squares=True)
    first.wait_until("w => w.squares")
    comm.set_busy(False)
    page.wait_for_function("comm.reports")
    assert figure.data["dose"].tolist() == first.data["dose"]
    assert figure.attributes["squares"]
    slope = np.polyfit(figure.data["dose"], figure.data["Größe"], 1)[0]
    assert figure.result["slope"] == pytest.approx(slope)

    second = comm.show()
    assert second.result == first.result
    second.button("Show the Python").click()
    expect(second.element.locator(".excerpt").first).to_be_visible()
    first.wait_until("w => w.open === 'source'")
    assert blog.requests == ["/lab.html"]
    assert page.workers == []

    comm.change(open=None)
    first.wait_until("w => !w.open")
    snippet = figure.snippet(site.url, "element", row_names=True)
    embedded = snippet_of(first, f"{site.url}/")
    assert unpacked(snippet) == unpacked(embedded)
    assert snippet.splitlines()[3:] == embedded.splitlines()[3:]
    assert "secret" not in str(unpacked(snippet))

    blog.files["/post.html"] = f'<!doctype html><meta charset="utf-8">{snippet}'
    page.goto(f"{blog.url}/post.html")
    posted = Widget(page, "fitscope-fit[squares]")
    assert posted.result["slope"] == pytest.approx(slope)
