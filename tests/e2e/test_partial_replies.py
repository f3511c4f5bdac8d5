"""A large table's path appears as it is computed, and is never taken for the result."""

import numpy as np
from playwright.sync_api import expect

from support.studio import Studio
from support.widgets import run_python

# Every table counts as large, and the work stops for good where the test wants to look.
STALL = """
from fitscope.views import growing, path, remembered
remembered._SLOW = growing.MANY_COLUMNS = 0
def forever(*_):
    while True: pass
{} = forever
"""
# The comparison has made the lasso's path already.
AFRESH = """
from fitscope.views.studio import fitting
fitting.awaits_path = lambda *_: True
"""


def columns():
    X = np.random.default_rng(5).normal(size=(40, 4))
    X[:, 3] += 3 * X[:, 0] - X[:, 1]
    return dict(zip("abcy", X.T.tolist(), strict=True))


def test_a_path_grows_then_awaits_cross_validation_and_cancel_keeps_what_there_is(show, site):
    path = show('<fitscope-path load="eager" embed></fitscope-path>').wait_for("live")
    sentence, state = path.element.locator(".sentence"), "it => [it.stale, it.result.names.length]"
    before = path.element.evaluate(state)[1]
    run_python(path.page, STALL.format("path._reply"))
    path.set(data=columns())
    expect(sentence).to_contain_text("Unfinished. The lasso is known down to")
    expect(sentence).to_contain_text("keeps 3 of the 3 features")
    path.element.get_by_role("button", name="Cancel").click()
    expect(path.element).to_contain_text("The computation was cancelled.")
    expect(sentence).to_contain_text("Unfinished.")
    assert path.element.evaluate(state) == [True, before]
    path.element.get_by_role("button", name="Retry").click()
    path.wait_until("it => !it.stale && it.result.names.length === 3 && it.result.cv")

    run_python(path.page, STALL.format("path.remembered_validation"))
    path.set(data={name: values for name, values in columns().items() if name != "c"})
    expect(sentence).to_contain_text("Not yet cross-validated. Both explain")
    path.element.get_by_role("slider", name="λ").press("Home")
    expect(sentence).to_contain_text("Not yet cross-validated. With λ = 0")
    assert path.element.evaluate(state) == [True, 3]

    # Another file does not wait for that work.
    site.files["/next.csv"] = "u,y\n1,2\n2,5\n3,5\n4,9\n"
    path.set(src="/next.csv").wait_until("it => !it.stale && it.result.names[0] === 'u'")


def test_the_studio_shows_the_path_while_it_chooses_lambda(page, site):
    rows = zip(*columns().values(), strict=True)
    text = "\n".join(["a,b,c,y", *(",".join(map(str, row)) for row in rows)])
    studio = Studio(page, site).pick("abc.csv", text)
    expect(studio.section("comparison")).to_contain_text("The mean alone")
    run_python(page, AFRESH + STALL.format("fitting.validation"))
    page.get_by_label("Lasso", exact=True).check()
    expect(studio.section("picture")).to_contain_text("Unfinished. The lasso is known down to")
    studio.click("Cancel", page.locator(".dock")).click("Retry", page.locator("#in-use"))
    expect(page.locator("studio-picture")).to_be_visible()
    expect(page.locator("studio-growing-path")).to_have_count(0)
