"""From an empty cache to the first fit that Python computes, beside stock Pyodide."""

import gzip
import statistics
import threading
import time
from functools import cache

from support.stock import stock_page

LINK_BYTES_PER_SECOND = 10e6 / 8
WIDGET, FULL = "the fit widget", "the path widget, on Pyodide"
# How many times sooner than stock each page should have a result.
ON_LOOPBACK, ON_SLOW_LINK = {WIDGET: 10, FULL: 4}, {WIDGET: 15}
MOST_KILOBYTES = 350

# Points are placed as soon as the element exists, so the first live result is a real fit.
WATCH_THE_WIDGET = """window.firstFit = new Promise((resolve) => {
  customElements.whenDefined("fitscope-fit").then(() => {
    const widget = document.querySelector("fitscope-fit, fitscope-path");
    widget.data = { x: [1, 2, 3, 4, 5], y: [2, 4, 7, 7, 11] };
  });
  addEventListener("fitscope-result", ({ target }) => {
    const isOurs = target.table?.columns[0].values.length === 5;
    if (target.status === "live" && isOurs) resolve(performance.now());
  });
})"""


@cache
def gzipped(body):
    return gzip.compress(body, 6)


def downloaded(site):
    """The gzipped size of everything requested since the list was last cleared."""
    return sum(len(gzipped(site.body_of(path) or b"")) for path in site.requests)


def first_fit(bench, url, page=None):
    """Seconds to the first fit, and megabytes on the way."""
    bench.site.requests.clear()
    page = page or bench.new_page()
    page.add_init_script(WATCH_THE_WIDGET)
    page.goto(url, wait_until="commit")
    page.wait_for_function("window.firstFit !== undefined && document.readyState !== 'loading'")
    return page.evaluate("firstFit") / 1000, downloaded(bench.site) / 1e6


def slow_link():
    """Every reply is gzipped, and all of them share 10 Mbit/s."""
    line = threading.Lock()

    def pace(count):
        with line:
            time.sleep(count / LINK_BYTES_PER_SECOND)

    def fault(reply):
        reply.body, reply.pace = gzipped(reply.body), pace
        reply.headers["Content-Encoding"] = "gzip"

    return fault


def verdict(target, is_met):
    return f"{target}: {'met' if is_met else 'missed'}"


def race(bench, link, rounds, targets):
    """Rows of times, and the megabytes of stock. The pages take turns."""
    urls = {
        WIDGET: bench.site.page("<fitscope-fit></fitscope-fit>"),
        FULL: bench.site.page("<fitscope-path load=eager></fitscope-path>"),
        "the tour": f"{bench.site.url}/index.html",
        "stock": stock_page(bench.site),
    }
    runs = {name: [] for name in urls}
    for _ in range(rounds):
        for name, url in urls.items():
            runs[name].append(first_fit(bench, url))
            bench.close_pages()
    times = {name: statistics.median(seconds for seconds, _ in runs[name]) for name in urls}
    stock = times.pop("stock")
    rows = []
    for name, ours in times.items():
        target = targets.get(name)
        goal = verdict(f"{target}×", stock / ours >= target) if target else ""
        rows.append(
            [f"{name}, {link} (median of {rounds})", ours, stock, f"{stock / ours:.1f}×", goal]
        )
    return rows, runs["stock"][0][1]


def kilobytes_in_use(bench):
    """All that the fit widget fetches while a reader clicks, drags, and opens what it offers."""
    bench.site.requests.clear()
    fit = bench.show("<fitscope-fit squares your-line bands></fitscope-fit>").wait_for("live")
    for place in [(0.3, 0.7), (0.5, 0.4), (0.7, 0.3)]:
        fit.click(*place)
    fit.drag((0.5, 0.4), (0.5, 0.2))
    fit.set(open="options points working")
    fit.button("Add noise").click()
    assert fit.result["n"] == 3
    return downloaded(bench.site) / 1000


def run(bench):
    site = bench.site
    on_loopback, stock = race(bench, "loopback", 7, ON_LOOPBACK)
    site.faults["/"] = slow_link()
    on_slow_link, _ = race(bench, "10 Mbit/s", 3, ON_SLOW_LINK)
    del site.faults["/"]
    headings = ["page and link", "Fitscope, s", "stock Pyodide, s", "ratio", "target"]
    bench.table("Empty cache to the first fit", headings, on_loopback + on_slow_link)

    with bench.persistent_profile() as profile:
        post = site.page("<fitscope-fit></fitscope-fit>")
        first_fit(bench, post, profile.new_page())
        seconds, _ = first_fit(bench, post, profile.new_page())
    fetched_again = [path for path in site.requests if "/assets/" in path]
    ours = kilobytes_in_use(bench)
    goal = verdict(f"{MOST_KILOBYTES} KB", ours <= MOST_KILOBYTES)
    site.requests.clear()
    bench.show('<fitscope-path load="eager"></fitscope-path>').wait_for("live")
    with_pyodide = downloaded(site) / 1e6
    bench.close_pages()
    rows = [
        ["stock Pyodide and NumPy", f"{stock:.2f} MB"],
        ["a widget that needs Pyodide", f"{with_pyodide:.2f} MB"],
        [f"the fit widget, in use ({goal})", f"{ours:.0f} KB"],
        [
            f"a repeat visit ({seconds:.2f} s to the first fit)",
            f"{len(fetched_again)} runtime files",
        ],
    ]
    for example in ["sparse", "diabetes"]:
        site.requests.clear()
        assert bench.show(f'<fitscope-path example="{example}"></fitscope-path>').result
        rows.append([f"a path widget on `{example}`", f"{downloaded(site) / 1000:.1f} KB"])
    bench.table("Downloads", ["what", "gzipped"], rows)
