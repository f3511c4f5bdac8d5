from support.widgets import Widget


class Exercise(Widget):
    def __init__(self, page, index=0):
        super().__init__(page, f"fitscope-exercise >> nth={index}")
        self.editor = self.element.get_by_role("textbox")
        self.sentence = self.element.locator(".sentence")
        self.details = self.element.get_by_role("region", name="This case")

    @property
    def code(self):
        self.editor.wait_for()
        return "\n".join(self.editor.locator(".cm-line").all_text_contents())

    def write(self, code):
        self.editor.focus()
        self.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(code)

    def grade(self, code, button="Run"):
        self.write(code)
        self.button(button).click()
        return self.result
