/** What each linked plot shows: its points, its axes, and the guides to read them against. */
import type { Along, Curve, DiagnosticsReply } from "../../data/replies/diagnostics.ts";
import { dateTicksIf } from "../../plot/date-ticks.ts";
import { type Domain, extent, padded } from "../../plot/domain.ts";
import { MANY, ring } from "../../plot/dots.ts";
import { short } from "../../plot/format.ts";
import { label } from "../../plot/labels.ts";
import { band, curve, DASHED, horizontalRule, straight, verticalRule } from "../../plot/lines.ts";
import type { Hue } from "../../plot/palette.ts";
import type { Plot } from "../../plot/plot.ts";
import type { Axis } from "../../plot/scales.ts";
import { text, textWidth } from "../../plot/text.ts";
import type { Shown } from "../../runtime/requests.ts";
import type { Check } from "./result.ts";

export const TITLES = {
  observed: "The fit",
  residuals: "Residuals",
  qq: "Normal Q-Q",
  scale: "Scale-location",
  leverage: "Leverage",
};

export type PanelName = keyof typeof TITLES;

export interface Panel {
  /** An entry per row of the table. */
  xs: Float64Array;
  ys: Float64Array;
  x: Axis;
  y: Axis;
  /** It shows something wrong. */
  alarm: boolean;
  /** Why it has no points, if it has none. */
  blank?: string;
  /** What it shows, in words. */
  finding: string;
  /** Paint what lies under the points, and what lies over them. */
  under?(plot: Plot): void;
  over?(plot: Plot): void;
}

type Cooks = Required<DiagnosticsReply>["cooks"];

const GUIDE = { hue: "truth", width: 1.25, dash: DASHED } as const;

/** In so little room, several labels would cover one another's points. */
export const isSmall = ({ width, height }: Plot): boolean => Math.min(width, height) < 220;

const hueOf = (alarm: boolean): Hue => (alarm ? "residual" : "fit");

/** Room for the values, and for at least `least` either side of 0. */
const aroundZero = (values: Float64Array, least = 0): Domain =>
  padded(extent(values, [-least, least]), 0.1);

function paintTrend(plot: Plot, trend: Curve | undefined, alarm: boolean, n: number): void {
  if (!trend?.x.length) return;
  const { x, y } = trend;
  // A dense cloud would swallow the curve.
  if (n > MANY) curve(plot, x, y, { hue: "paper", width: 5 });
  curve(plot, x, y, { hue: hueOf(alarm), width: 2.5 });
  const last = x.length - 1;
  const lift = y[last] < y[last - 8] ? -13 : 13;
  label(plot, "trend", x[last], y[last], {
    hue: hueOf(alarm),
    align: "right",
    lift,
    along: [x, y],
  });
}

const contourHue = (worrying: boolean): Hue => (worrying ? "residual" : "truth");

function paintCooks(plot: Plot, { leverage, contours }: Cooks): void {
  for (const { worrying, studentized } of contours) {
    for (const [side, limit] of plot.y.domain().entries()) {
      const edge = studentized.map((value) => (side ? value : -value));
      const beyond = edge.map((value) => (Math.abs(value) > Math.abs(limit) ? value : limit));
      if (worrying) band(plot, leverage, [edge, beyond], "residual", 0.06);
      curve(plot, leverage, edge, { ...GUIDE, hue: contourHue(worrying), width: 1 });
    }
  }
}

/** Labels go on the roomier side of 0, each a little further out. A small plot has room for one. */
function labelCooks(plot: Plot, { leverage, contours }: Cooks): void {
  const [low, high] = plot.y.domain();
  const limit = high > -1.3 * low ? high : low;
  const named = isSmall(plot) ? contours.slice(0, 1) : contours;
  named.forEach(({ level, worrying, studentized }, i) => {
    const crossing = studentized.findIndex((value) => value < (0.62 + 0.11 * i) * Math.abs(limit));
    // Contours that run on to leverage 1 meet there, so the first is named well before it.
    const end = leverage.findLastIndex(
      (value) => value < Math.min(0.7, leverage[leverage.length - 1]),
    );
    const at = crossing < 0 || !i ? end : Math.min(crossing, end);
    if (studentized[at] > Math.abs(limit)) return;
    const edge = studentized.map((value) => Math.sign(limit) * value);
    const style = { hue: contourHue(worrying), bold: false, align: "right", lift: 0 } as const;
    const words = `Cook's ${short(level)}`;
    label(plot, words, leverage[at], edge[at], { ...style, along: [leverage, edge] });
  });
}

/** A point of leverage 1 has no studentized residual, so it is marked on a wall of its own. */
function paintPinned(plot: Plot): void {
  verticalRule(plot, 1, { hue: "residual", width: 1.5 });
  ring(plot, 1, 0, 7, "residual");
  const style = { hue: "residual", align: "right", bold: true, halo: true } as const;
  text(plot, "leverage 1", plot.x(1) - 6, plot.area.top + 9, style);
}

