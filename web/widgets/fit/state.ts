/** All that a reader can arrange in the fit figure. */
import { AXES_SETTINGS, EDITOR_CONTROLS } from "../point-editor/state.ts";
import {
  flag,
  numbers,
  perColumns,
  type StateOf,
  undoable,
  wholeNumber,
} from "../state/settings.ts";
import { widgetSettings } from "../state/shared.ts";

const twoPoints = numbers(
  "two points, from left to right",
  (ends) => ends.length === 4 && ends[0] < ends[2],
);

export const SETTINGS = {
  ...widgetSettings({
    controls: [
      ...["noise", ...EDITOR_CONTROLS, "equation", "readouts"],
      ...["residuals", "squares", "your-line", "bands"],
    ],
    panels: ["working"],
  }),
  ...AXES_SETTINGS,
  residuals: flag,
  squares: flag,
  yourLine: flag,
  bands: flag,
  /** Where the handles of the reader's line are: x₀, y₀, x₁, y₁. */
  handles: undoable(perColumns(twoPoints)),
  /** The seed of the next "Add noise". */
  noiseSeed: wholeNumber,
};

export type FitState = StateOf<typeof SETTINGS>;
