"""What the Embed button gives, pasted into a blog."""

import base64
import gzip
import json
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from support.site import ROOT
from support.snippets import snippet_of, unpacked
from support.studio import Studio
from support.widgets import Widget

NASTY = '</script><img src=x onerror="window.ran=1">{{ x }}\n\n"a,b"'
FIXTURES = ROOT / "tests" / "fixtures"


def publish(blog, page, html):
    path = f"/{len(blog.files)}.html"
    blog.files[path] = f'<!doctype html><meta charset="utf-8">{html}'
    page.goto(blog.url + path)


def packed(content):
    return "1." + base64.urlsafe_b64encode(gzip.compress(content)).decode().rstrip("=")


def test_an_authors_own_path_scrubs_with_no_runtime_and_leaks_nothing(site, blog, show, page):
    X = np.random.default_rng(1).normal(size=(4, 30))
    y = [None, *(X[0] * 3 + X[3])[1:]]
    data = {NASTY: X[0].tolist(), "b": X[1].tolist(), "secret": X[2].tolist(), "y": y}
    author = show("<fitscope-path embed></fitscope-path>")
    author.set(data=data, x=[NASTY, "b"], **{"lambda": 150.5}).wait_for("live")
    expected = author.result
    author.button("Embed").click()
    expect(author.element.locator(".fold")).to_contain_text("must host Fitscope's files")
    expect(author.element.get_by_label("Snippet", exact=True)).to_have_value(
        re.compile('src="/fitscope/')
    )

    snippet = snippet_of(author, site.url)
    assert not re.search(r"\{\{|\n\n|<img", snippet)
    columns = unpacked(snippet)["columns"]
    assert [column["name"] for column in columns] == [NASTY, "b", "y"]
    assert columns[0]["values"]["values"][0] is None

    site.requests.clear()
    publish(blog, page, snippet)
    path = Widget(page, "fitscope-path")
    assert path.result == expected
    path.element.locator("input[type=range]").first.fill("0")
    assert path.result["lambda"] == 0
    assert not [request for request in site.requests if "worker" in request]
    assert page.evaluate("window.ran") is None

    feed = page.context.browser.new_page(java_script_enabled=False)
    publish(blog, feed, snippet)
    expect(feed.locator("fitscope-path p")).to_contain_text("At this λ ridge explains")
    assert (
        feed.locator("fitscope-path p").bounding_box()["height"]
        == path.element.bounding_box()["height"]
    )
    feed.close()


def test_the_iframe_goes_live_in_a_sandbox_and_finds_its_height(site, blog, show, page):
    author = show('<fitscope-fit example="anscombe-1" embed></fitscope-fit>').wait_for("live")
    assert 'example="anscombe-1"' in snippet_of(author, site.url)
    author.click(0.2, 0.2)
    author.element.get_by_label("Residuals").check()
    expected = author.result
    author.element.get_by_label("Theme").select_option("dark")
    snippet = snippet_of(author, site.url, "iframe")

    page.set_viewport_size({"width": 400, "height": 1200})
    publish(blog, page, snippet.replace("<iframe", '<iframe sandbox="allow-scripts"'))
    fit = Widget(page.frame_locator("iframe"), "fitscope-fit").wait_for("live")
    assert fit.result == expected
    expect(fit.element).to_have_attribute("theme", "dark")
    expect(fit.element.get_by_label("Residuals")).to_be_checked()
    expect(page.locator("iframe")).to_have_css(
        "height", f"{fit.element.bounding_box()['height']:.0f}px"
    )


@pytest.mark.parametrize("form", ["element", "iframe"])
def test_snippets_of_version_1_still_open(site, page, form):
    page.goto(
        site.page((FIXTURES / f"snippet-1-{form}.html").read_text().replace("/fitscope/", "/"))
    )
    path = Widget(page.frame_locator("iframe") if form == "iframe" else page, "fitscope-path")
    assert path.result["lambda"] == 4
    assert path.result["names"] == ["a", "b"]
    assert path.result["lasso"]["coef"] == pytest.approx([1.5, 1.5])


def test_a_snippets_contents_are_not_trusted(site, page):
    whole = unpacked((FIXTURES / "snippet-1-element.html").read_text())
    whole["previews"][0]["reply"] = {"lambdas": "<img>", "ridge": 7}
    cases = {
        packed(json.dumps(whole).encode())[:-9]: "damaged",
        packed(b'{"columns": 3}'): "damaged",
        packed(b" " * 50_000_000): "too large",
        "2.abc": "newer Fitscope",
    }
    for stored, cause in cases.items():
        page.goto(f"{site.url}/embed.html#widget=path&stored={stored}")
        expect(page.get_by_role("alert")).to_contain_text(cause)
    for fragment, cause in {
        "widget=<b>": 'no widget called "<b>"',
        "onclick=ran=1": 'no attribute called "onclick"',
        "src=//localhost:1/a.csv": "not on this site",
    }.items():
        page.goto(f"{site.url}/embed.html#{fragment}")
        expect(page.get_by_role("alert")).to_contain_text(cause)

    page.goto(
        f"{site.url}/embed.html#widget=path&lambda=4&stored={packed(json.dumps(whole).encode())}"
    )
    assert Widget(page, "fitscope-path").wait_for("live").result["lasso"]["coef"] == pytest.approx(
        [1.5, 1.5]
    )


def test_the_studio_offers_no_snippet_that_would_become_another_model(site, page):
    rows = "".join(f"{k},{k * k % 7},{k + k % 3}\n" for k in range(1, 13))
    studio = Studio(page, site).drop("a.csv", f"a,b,y\n{rows}".encode()).settle().check("Lasso")
    embeds = page.get_by_role("button", name="Embed", exact=True)
    expect(embeds).to_have_count(2)
    studio.choose("Weights", "formula")
    page.get_by_label("Formula of the weights").fill("1 / a")
    studio.click("Apply").settle()
    expect(embeds).to_have_count(0)
    studio.choose("Weights", "equal").check("Least squares")
    expect(embeds).to_have_count(1)
    studio.check("Intercept", False).settle()
    expect(embeds).to_have_count(0)
