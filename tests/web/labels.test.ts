import assert from "node:assert/strict";
import { test } from "node:test";
import { label } from "../../web/plot/labels.ts";
import type { Area, Mark, Plot } from "../../web/plot/plot.ts";

/** Where labels end up among these marks, on a plot whose units are pixels. */
function placed(marks: Mark[], write: (plot: Plot) => void): Area[] {
  const ignore = () => {};
  const plot = {
    width: 400,
    area: { left: 0, top: 0, right: 400, bottom: 300 },
    x: Number,
    y: Number,
    palette: { fontSize: 12 },
    colour: ignore,
    context: { measureText: () => ({ width: 60 }), strokeText: ignore, fillText: ignore },
    marks: [...marks],
    finishes: [],
  } as unknown as Plot;
  write(plot);
  for (const finish of plot.finishes) finish();
  return plot.marks.flatMap((mark) => (mark.kind === "words" ? [mark.box] : []));
}

test("a label with nothing in its way goes where it was asked to", () => {
  const boxes = placed([], (plot) => label(plot, "best", 100, 100, { lift: 10 }));
  assert.deepEqual(boxes, [{ left: 100, right: 160, top: 84, bottom: 96 }]);
});

test("two labels for one point do not overlap", () => {
  const [a, b] = placed([], (plot) => {
    label(plot, "best", 200, 100, {});
    label(plot, "leave-one-out", 200, 100, {});
  });
  assert.ok(a.bottom <= b.top || b.bottom <= a.top || a.right <= b.left || b.right <= a.left);
});

test("a label slides along its curve to get past a column of points", () => {
  const ys = Array.from({ length: 20 }, (_, i) => 15 * i);
  const column: Mark = { kind: "dots", xs: ys.map(() => 30), ys, radius: 4 };
  const along: [number[], number[]] = [
    [0, 400],
    [150, 150],
  ];
  const [box] = placed([column], (plot) => label(plot, "95% confidence", 5, 150, { along }));
  assert.ok(box.left > 34 && box.left < 80 && Math.abs(box.bottom - 150) < 20);
});

test("the name of a point at the top edge stands beside it, and not on it", () => {
  const point: Mark = { kind: "dots", xs: [200], ys: [4], radius: 3.5 };
  const [box] = placed([point], (plot) => label(plot, "row 39", 200, 4, { lift: 4, aside: 9 }));
  assert.deepEqual([box.left, box.top], [209, 2]);
});