function leveragePanel(reply: DiagnosticsReply, xs: Float64Array, ys: Float64Array): Panel {
  const { pinned = [], influential, cooks } = reply;
  const placed = pinned.length ? ys.slice() : ys;
  for (const row of pinned) placed[row] = 0;
  const largest = influential?.cooks
    ? `The largest Cook's distance is ${short(influential.cooks)}.`
    : "";
  return {
    xs,
    ys: placed,
    x: { label: "leverage", domain: [0, pinned.length ? 1.08 : (cooks?.leverage.at(-1) ?? 1)] },
    y: { label: "studentized", domain: aroundZero(ys, 2.2) },
    alarm: pinned.length > 0 || !!influential?.is_large || reply.story?.about === "point",
    finding: `${largest} ${pinned.length ? "Some leverage is 1." : ""}`,
    under(plot) {
      horizontalRule(plot, 0, { hue: "rule", width: 1 });
      if (cooks && influential) paintCooks(plot, cooks);
    },
    over(plot) {
      if (cooks && influential) labelCooks(plot, cooks);
      if (pinned.length) paintPinned(plot);
    },
  };
}

export function panelsOf(
  { reply, sample }: Shown<DiagnosticsReply>,
  holdsDates: (column: string) => boolean,
): Record<PanelName, Panel> | undefined {
  const { rows, checks, influential } = reply;
  if (!rows || !checks) return undefined;
  const judged = (assumption: Check["assumption"]): Pick<Panel, "alarm" | "finding"> => {
    const check = checks.find((each) => each.assumption === assumption) as Check;
    return { alarm: check.verdict === "violated", finding: check.message };
  };
  const [linearity, spread] = [judged("linearity"), judged("equal variance")];
  const ticks = dateTicksIf(holdsDates(sample.response));
  const fitted = { label: "fitted", domain: padded(extent(rows.fitted)), ticks };
  const against = ({ predictor, values }: Partial<Along> = {}): Pick<Panel, "xs" | "x"> => {
    if (!predictor || !values) return { xs: rows.fitted, x: fitted };
    const domain = padded(extent(values));
    return {
      xs: values,
      x: { label: predictor, domain, ticks: dateTicksIf(holdsDates(predictor)) },
    };
  };
  const both = padded(
    extent(
      rows.fitted,
      sample.y.filter((_, row) => !Number.isNaN(rows.fitted[row])),
    ),
  );
  const blank = influential ? undefined : "No errors to show";
  const leverage = leveragePanel(reply, rows.leverage, rows.studentized);
  const diagonal = (through: number) => ({ x: through, y: through, slope: 1 });
  const quantiles = aroundZero(rows.quantile, 1.5);
  return {
    observed: {
      xs: rows.fitted,
      ys: sample.y,
      x: { ...fitted, domain: both },
      y: { label: `observed ${sample.response}`, domain: both, ticks },
      alarm: false,
      finding: "A perfect fit would put every point on the diagonal.",
      over(plot) {
        straight(plot, diagonal(both[0]), { hue: "fit", width: 2 });
        const beside = both[0] + 0.14 * (both[1] - both[0]);
        label(plot, "observed = fitted", beside, both[0], { hue: "fit" });
      },
    },
    residuals: {
      ...against(reply.residual_plot),
      ys: rows.residual,
      y: {
        label: reply.is_weighted ? "weighted residual" : "residual",
        domain: aroundZero(rows.residual, reply.rmse),
      },
      ...linearity,
      under: (plot) => horizontalRule(plot, 0, GUIDE),
      over: (plot) => paintTrend(plot, reply.residual_plot?.trend, linearity.alarm, reply.n),
    },
    qq: {
      xs: rows.quantile,
      ys: rows.studentized,
      x: { label: "normal quantile", domain: quantiles },
      y: leverage.y,
      ...judged("normality"),
      blank,
      over(plot) {
        const hue = hueOf(this.alarm);
        straight(plot, diagonal(0), { hue, width: 1.5, dash: DASHED });
        const at = plot.x.invert(plot.area.right - textWidth(plot, "normal", { bold: true }));
        label(plot, "normal", at, at, { hue, lift: -11 });
      },
    },
    scale: {
      ...against(reply.scale_plot),
      ys: rows.scale,
      y: { label: "√|studentized|", domain: [0, 1.12 * (extent(rows.scale, [1.5]) as Domain)[1]] },
      ...spread,
      blank,
      over: (plot) => paintTrend(plot, reply.scale_plot?.trend, spread.alarm, reply.n),
    },
    leverage: { ...leverage, blank: reply.pinned?.length ? undefined : blank },
  };
}
