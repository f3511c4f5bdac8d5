"""The studio as tables grow: a drop, an exclusion, a correction, scrolling and a first path."""

import numpy as np

from support.internals import HEAP_BYTES
from support.studio import COUNT_TRAFFIC, Studio

# Rows, columns of numbers, and the levels of one more column, of text.
SHAPES = [(1_000, 20, 0), (100_000, 20, 0), (1_000_000, 10, 0), (20_000, 5, 300)]
CHANGES = 6
# The studio starts on the lasso where the columns outnumber the rows.
WIDE_SHAPES = [(500, 1_000), (1_040, 2_000)]

WATCH = """() => {
  window.blocked = 0;
  new PerformanceObserver((list) => {
    for (const { duration } of list.getEntries()) blocked = Math.max(blocked, duration);
  }).observe({ type: "longtask" });
  window.until = async (holds) => {
    do await new Promise(requestAnimationFrame);
    while (!holds(document.querySelector("fitscope-studio")));
  };
}"""

FIRST_RESULT = """async (name) => {
  await until(({ editor, analysis }) => editor.work?.table.name === name && analysis.fit.current);
  return performance.now() - droppedAt;
}"""

FIRST_PATH = """async () => {
  await until(({ analysis }) => analysis.growing);
  return performance.now() - droppedAt;
}"""

CORRECTED = "() => until(({ editor }) => editor.work.source.edits?.length)"

CLICK_TO_RESULT = """async (control) => {
  const start = performance.now();
  control.click();
  await until(({ analysis }) => analysis.fit.current);
  return performance.now() - start;
}"""

# From the click until no result in sight is out of date, and the browser has painted that.
CLICK_TO_DRAWN = """async (control) => {
  const isInSight = (element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return top < innerHeight && bottom > 56;
  };
  const isBehind = (it) => it.ariaBusy === "true" || (it.table && (it.stale || !it.result));
  const start = performance.now();
  control.click();
  await until((studio) => {
    const results = [...studio.querySelectorAll(".result, .figure > div > *")].filter(isInSight);
    return studio.analysis.fit.current && !studio.analysis.activity && !results.some(isBehind);
  });
  await new Promise((resolve) => setTimeout(resolve));
  return performance.now() - start;
}"""

SCROLL = """async (scroller) => {
  const times = [];
  for (let step = 1; step <= 40; step++) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    scroller.scrollTop = (step / 40) * scroller.scrollHeight;
    scroller.dispatchEvent(new Event("scroll"));
    await scroller.parentElement.updateComplete;
    scroller.offsetHeight;
    times.push(performance.now() - start);
  }
  return times;
}"""


