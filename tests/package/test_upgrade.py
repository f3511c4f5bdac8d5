"""A reader of the old release goes on working after `copy`, behind a server that caches."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from support.installed import run
from support.site import Site
from support.widgets import ELEMENTS, Widget

ASSET = re.compile(rb"-(?=[A-Z0-9]{8}\.(?:js|css)|[0-9a-f]{10}\.(?:js|bin))")


def next_release(package, folder):
    """The same package with a new name for every asset, as if all had changed."""
    shutil.copytree(package, folder)
    for file in list((folder / "dist").rglob("*.*")):
        if file.suffix in (".js", ".html"):
            file.write_bytes(ASSET.sub(b"-next-", file.read_bytes()))
        file.rename(file.with_name(ASSET.sub(b"-next-", file.name.encode()).decode()))
    return folder


@pytest.mark.parametrize("by_hand", [False, True], ids=["copied", "copied by hand"])
def test_an_open_tab_and_a_cached_script_outlive_an_upgrade(package, tmp_path, new_page, by_hand):
    blog = tmp_path / "blog"
    if by_hand:
        shutil.copytree(package / "dist", blog)
    else:
        run(tmp_path, package / "bin" / "fitscope.js", "copy", blog)
    with Site(blog) as site:
        site.faults["/fitscope.js"] = lambda reply: reply.headers.update(
            {"Cache-Control": "max-age=600"}
        )
        tab = new_page(viewport={"width": 1000, "height": 1000 * len(ELEMENTS)})
        # Its figure is so far down that nothing more has been fetched yet.
        tab.goto(site.page('<p style="height: 900vh"></p><fitscope-fit></fitscope-fit>'))
        run(tmp_path, next_release(package, tmp_path / "next") / "bin/fitscope.js", "copy", blog)

        site.requests.clear()
        tab.locator("fitscope-fit").scroll_into_view_if_needed()
        Widget(tab, "fitscope-fit").wait_for("live")
        post = site.page("".join(f'<{tag} load="intent"></{tag}>' for tag in ELEMENTS))
        tab.goto(post)
        expect(tab.locator(".footer")).to_have_count(len(ELEMENTS))
        expect(tab.get_by_role("alert")).to_have_count(0)
        assert not [path for path in site.requests if "-next-" in path]

        site.requests.clear()
        newcomer = new_page()
        newcomer.goto(site.page("<fitscope-fit></fitscope-fit>"))
        Widget(newcomer, "fitscope-fit").wait_for("live")
        assert all("-next-" in path for path in site.requests if "/assets/" in path)
