"""The manual explains every word that `hide` accepts, and no other."""

import re

from playwright.sync_api import expect

from support.site import ROOT
from support.widgets import EDITORS, ELEMENTS


def explained_in(section):
    """The words in the first column of its table of `hide`."""
    table = section.split("| `hide` | leaves out |\n")[1].split("\n\n")[0]
    first_cells = " ".join(row.split("|")[1] for row in table.splitlines())
    return set(re.findall(r"`([\w-]+)`", first_cells))


def test_the_manual_explains_the_words_that_each_element_accepts(page, site):
    manual = (ROOT / "docs" / "widgets.md").read_text(encoding="utf-8")
    introduction, *sections = manual.split("\n## ")
    page.goto(site.page("".join(f'<{tag} hide="?" load="intent"></{tag}>' for tag in ELEMENTS)))
    for tag in ELEMENTS:
        page.locator(tag).scroll_into_view_if_needed()
        complaint = page.locator(tag).get_by_role("alert").first
        expect(complaint).to_contain_text("one or more of")
        accepted = re.search(r"one or more of (.*?)\.", complaint.inner_text())[1].split(", ")

        (section,) = [text for text in sections if text.startswith(f"`<{tag}>`")]
        explained = explained_in(introduction) | explained_in(section)
        if tag in EDITORS:
            explained -= {"examples", "undo"}
        assert explained == set(accepted), tag
