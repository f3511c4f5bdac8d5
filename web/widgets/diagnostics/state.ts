/** All that a reader can arrange in the diagnostics figure. */
import { AXES_SETTINGS, EDITOR_CONTROLS } from "../point-editor/state.ts";
import type { StateOf } from "../state/settings.ts";
import { widgetSettings } from "../state/shared.ts";

export const SETTINGS = {
  ...widgetSettings({
    controls: ["influential", ...EDITOR_CONTROLS, "data", "readouts", "selection"],
    panels: ["verdicts"],
  }),
  ...AXES_SETTINGS,
};

export type DiagnosticsState = StateOf<typeof SETTINGS>;
