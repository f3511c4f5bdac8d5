import assert from "node:assert/strict";
import { test } from "node:test";
import { Camera, dragged, insideBox } from "../../web/widgets/plane/camera.ts";
import { correlationText } from "../../web/widgets/plane/words.ts";

const WIDE = { left: 30, right: 870, top: 10, bottom: 380 };
const NARROW = { left: 30, right: 300, top: 10, bottom: 380 };
const SIGNS = [-1, 1];
const VIEWS = [-170, -90, -45, 0, 28, 135].flatMap((turn) =>
  [0, 20, 55, 89].map((tilt) => ({ turn, tilt })),
);

test("the box stays inside its area, from every side", () => {
  const corners = SIGNS.flatMap((a) => SIGNS.flatMap((b) => SIGNS.map((up) => [a, b, up])));
  for (const area of [WIDE, NARROW]) {
    for (const angles of VIEWS) {
      for (const [a, b, up] of corners) {
        const { x, y } = new Camera(angles, area).pixel(a, b, up);
        const room = Math.min(x - area.left, area.right - x, y - area.top, area.bottom - y);
        assert.ok(room > -1e-9, JSON.stringify(angles));
      }
    }
  }
});

test("a plane shows its upper face when its corners run anticlockwise on the screen", () => {
  for (const angles of VIEWS) {
    const camera = new Camera(angles, WIDE);
    const [o, a, b] = [camera.pixel(0, 0, 0), camera.pixel(1, 0, 0.7), camera.pixel(0, 1, -0.4)];
    const isAnticlockwise = (a.x - o.x) * (b.y - o.y) < (a.y - o.y) * (b.x - o.x);
    assert.equal(camera.seesTopOf(0.7, -0.4), isAnticlockwise, JSON.stringify(angles));
  }
});

test("the near side follows a drag, which wraps round and stops at the floor", () => {
  const from = { turn: 0, tilt: 20 };
  const [before, after] = [from, dragged(from, { x: 20, y: 0 })].map((angles) =>
    new Camera(angles, WIDE).pixel(0, -1, 0),
  );
  assert.ok(after.x > before.x);
  assert.deepEqual(dragged({ turn: 170, tilt: 5 }, { x: 40, y: -99 }), { turn: -170, tilt: 0 });
});

test("a steep plane is cut at the top and the floor", () => {
  const cut = insideBox([
    [-1, -1, -2],
    [1, -1, 2],
    [1, 1, 2],
    [-1, 1, -2],
  ]);
  assert.deepEqual(cut.map(String).sort(), ["-0.5,-1,-1", "-0.5,1,-1", "0.5,-1,1", "0.5,1,1"]);
});

test("a correlation short of 1 never reads as 1", () => {
  const texts = [1e-17, -0.456, 0.9992, 1 - 1e-9].map(correlationText);
  assert.deepEqual(texts, ["0", "−0.46", "0.999", "nearly 1"]);
});
