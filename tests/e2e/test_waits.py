"""Every wait ends, in every widget, and one Retry mends them all. The clock is a fake."""

import threading

import pytest
from playwright.sync_api import expect

from support.site import DIST
from support.widgets import EDITORS, ELEMENTS, Widget

pytestmark = pytest.mark.own_context

PROMISED_MS = 30_000
TABLES = [tag for tag in ELEMENTS if tag not in EDITORS]
# A code cell fetches no data, and no Python until it is run.
FETCHING = [tag for tag in ELEMENTS if tag != "fitscope-code"]
HEAR_WORKERS = """window.heard = [];
Worker = class extends Worker {
  constructor(...given) {
    super(...given);
    const place = heard.push({}) - 1;
    this.addEventListener("message", ({ data }) => {
      // A worker may get its lock before or after it has begun a download.
      if (data.signal === "loading") heard[place] = data;
    });
  }
}"""


def tags(names, attributes='load="intent"'):
    return "".join(f"<{tag} {attributes}></{tag}>" for tag in names)


class Post:
    """A tall page on a host that can be made to fail, and a clock that moves when it is told to."""

    def __init__(self, site, page):
        self.site, self.page = site, page
        self.mended = threading.Event()
        self.widgets = page.locator("main > *")
        self.alerts = page.get_by_role("alert")
        page.add_init_script(HEAR_WORKERS)
        page.clock.install()
        page.goto(site.page(""))
        page.evaluate("window.sameVisit = true")

    def show(self, html):
        """It returns once every widget has begun its downloads."""
        self.page.locator("main").evaluate("(main, html) => { main.innerHTML = html }", html)
        for widget in self.widgets.all():
            widget.evaluate("w => w.updateComplete")
        self.page.wait_for_function(
            "[...document.querySelectorAll('main > *')].every((w) => w.policy.near)"
        )

    def stall(self, part):
        self.site.faults[part] = lambda _: self.mended.wait(120)

    def lose(self, part):
        self.site.faults[part] = lambda reply: setattr(reply, "status", 404)

    def each_says(self, cause):
        for widget in self.widgets.all():
            expect(widget.get_by_role("alert").first).to_contain_text(cause)

    def retry(self):
        self.site.faults.clear()
        self.mended.set()
        self.page.get_by_role("button", name="Retry").last.dispatch_event("click")
        expect(self.alerts).to_have_count(0)
        self.all_are_drawn()
        assert self.page.evaluate("window.sameVisit")

    def all_are_drawn(self):
        for widget in self.widgets.all():
            expect(widget.locator(".footer")).to_be_visible()
            expect(widget).not_to_contain_text("Loading…")
        expect(self.alerts).to_have_count(0)


@pytest.fixture
def post(site, new_page):
    post = Post(site, new_page(viewport={"width": 1000, "height": 1500 * len(ELEMENTS)}))
    yield post
    post.mended.set()


def test_scripts_that_stall(post):
    post.stall("/figure-")
    post.show(tags(ELEMENTS))
    post.page.clock.run_for(PROMISED_MS)
    post.each_says("has stalled")
    post.retry()


def test_a_missing_script_that_the_figures_share_and_data_that_outlives_it(post):
    post.lose("/chunk-")
    post.show(tags(ELEMENTS))
    fit = Widget(post.page, "fitscope-fit").set(data={"x": [1, 2, 3], "y": [2, 4, 7]})
    post.each_says("the server answered 404")
    post.retry()
    assert fit.data == {"x": [1, 2, 3], "y": [2, 4, 7]}


@pytest.mark.parametrize("fault", ["stalled", "damaged"])
def test_examples_and_previews(post, fault):
    post.site.faults[".json"] = lambda reply: reply.headers.update({"Cache-Control": "no-store"})
    post.show(tags(FETCHING))
    post.all_are_drawn()
    post.stall(".json")
    if fault == "damaged":
        post.site.faults[".json"] = lambda reply: setattr(reply, "body", b"<h1>Log in</h1>")
    post.show(tags(FETCHING))
    if fault == "stalled":
        post.page.clock.run_for(PROMISED_MS)
    post.each_says(fault)
    post.retry()


def test_panels_that_stall(post):
    post.show(tags(ELEMENTS, 'load="intent" embed'))
    post.all_are_drawn()
    post.stall("/assets/")
    for opener in post.page.locator(".footer button").all():
        opener.dispatch_event("click")
    post.page.clock.run_for(PROMISED_MS)
    post.each_says("has stalled")
    expect(post.page.get_by_text("Loading…")).to_have_count(0)
    post.retry()


