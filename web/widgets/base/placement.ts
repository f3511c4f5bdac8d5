/** The attributes that place a widget on its page. They are no part of the figure's state. */
import { flag, oneOf, type Setting, type StateOf, text } from "../state/settings.ts";

/** The attribute is JSON, and the property may also be the object itself. Python checks it. */
const json: Setting<string> = {
  wanted: "JSON",
  read: (given) => text.read(typeof given === "object" ? JSON.stringify(given) : given),
};

export const PLACEMENT = {
  theme: oneOf(["light", "dark", "auto"]),
  load: oneOf(["visible", "intent", "ahead", "eager"]),
  embed: flag,
  link: text,
  remember: flag,
  /** Where to get the table from. Once it has arrived, it is the state that holds it. */
  example: text,
  src: text,
  read: json,
};

export type Placement = StateOf<typeof PLACEMENT>;
