/** One method's coefficients against λ. */
import { short, whole } from "../../plot/format.ts";
import { DASHED, fill, horizontalRule, type Stroke, stroke } from "../../plot/lines.ts";
import type { Pixel, Plot } from "../../plot/plot.ts";
import { spread, text, textWidth } from "../../plot/text.ts";
import { cursor, lambdaAxes, pixelOf, stopNearest } from "./lambda-axis.ts";
import type { Method } from "./methods.ts";
import type { Scene } from "./scene.ts";

const MOST_LABELS = 12;
const MOST_DOTS = 40;
const LEADER = 14;

export class CoefficientPlot {
  private labels: { feature: number; y: number }[] = [];

  constructor(
    private readonly plot: Plot,
    private readonly method: Method,
  ) {}

  paint(scene: Scene, stop: number, highlighted?: number): void {
    const { plot, method } = this;
    const { reply, names } = scene;
    const named = this.mostProminent(scene);
    const longest = Math.max(...named.map((feature) => textWidth(plot, names[feature])));
    const labelRoom = Math.min(longest, plot.width / 4);
    lambdaAxes(plot, reply, {
      y: {
        domain: scene.domains[method],
        label: reply.standardize ? "coefficient × SD" : "coefficient",
      },
      title: scene.title(method),
      titleHue: method,
      inset: labelRoom + LEADER + 4,
    });
    plot.layer("paths", [scene], () => this.paintPaths(scene));
    const crowded = names.length > MOST_DOTS;
    const kept = scene.listed.filter((feature) => scene.weight(method, feature, stop) !== 0);
    if (crowded && kept.length <= MOST_LABELS) {
      for (const feature of kept) this.trace(scene, feature, { hue: method, width: 1.5 });
    }
    if (highlighted !== undefined) {
      fill(plot, "paper", 0.6, (path) => {
        const { top, right, bottom } = plot.area;
        path.rect(pixelOf(plot, 0) - 1, top, right, bottom - top - 1);
      });
      this.trace(scene, highlighted, { hue: method, width: 3 });
    }
    cursor(plot, reply.lambdas[stop]);
    const dotted = !crowded ? scene.listed : kept.length <= MOST_DOTS ? kept : named;
    for (const feature of dotted) this.dot(scene, feature, stop);
    if (highlighted !== undefined) this.dot(scene, highlighted, stop);
    this.paintLabels(scene, named, labelRoom, highlighted);
    this.paintCount(scene, stop);
  }

  /** The feature whose curve or label is within reach. */
  featureAt(scene: Scene, at: Pixel, reach: number): number | undefined {
    const { plot, method } = this;
    const stop = stopNearest(plot, scene.reply, at.x);
    const candidates =
      at.x < pixelOf(plot, 0) - 4
        ? this.labels
        : scene.listed
            .filter((feature) => scene.weight(method, feature, stop) !== 0)
            .map((feature) => ({ feature, y: plot.y(scene.weight(method, feature, stop)) }));
    let [found, least]: [number | undefined, number] = [undefined, reach];
    for (const { feature, y } of candidates) {
      if (Math.abs(y - at.y) < least) [found, least] = [feature, Math.abs(y - at.y)];
    }
    return found;
  }

  /** As many features as there is room to name: those that start furthest from 0. */
  private mostProminent(scene: Scene): number[] {
    const room = Math.floor((this.plot.height - 64) / (this.plot.palette.fontSize + 1));
    const size = (feature: number): number => Math.abs(scene.weight(this.method, feature, 0));
    const count = Math.min(room, scene.names.length > MOST_DOTS ? 6 : MOST_LABELS);
    return scene.listed.toSorted((a, b) => size(b) - size(a)).slice(0, Math.max(1, count));
  }

  private paintPaths(scene: Scene): void {
    const { plot, method } = this;
    const count = scene.names.length;
    horizontalRule(plot, 0, { hue: "muted", width: 1, alpha: 0.7 });
    const truths = [...new Set(scene.truth)].filter((weight) => weight !== 0);
    for (const weight of truths) {
      stroke(plot, { hue: "truth", width: 1, dash: DASHED }, (path) => {
        path.moveTo(pixelOf(plot, 0), plot.y(weight));
        path.lineTo(plot.area.right, plot.y(weight));
      });
    }
    if (truths.length) {
      const y = plot.y(truths.reduce((a, b) => Math.max(a, b))) + 10;
      text(plot, "true weights", plot.area.right, y, { hue: "truth", align: "right", halo: true });
    }
    const [width, alpha] = count <= 12 ? [1.8, 0.9] : count <= MOST_DOTS ? [1.4, 0.7] : [1, 0.35];
    for (const feature of scene.listed) this.trace(scene, feature, { hue: method, width, alpha });
  }

  /** A curve ends where its coefficient becomes exactly 0, so that a zero is seen as an absence. */
  private trace(scene: Scene, feature: number, style: Stroke): void {
    const { plot, method } = this;
    stroke(plot, style, (path) => {
      let before = 0;
      scene.reply.lambdas.forEach((lambda, stop) => {
        const weight = scene.weight(method, feature, stop);
        const [x, y] = [pixelOf(plot, lambda), plot.y(weight)];
        if (stop && (weight || before)) path.lineTo(x, y);
        else path.moveTo(x, y);
        before = weight;
      });
    });
  }

  private dot(scene: Scene, feature: number, stop: number): void {
    const { plot, method } = this;
    const weight = scene.weight(method, feature, stop);
    const circle = (path: CanvasPath): void =>
      path.arc(pixelOf(plot, scene.reply.lambdas[stop]), plot.y(weight), 3.2, 0, 2 * Math.PI);
    fill(plot, weight ? method : "paper", 1, circle);
    if (!weight) stroke(plot, { hue: method, width: 1.5 }, circle);
  }

  private paintLabels(scene: Scene, named: number[], room: number, highlighted?: number): void {
    const { plot, method } = this;
    const guest = highlighted !== undefined && !named.includes(highlighted);
    const features = guest ? [...named.slice(0, -1), highlighted] : named;
    const starts = features.map((feature) => plot.y(scene.weight(method, feature, 0)));
    const heights = spread(
      starts,
      plot.palette.fontSize + 1,
      plot.area.top + 4,
      plot.area.bottom - 7,
    );
    const zero = pixelOf(plot, 0);
    this.labels = features.map((feature, i) => ({ feature, y: heights[i] }));
    for (const [i, { feature, y }] of this.labels.entries()) {
      stroke(plot, { hue: "rule", width: 1 }, (path) => {
        path.moveTo(zero - LEADER + 2, y);
        path.lineTo(zero - 2, starts[i]);
      });
      const bold = feature === highlighted;
      const hue = highlighted === undefined || bold ? "ink" : "muted";
      const maxWidth = bold ? zero - LEADER : room + 1;
      text(plot, scene.names[feature], zero - LEADER, y, {
        hue,
        bold,
        maxWidth,
        opening: scene.openings[feature],
        align: "right",
        halo: true,
      });
    }
  }

  private paintCount(scene: Scene, stop: number): void {
    const { plot, method } = this;
    const words =
      method === "ridge"
        ? `${short(scene.reply.ridge.df[stop], 2)} df`
        : `${whole(scene.zeros(stop).length)} of ${whole(scene.names.length)} zero`;
    const style = { hue: method, bold: true, align: "right", halo: true } as const;
    text(plot, words, plot.area.right, plot.palette.fontSize / 2 + 3, style);
  }
}
