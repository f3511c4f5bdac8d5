"""However Python fails, the widget names the cause, keeps the points, and recovers on Retry."""

import json

import pytest
from playwright.sync_api import expect

from support.widgets import only_worker, run_python

FIT = '<fitscope-fit example="anscombe-1"></fitscope-fit>'
# Too many points for the small interpreter.
MANY = json.dumps({"x": list(range(2001)), "y": list(range(2001))})
LARGE_FIT = f'<fitscope-fit><script type="application/json">{MANY}</script></fitscope-fit>'


def missing(reply):
    reply.status = 404


def wrong_type(reply):
    reply.headers["Content-Type"] = "text/plain"


def cut_halfway(reply):
    reply.sent_bytes = len(reply.body) // 2


def garbled(reply):
    reply.body = bytes(len(reply.body))


def assert_recovers(fit, cause, mend=lambda: None):
    fit.wait_for("failed")
    expect(fit.element.get_by_role("alert")).to_contain_text(cause)
    before = len(fit.data["x"])
    fit.click(0.1, 0.2)
    assert len(fit.data["x"]) == before + 1
    mend()
    fit.button("Retry").click()
    fit.wait_for("live")
    assert fit.result["n"] == before + 1


@pytest.mark.parametrize(
    ("html", "file", "fault", "cause"),
    [
        (FIT, "/worker-", wrong_type, 'MIME type "text/plain"'),
        (FIT, ".wasm", missing, "answered 404"),
        (FIT, ".wasm", cut_halfway, "of its"),
        (FIT, ".wasm", garbled, "damaged"),
        (LARGE_FIT, "/pyodide-", wrong_type, 'MIME type "text/plain"'),
        (LARGE_FIT, "/pyodide.wasm", cut_halfway, "of its"),
        (LARGE_FIT, "/library-", garbled, "damaged"),
        (LARGE_FIT, "/numpy-", cut_halfway, "of its"),
    ],
    ids=lambda value: {FIT: "small", LARGE_FIT: "large"}.get(value),
)
def test_a_faulty_file(site, show, html, file, fault, cause):
    site.faults[file] = fault
    assert_recovers(show(html), cause, site.faults.clear)


def test_archives_with_the_wrong_type_just_work(site, show):
    site.faults[".bin"] = wrong_type
    assert show(FIT).wait_for("live").result["n"] == 11


def test_refused_webassembly(site, show):
    policy = {"Content-Security-Policy": "script-src 'self'"}
    site.faults["/worker-"] = lambda reply: reply.headers.update(policy)
    assert_recovers(show(FIT), "WebAssembly was refused", site.faults.clear)


@pytest.mark.parametrize(
    ("death", "cause"),
    [("close()", "was stopped"), ("setTimeout(() => { throw new Error('boom') })", "boom")],
)
def test_a_dead_worker(show, death, cause):
    fit = show(FIT).wait_for("live")
    fit.page.workers[0].evaluate(f"void setTimeout(() => {death})")
    assert_recovers(fit, cause)


def test_widgets_share_one_worker_and_a_removed_one_frees_its_columns(show):
    fit = show(FIT + '<fitscope-path example="diabetes" load="eager"></fitscope-path>')
    expect(fit.page.locator("[status=live]")).to_have_count(2)
    held = "import fitscope_bridge; fitscope_bridge.held()"
    assert only_worker(fit.page)
    fit.click(0.9, 0.8)
    assert fit.result["n"] == 12
    assert run_python(fit.page, held) == 2 + 11
    fit.page.locator("fitscope-path").evaluate("widget => widget.remove()")
    fit.click(0.1, 0.2)
    assert fit.result["n"] == 13
    assert run_python(fit.page, held) == 2


def in_mid_computation(show):
    """A path widget whose cross-validation has begun, and cannot end while the data has 5 rows."""
    path = show('<fitscope-path load="eager"></fitscope-path>').wait_for("live")
    run_python(
        path.page,
        """
import fitscope.views.remembered as view
real = view.cross_validate
def stuck(X, *arguments, progress, **named):
    progress(0.5)  # of the first of two methods
    while len(X) == 5: pass
    return real(X, *arguments, progress=progress, **named)
view.cross_validate = stuck
""",
    )
    path.set(data={"x": [1, 2, 3, 4, 5], "y": [1, 3, 2, 5, 4]}, **{"lambda": 0})
    expect(path.element.locator("progress")).to_have_attribute("value", "0.25")
    expect(path.element.locator(".stage")).to_contain_class("stale")
    return path


def test_a_worker_killed_in_mid_computation(show):
    spy = """<script>
      Worker = class extends Worker { constructor(...given) { super(...given); self.spied = this } }
    </script>"""
    path = in_mid_computation(lambda html: show(html, head=spy))
    path.page.evaluate("spied.terminate()")
    expect(path.element.get_by_role("alert")).to_contain_text("was stopped")
    path.button("Retry").click()
    assert path.wait_for("live").result["lasso"]["coef"] == pytest.approx([0.8])


def test_cancel_stops_a_computation_and_retry_finishes_it(show):
    path = in_mid_computation(show)
    path.button("Cancel").click()
    expect(path.element.get_by_role("alert")).to_contain_text("cancelled")
    path.button("Retry").click()
    assert path.wait_for("live").result["lasso"]["coef"] == pytest.approx([0.8])


def test_new_data_does_not_wait_for_a_long_computation_on_the_old(show):
    path = in_mid_computation(show)
    path.set(data={"x": [1, 2, 3], "y": [2, 4, 6]})
    assert path.result["lasso"]["coef"] == pytest.approx([2])
