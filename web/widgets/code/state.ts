/** What a page gives a cell, and what its reader can arrange. */
import {
  flag,
  local,
  minor,
  numberIn,
  type Setting,
  type StateOf,
  someOf,
  text,
} from "../state/settings.ts";
import { frameSettings, snippetSettings } from "../state/shared.ts";

/** Unlike other text, it may be empty. */
const code: Setting<string> = { ...text, read: (given) => (given === "" ? "" : text.read(given)) };

export const SETTINGS = {
  ...frameSettings({ controls: ["reset", "follow"] }),
  ...snippetSettings,
  open: minor(someOf(["embed"])),
  code,
  for: text,
  namespace: text,
  label: text,
  timeLimit: numberIn({ min: 0.1, max: 600 }),
  /** Run again whenever the figure's data changes. No link or snippet can ask for that. */
  follow: local(flag),
};

export type CodeState = StateOf<typeof SETTINGS>;
