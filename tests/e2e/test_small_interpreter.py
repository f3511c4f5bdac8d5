"""A straight line needs only MicroPython, and Pyodide takes over from it unnoticed."""

import gzip
import threading

import numpy as np
import pytest
from playwright.sync_api import expect

from support.snippets import documented_policy
from support.widgets import Widget, only_worker

FIT = '<fitscope-fit example="anscombe-1"></fitscope-fit>'
PROMISED_BYTES = 350_000

# Moves a point at every frame, and waits for its line, until `window.enough` is set.
KEEP_MOVING = """(widget) => {
  window.statuses = new Set();
  window.moved = (async () => {
    const slopes = [];
    while (!window.enough) {
      await new Promise(requestAnimationFrame);
      const result = new Promise((resolve) =>
        widget.addEventListener("fitscope-result", resolve, { once: true }));
      widget.data = { x: [0, 1, 2], y: [0, 5, 2 * slopes.length] };
      slopes.push((await result).detail.slope);
    }
    return slopes;
  })();
  new MutationObserver(() => statuses.add(widget.status)).observe(widget, { attributes: true });
}"""


def fetched_pyodide(site):
    return any("pyodide" in path for path in site.requests)


def test_all_that_a_line_offers_fits_in_the_promised_download(site, show):
    fit = show(FIT).wait_for("live")
    fit.set(state={"example": "anscombe-1", "squares": True, "yourLine": True, "bands": True})
    fit.set(open="working points options")
    fit.click(0.1, 0.2)
    fit.drag((0.1, 0.2), (0.2, 0.1))
    before = fit.data["y"]
    fit.button("Add noise").click()
    fit.wait_until(f"w => w.data.y[0] !== {before[0]}")
    assert fit.result["n"] == 12
    assert fit.result["slope"] == pytest.approx(np.polyfit(fit.data["x"], fit.data["y"], 1)[0])
    assert fit.result["yourRss"] > fit.result["rss"]
    assert not fetched_pyodide(site)
    assert sum(len(gzip.compress(site.body_of(path))) for path in site.requests) < PROMISED_BYTES


def test_pyodide_takes_over_in_mid_gesture_and_hands_back_when_it_dies(show):
    fit = show(FIT).wait_for("live")
    fit.element.evaluate(KEEP_MOVING)
    with fit.page.expect_worker():
        fit.element.evaluate(
            "w => w.insertAdjacentHTML('afterend', '<fitscope-poly load=eager></fitscope-poly>')"
        )
    poly = Widget(fit.page, "fitscope-poly").wait_for("live")
    pyodide = only_worker(fit.page)
    with fit.page.expect_worker():
        pyodide.evaluate("void setTimeout(() => close())")
    poly.wait_for("failed")
    slopes = fit.page.evaluate("(window.enough = true), moved")
    assert slopes == pytest.approx(list(range(len(slopes))))
    assert fit.page.evaluate("[...statuses].filter((status) => status !== 'live')") == []


def test_the_line_follows_its_points_while_pyodide_is_fetched_for_a_robust_one(site, show):
    arrived = threading.Event()
    site.faults["/pyodide.wasm"] = lambda reply: arrived.wait(60)
    fit = show(FIT).wait_for("live")
    fit.set(robust="huber", data={"x": [1, 2, 3, 4], "y": [3, 5, 7, 9]})
    expect(fit.element.locator(".equation").first).to_contain_text("1 + 2x")
    expect(fit.element.locator(".notices")).to_contain_text("Downloading Python")
    expect(fit.element.locator(".stage")).not_to_contain_class("stale")
    assert fit.element.evaluate("w => [w.stale, w.result.n]") == [True, 11]
    arrived.set()
    assert fit.result["robust"][0]["slope"] == pytest.approx(2)


def test_many_points_fetch_pyodide_whose_failure_does_not_stop_a_few(site, show):
    site.faults["/pyodide"] = lambda reply: setattr(reply, "status", 404)
    fit = show(FIT).wait_for("live")

    def give(count):
        return fit.set(data={"x": list(range(count)), "y": list(range(count))})

    assert (give(400).result["n"], fetched_pyodide(site)) == (400, False)
    with fit.page.expect_worker():
        assert give(401).result["n"] == 401
    assert give(2000).result["n"] == 2000
    give(2001).wait_for("failed")
    fit.set(data={"x": [1, 2], "y": [2, 4]}).wait_for("live")
    assert fit.result["slope"] == 2


def test_a_file_waits_for_its_reader_though_a_line_has_python(site, show):
    site.files["/a.csv"] = "x,y\n1,2\n2,4\n"
    fit = show(f'{FIT}<fitscope-fit src="a.csv" load="intent"></fitscope-fit>').wait_for("live")
    fit.page.set_viewport_size({"width": 1000, "height": 2000})
    expect(fit.page.locator("fitscope-fit[src] .notices button")).to_be_visible()
    assert not fetched_pyodide(site)


@pytest.mark.parametrize("sandbox", [False, True])
def test_on_another_origin_under_the_documented_policy(site, blog, page, sandbox):
    script = f'<script type="module" src="{site.url}/fitscope.js"></script>'
    blog.files["/figure.html"] = script + FIT
    blog.files["/post.html"] = (
        f'<iframe src="figure.html" width="700" height="800" {"sandbox=allow-scripts" * sandbox}>'
    )
    if not sandbox:  # There the worker is made from a data: address, which the policy lacks.
        policy = {"Content-Security-Policy": f"default-src 'none'; {documented_policy(site.url)}"}
        blog.faults["/figure"] = lambda reply: reply.headers.update(policy)
    page.goto(f"{blog.url}/post.html")
    fit = Widget(page.frame_locator("iframe"), "fitscope-fit").wait_for("live")
    assert fit.result["slope"] == pytest.approx(0.5, abs=1e-3)
    assert not fetched_pyodide(site)
