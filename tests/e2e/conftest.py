import re

import pytest
from playwright.sync_api import expect, sync_playwright

from support.site import Site, launch_chromium
from support.warm import FLAGS, PAGE_OPTIONS, VIEWPORT, WarmContext
from support.widgets import Widget

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright, *FLAGS)


@pytest.fixture(scope="session")
def warm_contexts(browser):
    return [WarmContext(browser), WarmContext(browser)]


@pytest.fixture
def site():
    with Site() as served:
        yield served


@pytest.fixture
def blog(tmp_path):
    """Another origin, with none of Fitscope's files."""
    with Site(tmp_path) as served:
        yield served


@pytest.fixture
def new_page(request, browser, warm_contexts):
    """Opens pages with Playwright's context options. An uncaught error on one fails the test.

    Each is another reader's, with storage of its own.
    """
    contexts, errors = [], []
    free = [] if request.node.get_closest_marker("own_context") else list(warm_contexts)

    def open_page(**options):
        if free and options.keys() <= PAGE_OPTIONS:
            page = free.pop().new_page(**options)
        else:
            contexts.append(browser.new_context(**{"viewport": VIEWPORT} | options))
            page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        return page

    yield open_page
    for context in contexts:
        context.close()
    for context in warm_contexts:
        context.clear()
    assert errors == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def show(site, new_page):
    """Opens a post that holds this HTML, and gives its first widget."""

    def open_post(html, head="", **options):
        page = new_page(**options)
        page.goto(site.page(html, head))
        return Widget(page, re.search(r"<(fitscope-\w+)", html)[1])

    return open_post
