/** All that a reader can arrange in the solvers figure. */
import { flag, numberIn, perMenuChoice, type StateOf } from "../state/settings.ts";
import { widgetSettings } from "../state/shared.ts";

export const SETTINGS = {
  ...widgetSettings({
    controls: ["twin", "gap", "curves"],
    panels: ["errors", "weights", "matrix", "why"],
  }),
  gap: perMenuChoice(numberIn({ max: 1 })),
  twin: flag,
};

export type SolversState = StateOf<typeof SETTINGS>;
