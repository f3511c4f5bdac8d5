/** All that a reader can arrange in the plane figure. */
import { flag, numberIn, perMenuChoice, type StateOf } from "../state/settings.ts";
import { widgetSettings } from "../state/shared.ts";

export const SETTINGS = {
  ...widgetSettings({
    controls: ["correlation", "lambda", "sample", "residuals", "others", "readouts"],
    panels: ["slopes", "columns"],
  }),
  correlation: perMenuChoice(numberIn({ min: -0.999, max: 0.999 })),
  lambda: perMenuChoice(numberIn()),
  sample: perMenuChoice(numberIn({ min: 1, max: 20, whole: true })),
  turn: numberIn({ min: -360, max: 360 }),
  tilt: numberIn({ max: 90 }),
  residuals: flag,
  others: flag,
};

export type PlaneState = StateOf<typeof SETTINGS>;
