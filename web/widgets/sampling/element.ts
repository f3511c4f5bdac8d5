import type { FigureHost } from "../base/hosts.ts";
import { Widget } from "../base/widget.ts";
import { attribute, type Numeric } from "../state/attribute.ts";
import type { SamplingReply } from "./reply.ts";
import type { SamplingResult } from "./result.ts";
import { type SamplingState, SETTINGS } from "./state.ts";

/**
 * How sure a slope is. With no data it draws samples from a line that the reader sets, and counts
 * the 95% intervals that miss. With data it shuffles for a permutation test, or bootstraps.
 *
 * @tag fitscope-sampling
 */
export class SamplingWidget extends Widget<SamplingState, SamplingReply, SamplingResult> {
  /** How many have been drawn, from 1 to 10,000. By default it is 100, or with data 1,000. */
  @attribute() samples?: Numeric;
  /** Which samples: a whole number, by default 0. */
  @attribute() seed?: Numeric;
  /** What is done with data: `shuffle` (the default) or `bootstrap`. */
  @attribute() method?: string | null;
  /** The true line's height at x = 0. By default it is 2. */
  @attribute() intercept?: Numeric;
  /** The true slope. By default it is 0.5. */
  @attribute() slope?: Numeric;
  /** The points in a sample, from 3 to 1,000. By default there are 20. */
  @attribute() n?: Numeric;
  /** The standard deviation of the noise. By default it is 2. */
  @attribute() noise?: Numeric;
  /** The kind of noise: `normal` (the default), `unequal`, `heavy` or `cauchy`. */
  @attribute() shape?: string | null;
  /** The standard errors behind the intervals: `classical` (the default) or `hc3`. */
  @attribute() errors?: string | null;
  /** What the histogram counts: `t` (the default), a slope's error in standard errors, or `slope`. */
  @attribute() histogram?: string | null;

  constructor() {
    super({
      view: "sampling",
      settings: SETTINGS,
      defaultExample: "empty",
      heights: [640, 1120],
      most: 1,
      reportsProgress: true,
    });
  }

  protected async makeFigure(host: FigureHost<SamplingState, SamplingReply>) {
    return new (await import("./figure.ts")).SamplingFigure(host);
  }
}
