/** A reply, with what every part of the figure derives from it. */
import type { PathReply } from "../../data/replies/path.ts";
import { type Domain, extent, padded } from "../../plot/domain.ts";
import type { Shown } from "../../runtime/requests.ts";
import { sharedOpenings } from "../controls/names.ts";
import { METHODS, type Method } from "./methods.ts";

/** With more features than this, the list starts with those that the lasso keeps longest. */
const FEW = 10;

export class Scene {
  readonly reply: PathReply;
  readonly names: string[];
  readonly openings: number[];
  /** The features in the order of the list. */
  readonly listed: number[];
  /** The true weights, on the plotted scale. */
  readonly truth?: number[];
  readonly domains: Record<Method, Domain>;

  constructor(readonly shown: Shown<PathReply>) {
    const { reply, sample } = shown;
    this.reply = reply;
    this.names = sample.names;
    this.openings = sharedOpenings(this.names);
    this.listed = this.names.length > FEW ? reply.order : this.names.map((_, j) => j);
    this.truth = sample.truth?.coef && Array.from(sample.truth.coef, (w, j) => w * reply.scales[j]);
    const [ridge, lasso] = METHODS.map((method) => {
      const ends = reply[method].coef.map((values, j) =>
        (extent(values) ?? []).map((end) => end * reply.scales[j]),
      );
      return extent([0], this.truth ?? [], ends.flat()) as Domain;
    });
    // One scale lets the eye compare the two, unless it would flatten one of them.
    const both = extent(ridge, lasso) as Domain;
    const shared = ([low, high]: Domain): boolean => 2.5 * (high - low) >= both[1] - both[0];
    const domain = (own: Domain): Domain => padded(shared(own) ? both : own, 0.06);
    this.domains = { ridge: domain(ridge), lasso: domain(lasso) };
  }

  title(method: Method): string {
    return method === "ridge" ? "Ridge" : this.reply.mix < 1 ? "Elastic net" : "Lasso";
  }

  /** A coefficient as it is drawn: in the units that the penalty sees. */
  weight(method: Method, feature: number, stop: number): number {
    return this.reply[method].coef[feature][stop] * this.reply.scales[feature];
  }

  /** The features whose lasso coefficient is exactly 0. */
  zeros(stop: number): number[] {
    return this.listed.filter((feature) => this.reply.lasso.coef[feature][stop] === 0);
  }
}
