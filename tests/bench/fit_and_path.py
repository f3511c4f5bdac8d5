"""The main job: dragging a point, scrubbing λ, and one refit beside the other ways to get it."""

import numpy as np

from bench.harness import GESTURE_HEADINGS, SHARP
from support.internals import HEAP_BYTES
from support.site import ROOT
from support.stock import stock_page
from support.stress import TAGS
from support.widgets import await_takeover, only_worker

MOST_ON_MICROPYTHON = 400

# Columns that share a factor, so that they are correlated by `overlap`.
MAKE_DATA = """([rows, width, overlap]) => {
  let state = 7;
  const uniform = () => ((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) + 0.5) / 2 ** 32;
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  const shared = Float64Array.from({ length: rows }, normal);
  const columns = Array.from({ length: width }, () =>
    shared.map((value) => Math.sqrt(overlap) * value + Math.sqrt(1 - overlap) * normal()));
  const y = shared.map((_, i) => normal() + columns.slice(0, 5).reduce((sum, x) => sum + x[i], 0));
  return { ...Object.fromEntries(columns.map((x, j) => [width > 1 ? `x${j + 1}` : "x", x])), y };
}"""

LOAD = f"""(widget, shape) => new Promise((resolve) => {{
  const data = ({MAKE_DATA})(shape);
  const start = performance.now();
  widget.addEventListener("fitscope-result", () => resolve(performance.now() - start));
  widget.data = data;
}})"""

DRAG = """(step, { point }) => {
  if (step === 0) point("pointerdown", 0.5, 0.5);
  point("pointermove", 0.6 + 0.2 * Math.cos(step / 9), 0.45 + 0.3 * Math.sin(step / 9));
}"""
# The slider rests only on its stops, and a key goes to the next.
SCRUB = """(step, tools, widget) => {
  const slider = widget.shadowRoot.querySelector("input[type=range]");
  const place = slider.valueAsNumber / slider.max;
  if (step === 0 || place > 0.9) globalThis.heading = "ArrowLeft";
  if (place < 0.2) globalThis.heading = "ArrowRight";
  const key = globalThis.heading ?? "ArrowLeft";
  slider.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
}"""
MIX = "(step, { slide }) => slide((step % 19) / 19, 1)"

# Each way is timed in batches, because one call is shorter than the browser's clock can tell.
TIME_REFITS = f"""async ([rows, source]) => {{
  const {{ x, y }} = ({MAKE_DATA})([rows, 1, 0]);
  const refit = (0, eval)(source)(x, y);
  const times = [];
  for (let batch = 0; batch < 9; batch++) {{
    const start = performance.now();
    for (let k = 0; k < 8; k++) await refit(8 * batch + k);
    times.push((performance.now() - start) / 8);
  }}
  return times;
}}"""

# Each way moves one point, and fits them all again.
OURS = """(x, y) => {
  const widget = document.querySelector("fitscope-fit");
  return (k) => new Promise((resolve) => {
    const moved = (name, values) =>
      ({ name, kind: "number", values: values.slice().fill(k, 0, 1) });
    widget.addEventListener("fitscope-result", resolve, { once: true });
    widget.table = { columns: [moved("x", x), moved("y", y)], origin: x };
  });
}"""
PLAIN = """(x, y) => {
  const lists = [[...x], [...y]];
  return (k) => { lists[0][0] = lists[1][0] = k; return refit(...lists); };
}"""
D3 = """(x, y) => {
  const points = Array.from(x, (value, i) => [value, y[i]]);
  return (k) => { points[0] = [k, k]; return d3.regressionLinear()(points); };
}"""


def loaded(bench, html, shape, **options):
    widget = bench.show(html, **options).wait_for("live")
    if "fitscope-fit" in html and shape[0] > MOST_ON_MICROPYTHON:
        widget.element.evaluate(LOAD, [5000, 1, 0])  # This fetches Pyodide, which is not timed.
        await_takeover(widget.page)
    return widget, widget.element.evaluate(LOAD, shape)


