"""Work a widget as a reader would, and wait for it without sleeping."""

import re

from playwright.sync_api import expect

from support.finger import Finger
from support.site import ROOT

ELEMENTS = re.findall(r'"(fitscope-\w+)"', (ROOT / "web" / "fitscope.ts").read_text())
"""Every tag that the script defines, so that a test which walks them covers a new one."""
EDITORS = ["fitscope-exercise", "fitscope-code"]
"""Those that hold code, and no table."""

SETTLED = """async (widget) => {
  await widget.updateComplete;
  const busy = widget.shadowRoot?.querySelector('[aria-busy="true"]');
  return widget.status === "failed" || (!!widget.result && !widget.stale && !busy);
}"""

WAIT_UNTIL = """(widget, test) => new Promise((resolve, reject) => {
  const limit = setTimeout(() => reject(new Error(`Never true: ${test}`)), 60000);
  const holds = (0, eval)(test);
  const check = async () =>
    (await holds(widget)) ? resolve(clearTimeout(limit)) : requestAnimationFrame(check);
  check();
})"""


class Widget:
    """One element on a page. `element` is its Playwright locator, which sees into its shadow."""

    def __init__(self, page, selector):
        self.page, self.element = page, page.locator(selector).first
        self.canvas = self.element.locator("canvas").first

    def wait_for(self, status):
        expect(self.element).to_have_attribute("status", status, timeout=45_000)
        return self

    def wait_until(self, test):
        """`test` is a JavaScript function of the element."""
        self.element.evaluate(WAIT_UNTIL, test)

    @property
    def result(self):
        """The result of the current state, once it has been drawn."""
        self.wait_until(SETTLED)
        return self.element.evaluate("widget => widget.result")

    @property
    def data(self):
        return self.element.evaluate(
            "w => Object.fromEntries(Object.entries(w.data).map(([k, v]) => [k, Array.from(v)]))"
        )

    def set(self, **properties):
        self.element.evaluate("(w, properties) => { Object.assign(w, properties) }", properties)
        return self

    def button(self, name):
        return self.element.get_by_role("button", name=name, exact=True)

    def at(self, x, y, plot=0):
        """The page's coordinates at these shares of a plot's width and height."""
        canvas = self.element.locator("canvas").nth(plot)
        canvas.scroll_into_view_if_needed()
        box = canvas.bounding_box()
        return box["x"] + x * box["width"], box["y"] + y * box["height"]

    def click(self, x, y, plot=0):
        self.page.mouse.click(*self.at(x, y, plot))

    def drag(self, start, end, plot=0):
        self.page.mouse.move(*self.at(*start, plot))
        self.page.mouse.down()
        self.page.mouse.move(*self.at(*end, plot), steps=4)
        self.page.mouse.up()

    def swipe(self, start, end, plot=0):
        """A finger from start to end. The page's context needs `has_touch`."""
        Finger(self.page).swipe(self.at(*start, plot), self.at(*end, plot))

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)


def await_takeover(page):
    """Wait until Pyodide has taken over from the small interpreter, if that was started."""
    for worker in page.workers:
        if "/worker-small-" in worker.url:
            with worker.expect_event("close"):
                return


def only_worker(page):
    await_takeover(page)
    (worker,) = page.workers
    return worker


def run_python(page, code):
    """The value of Python code, run in the page's own worker once that is live."""
    await_takeover(page)
    return page.workers[-1].evaluate(
        """code => {
          const value = pyodide.runPython(code);
          if (!value?.toJs) return value;
          const copy = value.toJs({ dict_converter: Object.fromEntries, create_pyproxies: false });
          value.destroy();
          return copy;
        }""",
        code,
    )
