/** All that a reader can arrange in the polynomial figure. */
import { AXES_SETTINGS, EDITOR_CONTROLS } from "../point-editor/state.ts";
import { flag, numberIn, oneOf, perExample, type StateOf, wholeNumber } from "../state/settings.ts";
import { widgetSettings } from "../state/shared.ts";
import { HIGHEST_DEGREE } from "./reply.ts";

export const SETTINGS = {
  ...widgetSettings({
    controls: [
      ...[...EDITOR_CONTROLS, "degree", "penalty", "resample"],
      ...["errors", "coefficients", "readouts", "equation"],
    ],
  }),
  ...AXES_SETTINGS,
  degree: numberIn({ max: HIGHEST_DEGREE, whole: true }),
  penalty: oneOf(["none", "ridge", "lasso"]),
  lambda: perExample(numberIn()),
  resample: flag,
  seed: wholeNumber,
};

export type PolyState = StateOf<typeof SETTINGS>;
