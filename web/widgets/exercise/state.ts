/** What a reader can arrange around the exercises. Their code is saved work, and is kept apart. */
import site from "fitscope:site";
import { numberIn, oneOf, type StateOf } from "../state/settings.ts";
import { frameSettings } from "../state/shared.ts";

export const SETTINGS = {
  ...frameSettings({
    controls: ["exercises", "score", "statement", "reset", "plot"],
    panels: ["solution", "drafts"],
  }),
  exercise: oneOf(Object.keys(site.exercises)),
  timeLimit: numberIn({ min: 0.1, max: 600 }),
};

export type ExerciseState = StateOf<typeof SETTINGS>;
