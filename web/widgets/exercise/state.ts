/** What a reader can arrange around the exercises. Their code is saved work, and is kept apart. */
import site from "fitscope:site";
import { local, numberIn, oneOf, type StateOf, wholeNumber } from "../state/settings.ts";
import { frameSettings } from "../state/shared.ts";

export const SETTINGS = {
  ...frameSettings({
    controls: ["exercises", "score", "statement", "reset", "plot"],
    panels: ["solution", "drafts"],
  }),
  exercise: oneOf(Object.keys(site.exercises)),
  timeLimit: numberIn({ min: 0.1, max: 600 }),
  /** The case on show, counted from 0. By default it is the first that went wrong. */
  case: wholeNumber,
  /** Of the generated cases, which stay the same while the reader debugs, and differ on each visit. */
  seed: local(wholeNumber),
};

export type ExerciseState = StateOf<typeof SETTINGS>;
