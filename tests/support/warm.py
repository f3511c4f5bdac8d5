"""Pages that start Python sooner, since its WebAssembly is already compiled.

Chromium shares compiled code within a process, for as long as some page uses it. So a context
is kept from test to test, with a page in it that holds a live interpreter. No test sees another's
storage or cache, because each serves the site from a port of its own.
"""

from support.site import Site
from support.widgets import Widget

# Most interpreters here live for a few seconds, so only their hottest code is worth optimizing.
FLAGS = ["--process-per-site", "--js-flags=--wasm-tiering-budget=200000000"]
VIEWPORT = {"width": 1000, "height": 900}
PAGE_OPTIONS = {"viewport", "color_scheme", "reduced_motion", "forced_colors"}
"""Those of a context's options that can be set for a single page."""


class WarmContext:
    def __init__(self, browser):
        self.browser, self.holder = browser, None

    def new_page(self, viewport=VIEWPORT, **media):
        self.holder = self.holder or self.hold_python()
        page = self.holder.context.new_page()
        page.set_viewport_size(viewport)
        page.emulate_media(**media)
        return page

    def hold_python(self):
        page = self.browser.new_context(viewport=VIEWPORT).new_page()
        with Site() as site:
            page.goto(site.page("<fitscope-solvers load=eager></fitscope-solvers>"))
            Widget(page, "fitscope-solvers").wait_for("live")
        return page

    def clear(self):
        """If this fails, the next test gets a new context."""
        holder, self.holder = self.holder, None
        if not holder:
            return
        for page in holder.context.pages:
            if page is not holder:
                page.close()
        holder.context.unroute_all(behavior="ignoreErrors")
        holder.context.clear_permissions()
        is_real = holder.evaluate("String(setTimeout).includes('[native code]')")
        assert is_real, "A fake clock outlasts its page. Mark the test with `own_context`."
        self.holder = holder
