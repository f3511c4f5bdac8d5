"""Turning the plane, and each of its sliders, on a screen of pixel ratio 2."""

from bench.harness import GESTURE_HEADINGS, SHARP

# Turning makes no new result, so the harness is told when the picture has been drawn.
TURN = """(step, {point}, widget) => {
  if (!step) point("pointerdown", 0.5, 0.5);
  point("pointermove", 0.5 + 0.3 * Math.cos(step / 9), 0.5 + 0.1 * Math.sin(step / 9));
  widget.updateComplete.then(() => widget.dispatchEvent(new Event("fitscope-result")));
}"""
SWEEP = "(step, {{slide}}) => slide((step % 14) / 13, {})"
NEW_SAMPLE = "(step, _, widget) => { widget.sample = 1 + ((step + 1) % 20) }"
CORRELATED_DATA = """(widget, length) => {
  const bell = (i, seed) => Math.sin(i * i + seed) + Math.sin(i * i * seed) + Math.sin(i * seed);
  const a = Float64Array.from({ length }, (_, i) => bell(i, 2));
  const b = a.map((value, i) => value + bell(i, 3));
  widget.data = { a, b, y: a.map((value, i) => 2 * value + b[i] + 2 * bell(i, 5)) };
}"""


def run(bench):
    widget = bench.show('<fitscope-plane load="eager"></fitscope-plane>', **SHARP)
    widget.wait_for("live")
    made_up = {
        "turning": TURN,
        "new sample": NEW_SAMPLE,
        "correlation slider": SWEEP.format(0),
        "λ slider": SWEEP.format(1),
    }
    rows = [bench.gesture(f"50 points: {name}", widget, act, 112) for name, act in made_up.items()]
    for n in [500, 2000, 100_000]:
        widget.element.evaluate(CORRELATED_DATA, n)
        widget.wait_until(f"w => w.result?.n === {n}")
        for name, act in {"turning": TURN, "λ slider": SWEEP.format(0)}.items():
            rows.append(bench.gesture(f"{n:,} points: {name}", widget, act, 112))
    bench.table("The plane, at pixel ratio 2", GESTURE_HEADINGS, rows)
