/** The menu of pictures. The paths are in it once for each axis. */
import type { TemplateResult } from "lit";
import { menu } from "../controls/controls.ts";
import { wordsIn } from "../state/settings.ts";
import type { Store } from "../state/store.ts";
import { arrangementOf } from "./arrangement.ts";
import type { PathState } from "./state.ts";

/** `control` is the word by which `hide` leaves one out. */
const PICTURES: [title: string, control: string, settings: PathState][] = [
  ["Paths against λ", "plot", { plot: "paths", axis: "lambda" }],
  ["Paths against the norm", "axis", { plot: "paths", axis: "norm" }],
  ["Paths against R²", "axis", { plot: "paths", axis: "r2" }],
  ["List of coefficients", "bars", { plot: "bars" }],
  ["Cross-validated error", "cv", { plot: "cv" }],
  ["Stability in resamples", "stability", { plot: "stability" }],
];

export function pictureMenu(store: Store<PathState>): TemplateResult {
  const { plot, axis } = arrangementOf(store.value);
  const hidden = wordsIn(store.value.hide);
  if (store.value.method === "ridge") hidden.push("stability");
  const shown = PICTURES.find(([, , own]) => own.plot === plot && (own.axis ?? axis) === axis);
  const offered = PICTURES.filter((picture) => picture === shown || !hidden.includes(picture[1]));
  return menu(
    "Picture",
    offered.map(([title]) => [title, title]),
    shown?.[0] ?? "",
    (chosen) => store.change(PICTURES.find(([title]) => title === chosen)?.[2] ?? {}),
  );
}