def csv_of(rows, columns, levels):
    """Correlated columns of two decimals each, written as digits without a loop over the rows."""
    random = np.random.default_rng(rows)
    X = random.normal(size=(rows, columns)) + random.normal(size=(rows, 1))
    X[:, -1] += X[:, :3].sum(axis=1)
    hundredths = np.clip(100 * X + 5000, 1000, 9999).astype(np.int32)
    if levels:
        hundredths = np.column_stack([random.integers(0, levels, rows), hundredths])
    cells = np.empty((*hundredths.shape, 6), np.uint8)
    cells[:] = np.frombuffer(b"00.00,", np.uint8)
    for place, unit in zip([0, 1, 3, 4], [1000, 100, 10, 1], strict=True):
        cells[..., place] += (hundredths // unit % 10).astype(np.uint8)
    cells[:, -1, -1] = ord("\n")
    if levels:
        cells[:, 0, [0, 2]] = ord("g"), ord("x")
    names = ["group"] * bool(levels) + [f"x{j}" for j in range(1, columns)] + ["y"]
    return (",".join(names) + "\n").encode() + cells.tobytes()


def longest_block(page):
    """Since this was last asked. The browser reports none under 50 ms."""
    blocked = page.evaluate("() => [blocked, (blocked = 0)][0]")
    return f"{blocked:.0f}" if blocked else "under 50"


def measure_first_path(bench, rows, columns):
    page = bench.new_page()
    studio = Studio(page, bench.site).pick("warm-up.csv", csv_of(50, 4, 0))
    page.evaluate(WATCH)
    studio.drop("timed.csv", csv_of(rows, columns, 0))
    times = [page.evaluate(FIRST_PATH), page.evaluate(FIRST_RESULT, "timed.csv")]
    bench.close_pages()
    return [f"{rows:,} × {columns:,}", *map(float, times)]


def measure(bench, rows, columns, levels):
    page = bench.new_page()
    studio = Studio(page, bench.site).pick("warm-up.csv", csv_of(50, 4, 0))
    page.evaluate(WATCH)
    studio.drop("timed.csv", csv_of(rows, columns, levels))
    first = page.evaluate(FIRST_RESULT, "timed.csv")

    def click(label):
        studio.settle()
        return page.get_by_label(label, exact=True).evaluate(CLICK_TO_RESULT, timeout=0)

    if levels:
        first += click("group")
    # An exclusion brings the comparison into sight, which would cross-validate the lasso first.
    lasso = click("Lasso")
    click("Least squares")
    exclusion = click("Include row 1")
    page.locator("studio-grid td.typable").first.click()
    page.keyboard.type("51\n")
    page.evaluate(CORRECTED)
    studio.settle()
    scrolling = np.median(page.locator(".scroller").evaluate(SCROLL))
    blocked = longest_block(page)
    memory = page.workers[-1].evaluate(HEAP_BYTES) / 1e6
    bench.close_pages()
    shape = f"{rows:,} × {columns}" + (f", and {levels} categories" if levels else "")
    times = [float(each) for each in (first, exclusion, lasso, scrolling)]
    return [shape, *times, blocked, memory]


def measure_change(bench, rows, columns):
    """A predictor goes out and comes back, with each of some sections in sight."""
    page = bench.new_page()
    page.set_viewport_size({"width": 1280, "height": 768})
    page.add_init_script(COUNT_TRAFFIC)
    studio = Studio(page, bench.site)
    page.evaluate(WATCH)
    studio.drop("timed.csv", csv_of(rows, columns, 0))
    page.evaluate(FIRST_RESULT, "timed.csv")
    box, found = page.get_by_label("x5", exact=True), []
    for section in "first screen", "Coefficients", "Diagnostics":
        if section != "first screen":
            page.get_by_role("link", name=section).click()
        box.evaluate(CLICK_TO_DRAWN, timeout=0)
        page.evaluate("takeTraffic()")
        longest_block(page)
        times = [box.evaluate(CLICK_TO_DRAWN, timeout=0) for _ in range(CHANGES)]
        traffic = page.evaluate("takeTraffic()")
        sizes = [sum(traffic[way].values()) / CHANGES / 1000 for way in ("sent", "received")]
        timing = [float(np.median(times)), longest_block(page)]
        found.append([f"{rows:,} × {columns}", section, *timing, *sizes])
    bench.close_pages()
    return found


def run(bench):
    headings = ["table", "drop to first result", "exclude a row", "cross-validated lasso"]
    headings += ["scroll the rows", "longest block", "Python's memory, MB"]
    title = "The studio, in ms, with Python already running"
    bench.table(title, headings, [measure(bench, *shape) for shape in SHAPES])
    headings = ["table", "in sight", "click to drawn, ms", "longest block"]
    headings += ["to Python, kB", "from Python, kB"]
    changes = [*measure_change(bench, 10_000, 20), *measure_change(bench, 1_000_000, 10)]
    bench.table("A change of model in the studio", headings, changes)
    headings = ["table", "drop to first path", "drop to cross-validated lasso"]
    paths = [measure_first_path(bench, *shape) for shape in WIDE_SHAPES]
    bench.table("Wide tables in the studio, in ms", headings, paths)
