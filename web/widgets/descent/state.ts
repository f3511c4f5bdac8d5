/** All that a reader can arrange in the descent figure. */
import {
  flag,
  numberIn,
  numbers,
  perColumns,
  perMenuChoice,
  type Setting,
  type StateOf,
  wholeNumber,
} from "../state/settings.ts";
import { widgetSettings } from "../state/shared.ts";

/** What the reader has set for some columns would not suit others. What a page has set, it keeps. */
const tunable = <Value>(setting: Setting<Value>): Setting<Value> => ({
  ...perMenuChoice(setting),
  follow: (value, { sameColumns, state }) => (state.tuned && !sameColumns ? undefined : value),
});

export const SETTINGS = {
  ...widgetSettings({
    controls: [
      ...["standardize", "compare", "steps", "plane", "start"],
      ...["line", "loss", "rate", "player"],
    ],
    panels: ["working"],
  }),
  rate: perMenuChoice(numberIn()),
  steps: perMenuChoice(numberIn({ min: 1, max: 10_000, whole: true })),
  step: perMenuChoice(wholeNumber),
  standardize: perMenuChoice(flag),
  compare: perMenuChoice(flag),
  start: tunable(numbers()),
  across: tunable(wholeNumber),
  up: tunable(wholeNumber),
  /** The reader has moved the start, or chosen a plane. */
  tuned: perMenuChoice(perColumns(flag)),
};

export type DescentState = StateOf<typeof SETTINGS>;
