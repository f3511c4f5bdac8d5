"""A finger on a touch screen, by the browser's own input events."""

import time

REST = 0.2
PHONE = {"has_touch": True, "is_mobile": True, "viewport": {"width": 360, "height": 700}}


class Finger:
    """The page's context needs `has_touch`."""

    def __init__(self, page):
        self.session = page.context.new_cdp_session(page)

    def send(self, kind, *places, ago=0):
        points = [{"x": x, "y": y} for x, y in places]
        event = {"type": kind, "touchPoints": points, "timestamp": time.time() - ago}
        self.session.send("Input.dispatchTouchEvent", event)

    def swipe(self, start, end, steps=8):
        """It seems to rest before it lifts, so that the page does not glide on."""
        (x0, y0), (x1, y1) = start, end
        self.send("touchStart", start, ago=REST)
        for step in range(1, steps + 1):
            place = (x0 + (x1 - x0) * step / steps, y0 + (y1 - y0) * step / steps)
            self.send("touchMove", place, ago=REST)
        self.send("touchEnd")
