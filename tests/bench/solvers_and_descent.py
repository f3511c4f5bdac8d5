"""Every slider and drag of the solvers and descent widgets."""

from bench.harness import GESTURE_HEADINGS, SHARP

SWEEP = "(step, {{slide}}) => slide((step % 21) / 20, {})"
SCRUB = """(step, {{point}}) => {{
  if (!step) point("pointerdown", 0.5, 0.5, {0});
  point("pointermove", 0.25 + 0.15 * (step % 4), 0.5, {0});
}}"""
CIRCLE = """(step, {point}) => {
  if (!step) point("pointerdown", 0.5, 0.5);
  point("pointermove", 0.5 + 0.3 * Math.cos(step / 9), 0.5 + 0.3 * Math.sin(step / 9));
}"""

SOLVERS = {"gap slider": SWEEP.format(0), "drag along the curves": SCRUB.format(0)}
DESCENT = {
    "step slider": "(step, {slide}) => slide((1 + (step % 20)) / 20, 1)",
    "drag along the loss": SCRUB.format(2),
    "drag the start": CIRCLE,
    "rate slider": SWEEP.format(0),
}
CASES = [
    ("solvers", 'example="five-features"', SOLVERS),
    ("solvers", 'example="diabetes"', SOLVERS),
    ("descent", 'example="line"', DESCENT),
    ("descent", 'example="mixed-scales"', DESCENT),
    ("descent", 'example="diabetes"', DESCENT),
    ("descent", 'example="mixed-scales" standardize="false" steps="2000"', DESCENT),
]


def run(bench):
    rows = []
    for name, attributes, gestures in CASES:
        html = f'<fitscope-{name} load="eager" {attributes}></fitscope-{name}>'
        widget = bench.show(html, **SHARP).wait_for("live")
        for gesture, act in gestures.items():
            rows.append(bench.gesture(f"{name} `{attributes}`: {gesture}", widget, act, count=168))
        bench.close_pages()
    bench.table("Solvers and descent", GESTURE_HEADINGS, rows)
