/** All that a reader can arrange in the fit figure. */
import { AXES_SETTINGS, AXIS_OPTIONS, EDITOR_CONTROLS } from "../point-editor/state.ts";
import {
  flag,
  numbers,
  perColumns,
  type StateOf,
  someOf,
  undoable,
  wholeNumber,
} from "../state/settings.ts";
import { columnName, widgetSettings } from "../state/shared.ts";

const twoPoints = numbers(
  "two points, from left to right",
  (ends) => ends.length === 4 && ends[0] < ends[2],
);

export const SETTINGS = {
  ...widgetSettings({
    controls: [
      ...["noise", ...EDITOR_CONTROLS, "equation", "readouts", "full-screen", "studio"],
      ...["residuals", "squares", "your-line", "guess", "bands", "uncertainty", "origin", "robust"],
    ],
    panels: ["options", "points", "working"],
  }),
  ...AXES_SETTINGS,
  ...AXIS_OPTIONS,
  weights: columnName,
  group: columnName,
  residuals: flag,
  squares: flag,
  yourLine: flag,
  /** The reader's own line is on, and all that would give the best one away is hidden. */
  guess: flag,
  bands: flag,
  uncertainty: flag,
  origin: flag,
  robust: someOf(["least-absolute", "huber"]),
  /** Where the handles of the reader's line are: x₀, y₀, x₁, y₁. */
  handles: undoable(perColumns(twoPoints)),
  /** The seed of the next "Add noise". */
  noiseSeed: wholeNumber,
};

export type FitState = StateOf<typeof SETTINGS>;
