/** All that a reader can arrange in the sampling figure. */
import {
  numberIn,
  oneOf,
  perExample,
  type StateOf,
  undoable,
  wholeNumber,
} from "../state/settings.ts";
import { widgetSettings } from "../state/shared.ts";

const anySize = numberIn({ min: -1e6, max: 1e6 });

export const SETTINGS = {
  ...widgetSettings({
    controls: "draw method n noise slope intercept shape errors histogram intervals readouts".split(
      " ",
    ),
  }),
  samples: undoable(perExample(numberIn({ min: 1, max: 10_000, whole: true }))),
  seed: undoable(wholeNumber),
  method: oneOf(["shuffle", "bootstrap"]),
  intercept: anySize,
  slope: anySize,
  n: numberIn({ min: 3, max: 1000, whole: true }),
  noise: numberIn({ min: 1e-6, max: 1e6 }),
  shape: oneOf(["normal", "unequal", "heavy", "cauchy"]),
  errors: oneOf(["classical", "hc3"]),
  histogram: oneOf(["t", "slope"]),
};

export type SamplingState = StateOf<typeof SETTINGS>;
