"""A finger on a touch screen, by the browser's own input events."""

import time

REST = 0.2
PHONE = {"has_touch": True, "is_mobile": True, "viewport": {"width": 360, "height": 700}}

# The browser answers for a touch at once, and hands it to the page with the next frame.
NEXT_FRAME = "() => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))"
NEXT_CLICK = """() => ({
  promise: new Promise((resolve, reject) => {
    addEventListener("click", () => setTimeout(resolve), { capture: true, once: true });
    setTimeout(() => reject(new Error("The tap gave no click.")), 30000);
  }),
})"""


class Finger:
    """The page's context needs `has_touch`. Each method returns once the page has had the touch."""

    def __init__(self, page):
        self.page, self.session = page, page.context.new_cdp_session(page)

    def _dispatch(self, kind, *places, ago=0):
        points = [{"x": x, "y": y} for x, y in places]
        event = {"type": kind, "touchPoints": points, "timestamp": time.time() - ago}
        self.session.send("Input.dispatchTouchEvent", event)

    def send(self, kind, *places, ago=0):
        self._dispatch(kind, *places, ago=ago)
        self.page.evaluate(NEXT_FRAME)

    def tap(self, target):
        """Taps a place or an element. The click follows in the browser's own time."""
        clicked = self.page.evaluate_handle(NEXT_CLICK)
        if isinstance(target, tuple):
            self.page.touchscreen.tap(*target)
        else:
            target.tap()
        clicked.evaluate("it => it.promise")

    def swipe(self, start, end, steps=8):
        """It seems to rest before it lifts, so that the page does not glide on."""
        (x0, y0), (x1, y1) = start, end
        self._dispatch("touchStart", start, ago=REST)
        for step in range(1, steps + 1):
            place = (x0 + (x1 - x0) * step / steps, y0 + (y1 - y0) * step / steps)
            self._dispatch("touchMove", place, ago=REST)
        self.send("touchEnd")