def gestures(bench):
    fit = "<fitscope-fit residuals bands></fitscope-fit>"
    path = '<fitscope-path example="diabetes" load="eager"></fitscope-path>'
    rows = []

    def add(title, widget, act, count=240, slowdown=1):
        session = widget.page.context.new_cdp_session(widget.page)
        session.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        rows.append(bench.gesture(title, widget, act, count))
        bench.close_pages()

    for n in [10, 100, MOST_ON_MICROPYTHON, 1000, 10_000, 100_000]:
        widget, _ = loaded(bench, fit, [n, 1, 0], **SHARP)
        add(f"drag among {n:,} points, with bands and residuals, pixel ratio 2", widget, DRAG)
    add("the same at 1,000,000, pixel ratio 1", loaded(bench, fit, [1_000_000, 1, 0])[0], DRAG, 30)
    slow, _ = loaded(bench, fit, [10_000, 1, 0])
    add("the same at 10,000, pixel ratio 1, main thread 4× slower", slow, DRAG, slowdown=4)

    def path_with(attributes="", options=SHARP):
        return bench.show(path.replace(" load", f" {attributes} load"), **options).wait_for("live")

    add("scrub λ, diabetes", path_with(), SCRUB)
    add("the same, pixel ratio 1, main thread 4× slower", path_with("", {}), SCRUB, slowdown=4)
    add("scrub λ, 60 × 400", loaded(bench, path, [60, 400, 0.5], **SHARP)[0], SCRUB)
    add("scrub λ with “Why lasso gives zeros” open", path_with('open="zeros"'), SCRUB)
    add("elastic-net mix, diabetes", path_with('open="objective"'), MIX)
    bench.table("Gestures in the fit and path widgets", GESTURE_HEADINGS, rows)


def refits(bench):
    # Hidden, so that nothing is drawn: the other two draw nothing either.
    ours = bench.show('<fitscope-fit load="eager" hidden></fitscope-fit>').wait_for("live").page
    stock = bench.new_page()
    stock.goto(stock_page(bench.site))
    stock.evaluate("firstFit")
    stock.add_script_tag(path=ROOT / "node_modules/d3-regression/dist/d3-regression.js")
    rows = []
    for n in [10_000, 100_000]:
        ways = [(ours, OURS), (stock, PLAIN), (stock, D3)]
        # The ways take turns, and the first rounds only let the browser finish compiling.
        rounds = [[page.evaluate(TIME_REFITS, [n, way]) for page, way in ways] for _ in range(5)]
        mine, plain, d3 = np.median(rounds[2:], axis=(0, 2))
        rows.append([f"{n:,}", mine, plain, f"{plain / mine:.1f}×", d3])
    headings = ["points", "Fitscope, ms", "plain Pyodide, ms", "ratio", "d3-regression, ms"]
    bench.table("One refit, from state to result", headings, rows)
    bench.close_pages()


def growth(bench):
    rows = []
    for tag in TAGS:
        width = 1 if tag in ["fit", "poly"] else 8
        row = [f"{tag}, {width} × rows"]
        for n in [10_000, 100_000, 1_000_000]:
            html = f'<fitscope-{tag} load="eager"></fitscope-{tag}>'
            widget, milliseconds = loaded(bench, html, [n, width, 0.9])
            heap = only_worker(widget.page).evaluate(HEAP_BYTES)
            row.append(f"{milliseconds:,.0f} ms, {heap / 1e6:.0f} MB")
            bench.close_pages()
        rows.append(row)
    headings = ["widget", "10,000 rows", "100,000", "1,000,000"]
    bench.table("From `data` to a picture, with the WebAssembly heap", headings, rows)


def idle(bench):
    html = "".join(f'<fitscope-{tag} load="eager"></fitscope-{tag}>' for tag in (TAGS * 2)[:10])
    page = bench.show(html).page
    page.wait_for_function("document.querySelectorAll('[status=live]').length === 10")
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable")

    def script_seconds():
        page.wait_for_timeout(2000)
        metrics = session.send("Performance.getMetrics")["metrics"]
        return next(metric["value"] for metric in metrics if metric["name"] == "ScriptDuration")

    before = script_seconds()
    heap = only_worker(page).evaluate(HEAP_BYTES) / 1e6
    row = [len(page.workers), heap, 1000 * (script_seconds() - before)]
    bench.table("Ten widgets", ["interpreters", "WebAssembly, MB", "script in 2 s idle, ms"], [row])


def run(bench):
    for part in [gestures, refits, growth, idle]:
        part(bench)
