"""Every slider and drag of the polynomial and diagnostics widgets, and both on growing data."""

from bench.harness import GESTURE_HEADINGS, SHARP

SLIDE = "(step, {{slide}}) => slide(Math.abs((step % 30) - 15) / 15, {index})"
HOLD_DEGREE = """(step, {slide}, widget) => {
  const slider = widget.shadowRoot.querySelector("input[type=range]");
  if (!step) slider.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
  slide(Math.abs((step % 30) - 15) / 15);
}"""
DRAG = """(step, {point}) => {
  if (!step) point("pointerdown", 0.5, 0.3);
  point("pointermove", 0.5 + 0.2 * Math.cos(step / 5), 0.45 + 0.2 * Math.sin(step / 5));
}"""
SCRUB = """(step, {point}) => {
  if (!step) point("pointerdown", 0.5, 0.5, 1);
  point("pointermove", 0.3 + 0.15 * (step % 4), 0.5, 1);
}"""
SELECT = "(step, _, widget) => widget.selected = step % 10"
RELEASE = """widget => {
  for (const held of widget.shadowRoot.querySelectorAll("canvas, input[type=range]")) {
    held.dispatchEvent(new PointerEvent("pointercancel", { bubbles: true }));
  }
}"""
MAKE_TABLE = """(widget, [rows, columns]) => {
  const noise = (k) => Float64Array.from({ length: rows }, (_, i) => Math.sin(i * i * k));
  const xs = Array.from({ length: columns }, (_, j) => noise(1 + j / 7));
  const y = noise(0.37).map((value, i) => value + Math.sin(3 * xs[0][i]));
  widget.made = { ...Object.fromEntries(xs.map((x, j) => [`x${j}`, x])), y };
}"""
LOAD = "(step, _, widget) => { widget.data = widget.made }"
SIZES = [1000, 10_000, 100_000]


def timed(bench, title, widget, act, count=150):
    assert widget.result
    row = bench.gesture(title, widget, act, count)
    widget.element.evaluate(RELEASE)
    return row


def poly_gestures(bench, widget):
    for example in ("sine", "misspecified"):
        for penalty in ("none", "ridge", "lasso"):
            gestures = {"degree slider": HOLD_DEGREE, "drag at degree 15": DRAG}
            if penalty != "none":
                gestures["λ slider"] = SLIDE.format(index=1)
            for name, act in (gestures | {"drag on the error plot": SCRUB}).items():
                widget.element.evaluate("(widget, name) => widget.showExample(name)", example)
                widget.set(penalty=penalty, degree=15, resample=True)
                yield timed(bench, f"{example}, penalty {penalty}: {name}", widget, act)


def diagnostics_gestures(bench, widget):
    for example in ("anscombe-3", "misspecified"):
        yield timed(bench, f"{example}: drag", widget.set(example=example), DRAG)
    for example in ("well-specified", "diabetes"):
        yield timed(bench, f"{example}: select", widget.set(example=example), SELECT)


def on_growing_data(bench, widget, columns, gestures):
    for rows in SIZES:
        widget.element.evaluate(MAKE_TABLE, [rows, columns])
        for name, act in ({"new data": LOAD} | gestures).items():
            title = f"{rows:,} rows × {columns}: {name}"
            yield timed(bench, title, widget, act, 5 if act == LOAD else 15)


def run(bench):
    widget = bench.show("<fitscope-poly></fitscope-poly>", **SHARP).wait_for("live")
    rows = list(poly_gestures(bench, widget))
    widget.set(penalty="none", resample=False)
    rows += on_growing_data(bench, widget, 1, {"degree slider": HOLD_DEGREE, "drag": DRAG})
    bench.table("Polynomials", GESTURE_HEADINGS, rows)
    bench.close_pages()

    widget = bench.show("<fitscope-diagnostics></fitscope-diagnostics>", **SHARP).wait_for("live")
    rows = list(diagnostics_gestures(bench, widget))
    rows += on_growing_data(bench, widget, 1, {"drag": DRAG})
    rows += on_growing_data(bench, widget, 20, {"select": SELECT})
    bench.table("Diagnostics", GESTURE_HEADINGS, rows)
