from html import escape

from support.widgets import Widget


def cell_tag(code, attributes=""):
    return f"<fitscope-code {attributes}><pre>{escape(code)}</pre></fitscope-code>"


class Cell(Widget):
    def __init__(self, page, index=0):
        super().__init__(page, f"fitscope-code >> nth={index}")
        self.editor = self.element.get_by_role("textbox", name="Python code")
        self.sentence = self.element.locator(".sentence")
        self.output = self.element.get_by_role("group", name="Output")

    @property
    def code(self):
        self.wait_until("w => !!w.figure")
        return self.element.evaluate("w => w.code")

    def write(self, code):
        self.element.scroll_into_view_if_needed()
        self.editor.focus()
        self.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(code)
        self.wait_until(f"w => w.code === {code!r}")

    def after(self, action):
        """The result that this action leads to."""
        self.element.evaluate("w => { w.before = w.result }")
        action()
        self.wait_until("w => w.problem || (w.result && w.result !== w.before && !w.figure.busy)")
        assert self.element.evaluate("w => w.problem?.message") is None
        return self.element.evaluate(
            """({ result: { curve, ...rest } }) =>
              ({ ...rest, curve: curve && { x: [...curve.x], y: [...curve.y] } })"""
        )

    def run(self, code=None):
        if code is not None:
            self.write(code)
        self.element.scroll_into_view_if_needed()
        return self.after(self.button("Run").click)
