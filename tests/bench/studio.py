"""The studio from a drop to its first result, an exclusion and scrolling, as tables grow."""

import numpy as np

from support.internals import HEAP_BYTES
from support.studio import COUNT_TRAFFIC, Studio

# Rows, columns of numbers, and the levels of one more column, of text.
SHAPES = [(1_000, 20, 0), (100_000, 20, 0), (1_000_000, 10, 0), (20_000, 5, 300)]
CHANGES = 6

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

CLICK_TO_RESULT = """async (control) => {
  const start = performance.now();
  control.click();
  await until(({ analysis }) => analysis.fit.current);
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
    exclusion, lasso = click("Include row 1"), click("Lasso")
    scrolling = np.median(page.locator(".scroller").evaluate(SCROLL))
    blocked = page.evaluate("blocked")
    memory = page.workers[-1].evaluate(HEAP_BYTES) / 1e6
    bench.close_pages()
    shape = f"{rows:,} × {columns}" + (f", and {levels} categories" if levels else "")
    times = [float(each) for each in (first, exclusion, lasso, scrolling)]
    return [shape, *times, f"{blocked:.0f}" if blocked else "under 50", memory]


def measure_change(bench, rows, columns):
    """A predictor goes out and comes back, with the controls and the coefficients in sight."""
    page = bench.new_page()
    page.add_init_script(COUNT_TRAFFIC)
    studio = Studio(page, bench.site)
    page.evaluate(WATCH)
    studio.drop("timed.csv", csv_of(rows, columns, 0))
    page.evaluate(FIRST_RESULT, "timed.csv")
    studio.settle()
    page.evaluate("takeTraffic()")
    box, times = page.get_by_label("x5", exact=True), []
    for _ in range(CHANGES):
        times.append(box.evaluate(CLICK_TO_RESULT, timeout=0))
        studio.settle()
    traffic = page.evaluate("takeTraffic()")
    bench.close_pages()
    sizes = [sum(traffic[way].values()) / CHANGES / 1000 for way in ("sent", "received")]
    return [f"{rows:,} × {columns}", float(np.median(times)), *sizes]


def run(bench):
    headings = ["table", "drop to first result", "exclude a row", "cross-validated lasso"]
    headings += ["scroll the rows", "longest block", "Python's memory, MB"]
    title = "The studio, in ms, with Python already running"
    bench.table(title, headings, [measure(bench, *shape) for shape in SHAPES])
    headings = ["table", "to the new coefficients, ms", "to Python, kB", "from Python, kB"]
    changes = [measure_change(bench, *shape) for shape in [(10_000, 20), (1_000_000, 10)]]
    bench.table("A change of model in the studio", headings, changes)
