/** Two features on their own: the loss's contours meeting each penalty's region, at the λ on show. */

import { html, nothing, type TemplateResult } from "lit";
import type { ZerosReply } from "../../data/replies/zeros.ts";
import { axes, blankAxes } from "../../plot/axes.ts";
import { disc, ring } from "../../plot/dots.ts";
import { contour } from "../../plot/ellipses.ts";
import { evened } from "../../plot/even-axes.ts";
import { capitalized, plural, short } from "../../plot/format.ts";
import { label } from "../../plot/labels.ts";
import { curve, fill, horizontalRule, verticalRule } from "../../plot/lines.ts";
import type { Plot, PlotOptions } from "../../plot/plot.ts";
import type { Axis } from "../../plot/scales.ts";
import type { Query } from "../base/query.ts";
import { menu, toggle } from "../controls/controls.ts";
import type { Store } from "../state/store.ts";
import { METHODS, type Method } from "./methods.ts";
import { namesOf, type Scene } from "./scene.ts";
import type { PathState } from "./state.ts";
import { called } from "./words.ts";
import { pairOf } from "./zeros-request.ts";

interface Parts {
  store: Store<PathState>;
  query: Query<ZerosReply>;
  scene(): Scene | undefined;
  plot(options: PlotOptions): Plot;
}

export class WhyZeros {
  private readonly plots: Plot[];

  constructor(private readonly parts: Parts) {
    this.plots = METHODS.map((method) =>
      parts.plot({
        paint: (plot) => this.paint(plot, method),
        describe: () =>
          `The contours of RSS meeting the ${method} penalty's region. ${this.sentence()}`,
      }),
    );
  }

  render(): TemplateResult {
    const { store, query } = this.parts;
    const scene = this.parts.scene();
    if (!scene) return html`<p class="muted">This follows the paths.</p>`;
    if (scene.names.length < 2) return html`<p class="muted">This needs two features.</p>`;
    const pair = pairOf(scene, store.value);
    const choices = scene.names.map((name, feature): [string, string] => [`${feature}`, name]);
    const picker = (side: number, title: string): TemplateResult =>
      menu(title, choices, `${pair[side]}`, (value) => this.choose(pair, side, Number(value)));
    return html`<div class="row">
        ${picker(0, "Feature across")} and ${picker(1, "Feature upwards")}
        ${toggle("Coordinate descent's steps", !!store.value.zerosSteps, (zerosSteps) => store.change({ zerosSteps }), "lasso")}
      </div>
      <div class="plots why-zeros">${scene.methods.map((method) => this.plots[METHODS.indexOf(method)].element)}</div>
      <p class="sentence">${query.refusal?.message ?? (this.sentence() || nothing)}</p>`;
  }

  /** Of the two features that are drawn. */
  private get names(): string[] {
    return namesOf(this.parts.query.shown?.sample.names ?? [], this.parts.store.value);
  }

  /** Choosing the other side's feature swaps the two. */
  private choose(pair: number[], side: number, feature: number): void {
    const zerosPair = feature === pair[1 - side] ? pair.toReversed() : pair.with(side, feature);
    this.parts.store.change({ zerosPair });
  }

  private sentence(): string {
    const reply = this.parts.query.shown?.reply;
    const scene = this.parts.scene();
    if (!reply || !scene) return "";
    const region = `${called(scene, "lasso")}'s region`;
    const zeros = this.names.filter((_, side) => reply.lasso.point[side] === 0);
    const meeting = [
      `So far the contour meets a side of ${region}, and both coefficients survive. Raise λ until it reaches a corner.`,
      `The contour meets ${region} at a corner, where ${zeros[0]} is exactly 0. The circle has no corners, so ridge only gets close.`,
      `${capitalized(region)} has shrunk to a point, so both are 0. Ridge's circle needs an infinite λ for that.`,
    ][zeros.length];
    const steps =
      reply.steps &&
      `Coordinate descent ${reply.steps.converged ? "gets there in" : "is not yet there after"} ${plural(reply.steps.points[0].length - 1, "step")}, along one axis at a time.`;
    return `With these two features alone, each fit is where the smallest contour of RSS touches its penalty's region. ${meeting} ${steps ?? ""}`;
  }

  private paint(plot: Plot, method: Method): void {
    const { shown, refusal } = this.parts.query;
    const titles = { title: this.parts.scene()?.title(method), titleHue: method };
    if (!shown) {
      blankAxes(plot, refusal ? "" : "This is drawn once Python has loaded.", titles);
      return;
    }
    const { reply } = shown;
    const { point, radius, region, trail } = reply[method];
    const { centre } = reply.loss;
    // The diamond's corners are the point of the picture, and are furthest out with no penalty.
    const corner = 1.06 * (Math.abs(centre[0]) + Math.abs(centre[1]));
    const axis = (side: number): Axis => {
      const [low, high] = [-1, 1].map((way) => 0.35 * centre[side] + way * reply.reach);
      return {
        domain: [Math.min(low, -corner), Math.max(high, corner)],
        label: `coefficient of ${this.names[side]}`,
      };
    };
    axes(plot, evened(plot, { x: axis(0), y: axis(1), ...titles }));
    plot.clipped(() => {
      horizontalRule(plot, 0, { hue: "muted", width: 1 });
      verticalRule(plot, 0, { hue: "muted", width: 1 });
      for (const share of [0.25, 0.5, 0.75, 1, 1.25, 1.5]) {
        contour(plot, reply.loss, share * reply.outermost, { hue: "fit", width: 1, alpha: 0.22 });
      }
      fill(plot, method, 0.16, (path) => {
        for (const [i, x] of region[0].entries()) path.lineTo(plot.x(x), plot.y(region[1][i]));
      });
      curve(plot, region[0], region[1], { hue: method, width: 1.5 });
      contour(plot, reply.loss, radius, { hue: "fit", width: 1.8 });
      curve(plot, trail[0], trail[1], { hue: method, width: 1, dash: [2, 3] });
      if (method === "lasso" && reply.steps) this.paintSteps(plot, reply.steps.points);
    });
    const [x, y] = centre;
    ring(plot, x, y, 3, "fit");
    label(plot, "least squares", x, y, {
      hue: "fit",
      align: "center",
      lift: y < point[1] ? -14 : 14,
    });
    disc(plot, point[0], point[1], 5, method);
    const place = `(${point.map((value) => short(value)).join(", ")})`;
    label(plot, place, point[0], point[1], {
      hue: method,
      align: "center",
      lift: y < point[1] ? 15 : -15,
    });
  }

  private paintSteps(plot: Plot, [xs, ys]: Float64Array[]): void {
    curve(plot, xs, ys, { hue: "ink", width: 1.5 });
    for (const [i, x] of xs.entries()) disc(plot, x, ys[i], 2.5, "ink");
  }
}
