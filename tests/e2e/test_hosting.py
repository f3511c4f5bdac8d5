"""What a host, a page's style or an old browser could spoil."""

import gzip
import re

from playwright.sync_api import expect

from support.site import DIST, ROOT
from support.snippets import snippet_of
from support.widgets import EDITORS, ELEMENTS, Widget

TABLES = [tag for tag in ELEMENTS if tag not in EDITORS]


def test_the_download_is_the_size_that_the_readme_says(site, show):
    readme = " ".join((ROOT / "README.md").read_text().split())
    usual, most = re.search(r"(\d+) MB to .*? under (\d+) MB from a host", readme).groups()
    show('<fitscope-path load="eager"></fitscope-path>').wait_for("live")
    # This server compresses nothing.
    bodies = [site.body_of(path) for path in site.requests]
    assert sum(map(len, bodies)) < int(most) * 1e6
    assert round(sum(len(gzip.compress(body, 1)) for body in bodies) / 1e6) == int(usual)


def test_no_style_needs_what_the_oldest_browsers_lack():
    for file in [*DIST.rglob("*.css"), *DIST.rglob("*.js")]:
        text = file.read_text()
        assert "light-dark(" not in text, file.name
        assert not re.search(r"[{;}]&[:.\[ ]", text), file.name
        assert text.count("-webkit-user-select:") * 2 == text.count("user-select:"), file.name


def test_a_page_that_fades_to_dark_leaves_no_menu_white(show):
    css = """<style>
      body { color: #111; background: #fff; transition: background-color 1000s }
      body.dark { color: #eee; background: rgb(20, 30, 40) }
    </style>"""
    page = show("".join(f'<{tag} load="intent"></{tag}>' for tag in ELEMENTS), head=css).page
    page.set_viewport_size({"width": 1000, "height": 1000 * len(ELEMENTS)})
    expect(page.locator(".frame[data-scheme=light]")).to_have_count(len(ELEMENTS))
    page.evaluate("document.body.className = 'dark'")
    expect(page.locator(".frame[data-scheme=dark]")).to_have_count(len(ELEMENTS))
    menus = page.locator("select").all()
    assert len(menus) >= len(ELEMENTS)
    for menu in menus:
        expect(menu).not_to_have_css("background-color", "rgb(255, 255, 255)")
    page.evaluate("for (const fade of document.body.getAnimations()) fade.finish()")
    for menu in menus:
        expect(menu).to_have_css("background-color", "rgb(20, 30, 40)")


def assert_no_frame_scrolls(page, column):
    page.locator("main").evaluate("(main, width) => main.style.width = `${width}px`", column)
    fits = """column => Math.abs(innerWidth - column) <= 4 &&
      document.body.getBoundingClientRect().height <= innerHeight"""
    for frame in page.frames[1:]:
        frame.wait_for_function(fits, arg=column)


def test_an_iframe_never_scrolls_in_any_column(site, blog, show):
    site.faults["/worker-"] = lambda reply: setattr(reply, "body", b"")
    figures = "".join(f'<{tag} load="intent" embed></{tag}>' for tag in TABLES)
    page = show(figures, viewport={"width": 1000, "height": 1000 * len(TABLES)}).page
    post = "".join(snippet_of(Widget(page, tag), site.url, "iframe") for tag in TABLES)
    blog.files["/post.html"] = f"<!doctype html><main>{re.sub('<script.*?</script>', '', post)}"
    page.goto(f"{blog.url}/post.html")
    for frame in page.frames[1:]:
        expect(frame.locator(".footer")).to_be_visible()
    for column in [340, 580, 612, 630]:
        assert_no_frame_scrolls(page, column)

    # With the script, even a height that is no whole number, in a frame that has a border.
    page.add_style_tag(content="iframe { box-sizing: border-box; border: 2px solid !important }")
    page.add_script_tag(url=f"{site.url}/embed-height.js")
    for frame in page.frames[1:]:
        frame.add_style_tag(content="main { padding-bottom: 10.3px }")
    assert_no_frame_scrolls(page, 580)


def test_two_frames_of_one_figure_each_keep_their_own_readers_points(site, blog, page):
    frame = f'<iframe src="{site.url}/embed.html#widget=fit" width="480" height="600"></iframe>'
    blog.files["/post.html"] = frame * 2
    page.goto(f"{blog.url}/post.html")
    first, second = (
        Widget(page.frame_locator(f"iframe >> nth={i}"), "fitscope-fit") for i in (0, 1)
    )
    for fit, points in [(first, 2), (second, 1)]:
        fit.wait_until("w => !!w.figure && !!w.table")
        for i in range(points):
            fit.canvas.click(position={"x": 100 + 80 * i, "y": 100})
    page.reload()
    for fit, points in [(first, 2), (second, 1)]:
        expect(fit.button("Start afresh")).to_be_visible()
        assert len(fit.data["y"]) == points
