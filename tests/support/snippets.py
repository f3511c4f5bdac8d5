"""Take a snippet from the Embed panel, and look inside it."""

import base64
import gzip
import json
import re

from playwright.sync_api import expect

from support.site import ROOT


def snippet_of(widget, folder, form="element"):
    if widget.button("Embed").get_attribute("aria-expanded") == "false":
        widget.button("Embed").dispatch_event("click")
    widget.element.get_by_label("Form of the snippet").select_option(form)
    widget.element.get_by_label("Files at").fill(folder)
    box = widget.element.get_by_label("Snippet", exact=True)
    expect(box).to_have_value(re.compile(re.escape(folder)))
    return box.input_value()


def unpacked(snippet):
    body = re.search(r'x-fitscope">1\.([\w-]+)<', snippet)[1]
    return json.loads(gzip.decompress(base64.urlsafe_b64decode(body + "==")))


def documented_policy(host):
    text = (ROOT / "docs" / "embedding.md").read_text()
    return re.search(r"Content-Security-Policy: (.*)", text)[1].replace("HOST", host)
