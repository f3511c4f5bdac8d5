/** A reply as it is arranged, with what every part of the figure derives from it. */
import type { Fits, PathReply } from "../../data/replies/path.ts";
import { type Domain, extent, padded } from "../../plot/domain.ts";
import type { Shown } from "../../runtime/requests.ts";
import { sharedOpenings } from "../controls/names.ts";
import type { Arrangement } from "./arrangement.ts";
import { lassoTitle, type Method } from "./methods.ts";
import { type Ruler, rulerOf } from "./ruler.ts";
import type { PathState } from "./state.ts";

/** What a reader is told that these columns are. */
export function namesOf(columns: string[], { table }: PathState): string[] {
  const titles = new Map(Object.entries(table?.titles ?? {}));
  return columns.map((name) => titles.get(name) ?? name);
}

export class Scene {
  readonly reply: PathReply;
  readonly methods: Method[];
  readonly driver: Method;
  readonly match: Arrangement["match"];
  readonly openings: number[];
  /** The features in their order of entry, and then those that never enter. */
  readonly listed: number[];
  /** The same in the lasso's order, which gives each its pen whatever the elastic net's mix. */
  readonly byPen: number[];
  /** The true coefficients, on the plotted scale. */
  readonly truth?: number[];
  readonly domains: Record<Method, Domain>;
  readonly rulers: Record<Method, Ruler>;
  /** The stops that the slider passes through. */
  readonly reachable: number[];

  constructor(
    readonly shown: Shown<PathReply>,
    readonly names: string[],
    readonly arrangement: Arrangement,
  ) {
    const { reply, sample } = shown;
    const { methods, driver, match, axis } = arrangement;
    this.reply = reply;
    this.methods = methods;
    this.driver = driver;
    this.match = match;
    this.openings = sharedOpenings(names);
    this.listed = [...new Set([...reply.order, ...names.keys()])];
    this.byPen = [...new Set([...(reply.lasso_order ?? reply.order), ...names.keys()])];
    this.truth = sample.truth?.coef && Array.from(sample.truth.coef, (w, j) => w * reply.scales[j]);
    const domain = (method: Method): Domain => padded(this.span([method], reply.scales), 0.07);
    this.domains = { ridge: domain("ridge"), lasso: domain("lasso") };

    // One λ for both has to travel wherever either moves, and the lasso's axis is the slider's.
    const driven = match === "lambda" ? methods : [driver];
    const range = extent(...driven.map((method) => reply[method].range)) as Domain;
    const ruler = (method: Method): Ruler =>
      rulerOf(axis, method, reply[method], method === driver ? range : reply[method].range);
    this.rulers = { ridge: ruler("ridge"), lasso: ruler("lasso") };
    const special = new Set([
      0,
      ...reply.moves.map(({ lam }) => lam),
      ...driven.flatMap((method) => [reply[method].cv?.lambda_min, reply[method].cv?.lambda_1se]),
    ]);
    this.reachable = [...reply.lambdas].flatMap((lambda, stop) =>
      special.has(lambda) || (lambda >= range[0] && lambda <= range[1]) ? stop : [],
    );
  }

  /** Least squares is the empty model already. */
  get isIdle(): boolean {
    return this.reply.ridge.coef.every((values) => values[0] === 0);
  }

  title(method: Method): string {
    return method === "ridge" ? "Ridge" : lassoTitle(this.reply.mix);
  }

  /** A method's fits as the slider picks them. */
  fits(method: Method): Fits {
    return method === "ridge" && this.match === "fit" ? this.reply.matched : this.reply[method];
  }

  /** A coefficient as it is drawn: in the units that the penalty sees. */
  coefficient(fits: Fits, feature: number, stop: number): number {
    return fits.coef[feature][stop] * this.reply.scales[feature];
  }

  /** The features whose coefficient is not 0. */
  kept(method: Method, stop: number): number[] {
    const { coef } = this.fits(method);
    return this.listed.filter((feature) => coef[feature][stop] !== 0);
  }

  /** How far along a method's axis, from 0 to 1, the slider's stop puts it. */
  place(method: Method, stop: number): number {
    return this.rulers[method].place(this.fits(method), stop);
  }

  /** The stop nearest to a place on a method's axis. Its best attracts from `pull` further off. */
  stopAt(method: Method, place: number, pull = 0): number {
    const { lambdas } = this.fits(method);
    const best = this.reply[method].cv?.lambda_min;
    const distance = (stop: number): number =>
      Math.abs(this.place(method, stop) - place) - (lambdas[stop] === best ? pull : 0);
    return this.reachable.reduce((a, b) => (distance(b) < distance(a) ? b : a));
  }

  /** What holds 0, the true coefficients and these methods' whole paths, with each feature scaled. */
  span(methods: Method[], scales: Float64Array): Domain | undefined {
    const ends = methods.flatMap((method) =>
      this.reply[method].coef.flatMap((values, j) =>
        (extent(values) ?? []).map((end) => end * scales[j]),
      ),
    );
    const truths =
      this.shown.sample.truth?.coef?.map((coefficient, j) => coefficient * scales[j]) ?? [];
    return extent([0], ends, truths);
  }
}
