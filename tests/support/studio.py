"""Work the studio as a user would, and wait for it without sleeping."""

import csv
import io
import runpy
from pathlib import Path

from playwright.sync_api import expect

from support.widgets import WAIT_UNTIL

SETTLED = """async (studio) => {
  await studio.updateComplete;
  const { importer, entry, analysis, autosave } = studio;
  const storing = autosave.atRisk && !autosave.failure;
  const busy = importer.requests.task || entry.requests.task || analysis.activity;
  return studio.started && !busy && !storing;
}"""

DROP = """async ([url, name]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([await (await fetch(url)).blob()], name));
  window.droppedAt = performance.now();
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""

# Counts the bytes of arrays, and of text, in the messages to and from workers.
COUNT_TRAFFIC = """
let traffic;
window.takeTraffic = () => {
  const seen = traffic;
  traffic = { sent: { arrays: 0, text: 0 }, received: { arrays: 0, text: 0 } };
  return seen;
};
takeTraffic();
const count = (value, into) => {
  if (typeof value === "string") into.text += value.length;
  else if (value?.byteLength !== undefined) into.arrays += value.byteLength;
  else if (value instanceof Map) count([...value.values()], into);
  else if (value) for (const part of Object.values(value)) count(part, into);
};
window.Worker = class extends Worker {
  constructor(...options) {
    super(...options);
    this.addEventListener("message", ({ data }) => count(data, traffic.received));
  }
  postMessage(message, transfer) {
    count(message, traffic.sent);
    super.postMessage(message, transfer);
  }
};
"""


class Studio:
    def __init__(self, page, site, suffix=""):
        self.page, self.site = page, site
        self.element = page.locator("fitscope-studio")
        page.goto(f"{site.url}/studio.html{suffix}")
        self.settle()

    def settle(self):
        self.element.evaluate(WAIT_UNTIL, SETTLED)
        return self

    def reload(self):
        self.page.once("dialog", lambda dialog: dialog.accept())
        self.page.reload()
        return self.settle()

    def pick(self, name, content=None):
        """Chooses a file: a path, or a name with its text or bytes."""
        content = Path(name).read_bytes() if content is None else content
        buffer = content.encode() if isinstance(content, str) else content
        file = {"name": Path(name).name, "mimeType": "", "buffer": buffer}
        self.page.locator("input[type=file]").first.set_input_files(file)
        return self.settle()

    def drop(self, name, content):
        self.site.files["/dropped"] = content
        self.page.evaluate(DROP, ["/dropped", name])
        return self

    def section(self, name):
        return self.page.locator(f"section#{name}")

    def click(self, name, within=None):
        (within or self.page).get_by_role("button", name=name, exact=True).first.click()
        return self.settle()

    def choose(self, label, option):
        self.page.get_by_label(label, exact=True).select_option(label=option)
        return self.settle()

    def check(self, label, on=True):
        self.page.get_by_label(label, exact=True).set_checked(on)
        return self.settle()

    def shows(self, text):
        expect(self.element).to_contain_text(text)
        return self

    def download(self, button, within=None):
        with self.page.expect_download() as download:
            (within or self.page).get_by_role("button", name=button, exact=True).click()
        return download.value.path()

    def table(self, button):
        """An exported CSV, as a list of rows."""
        text = self.download(button).read_bytes().decode("utf-8-sig")
        return list(csv.reader(io.StringIO(text, newline="")))

    def coefficients(self):
        return {row[0]: float(row[1]) for row in self.table("Coefficients")[1:]}

    def script(self):
        """The variables of the exported script, once it has run."""
        return runpy.run_path(str(self.download("Download the script")))

    def link(self):
        self.click("Copy a link")
        return self.page.get_by_label("Link", exact=True).input_value()

    @property
    def formula_box(self):
        return self.page.get_by_label("Formula", exact=True)

    def formula(self, text):
        self.formula_box.fill(text)
        self.formula_box.press("Enter")
        return self.settle()