def test_an_archive_that_stalls_is_named_and_time_in_a_pocket_does_not_count(post):
    (numpy,) = (DIST / "assets").glob("numpy-??????????.bin")
    (small,) = (DIST / "assets").glob("micropython.wasm-*.bin")
    post.stall(numpy.name)
    post.stall(small.name)
    post.show(tags(FETCHING, 'load="eager"'))
    post.page.wait_for_function(
        "names => heard.length > 2 && heard.every(({ awaited }) => names.includes(awaited))",
        arg=[numpy.name, small.name],
    )
    assert 0.5 < post.page.locator("fitscope-poly progress").evaluate("bar => bar.value") < 0.9
    post.page.clock.fast_forward("30:00")
    assert post.alerts.count() == 0
    post.page.clock.run_for(PROMISED_MS)
    for widget, tag in zip(post.widgets.all(), FETCHING, strict=True):
        awaited = small if tag == "fitscope-fit" else numpy
        expect(widget.get_by_role("alert").first).to_contain_text(f"{awaited.name} has stalled")
    post.retry()
    expect(post.page.locator("[status=live]")).to_have_count(len(FETCHING), timeout=90_000)


def test_a_group_whose_src_stalls_is_missing_or_has_no_python(post):
    post.site.files["/houses.csv"] = "area,price\n1,3\n2,5\n3,8\n4,9\n5,12\n6,12\n"
    post.lose("/worker-")
    post.stall("/houses.csv")
    with post.page.expect_request("**/houses.csv"):
        post.show(tags(TABLES, 'link="a"').replace(">", ' src="houses.csv">', 1))
    post.page.clock.run_for(PROMISED_MS)
    post.each_says("houses.csv has stalled")

    post.lose("/houses.csv")
    post.page.get_by_role("button", name="Retry").last.click()
    post.each_says("houses.csv: the server answered 404")

    del post.site.faults["/houses.csv"]
    post.page.get_by_role("button", name="Retry").last.click()
    post.each_says("Python is not running")
    expect(post.alerts.filter(has_text="houses.csv")).to_have_count(0)
    post.retry()
    assert Widget(post.page, "fitscope-fit").wait_for("live").result["n"] == 6


def test_one_retry_mends_the_other_frames_of_a_post(site, blog, page):
    site.faults["/figure-"] = lambda reply: setattr(reply, "status", 404)
    frame = f'<iframe src="{site.url}/embed.html#widget=path" width="480" height="700"></iframe>'
    blog.files["/post.html"] = frame * 2
    page.goto(f"{blog.url}/post.html")
    paths = [Widget(frame, "fitscope-path").wait_for("failed") for frame in page.frames[1:]]
    site.faults.clear()
    paths[0].button("Retry").click()
    assert all(path.wait_for("preview").result for path in paths)


def test_on_a_phone_the_message_is_beside_the_plot_and_stays_in_sight(site, new_page):
    site.faults["/worker-"] = lambda reply: setattr(reply, "status", 404)
    page = new_page(viewport={"width": 360, "height": 560})
    page.goto(site.page(tags(FETCHING, 'load="eager"') + '<p style="height: 100vh">'))
    for tag in FETCHING:
        widget = Widget(page, tag)
        expect(widget.element.locator(".footer")).to_be_visible()
        for end in ["start", "end"]:
            widget.element.evaluate("(w, block) => w.scrollIntoView({ block })", end)
            expect(widget.element.get_by_role("alert")).to_be_in_viewport(ratio=0.99)


def test_the_style_sheet_speaks_for_a_script_that_never_comes(site, page):
    site.faults["/fitscope.js"] = lambda reply: setattr(reply, "status", 404)
    page.goto(site.page(tags(ELEMENTS), '<link rel="stylesheet" href="/fitscope.css">'))
    seen = """widgets => widgets.map((w) => getComputedStyle(w, "::before")).filter(
      ({ content, visibility }) => content.includes("not loaded") && visibility === "visible"
    ).length"""
    assert page.locator("main > *").evaluate_all(seen) == 0
    page.evaluate(f"for (const wait of document.getAnimations()) wait.currentTime = {PROMISED_MS}")
    assert page.locator("main > *").evaluate_all(seen) == len(ELEMENTS)
