/** All that a reader can arrange in the descent figure. */
import {
  flag,
  numberIn,
  numbers,
  perColumns,
  perExample,
  type Setting,
  type StateOf,
  wholeNumber,
} from "../state/settings.ts";
import { widgetSettings } from "../state/shared.ts";

/** What the reader has set for some columns would not suit others. What a page has set, it keeps. */
const tunable = <Value>(setting: Setting<Value>): Setting<Value> => ({
  ...perExample(setting),
  follow: (value, { sameColumns, state }) => (state.tuned && !sameColumns ? undefined : value),
});

export const SETTINGS = {
  ...widgetSettings({
    controls: [
      ...["standardize", "compare", "steps", "plane", "start"],
      ...["line", "loss", "rate", "player", "working"],
    ],
  }),
  rate: perExample(numberIn()),
  steps: perExample(numberIn({ min: 1, max: 10_000, whole: true })),
  step: perExample(wholeNumber),
  standardize: perExample(flag),
  compare: perExample(flag),
  start: tunable(numbers()),
  across: tunable(wholeNumber),
  up: tunable(wholeNumber),
  /** The reader has moved the start, or chosen a plane. */
  tuned: perColumns(flag),
};

export type DescentState = StateOf<typeof SETTINGS>;
