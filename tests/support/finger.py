"""A finger on a touch screen, by the browser's own input events."""

PHONE = {"has_touch": True, "is_mobile": True, "viewport": {"width": 360, "height": 700}}


class Finger:
    """The page's context needs `has_touch`."""

    def __init__(self, page):
        self.session = page.context.new_cdp_session(page)

    def send(self, kind, *places):
        points = [{"x": x, "y": y} for x, y in places]
        self.session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def swipe(self, start, end, steps=8):
        (x0, y0), (x1, y1) = start, end
        self.send("touchStart", start)
        for step in range(1, steps + 1):
            self.send("touchMove", (x0 + (x1 - x0) * step / steps, y0 + (y1 - y0) * step / steps))
        self.send("touchEnd")
