/** The sliders of the true line, and what a setting is until it is given. */
import type { TemplateResult } from "lit";
import { short } from "../../plot/format.ts";
import { nearestStop, slider } from "../controls/controls.ts";

/** The view has the same defaults. */
export const DEFAULTS = {
  seed: 0,
  intercept: 2,
  slope: 0.5,
  n: 20,
  noise: 2,
  shape: "normal",
  errors: "classical",
} as const;

const steps = (from: number, to: number, perUnit: number): number[] =>
  Array.from({ length: (to - from) * perUnit + 1 }, (_, k) => (from * perUnit + k) / perUnit);

export const SLIDERS = {
  n: { label: "Points", stops: [3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 80, 100, 150, 200] },
  noise: { label: "Noise", stops: steps(0.25, 4, 4) },
  slope: { label: "Slope", stops: steps(-1, 1, 20) },
  intercept: { label: "Intercept", stops: steps(0, 10, 2) },
};

export type Slid = keyof typeof SLIDERS;

export function sliderFor(name: Slid, value: number, set: (value: number) => void): TemplateResult {
  const { label, stops } = SLIDERS[name];
  return slider({
    label,
    last: stops.length - 1,
    stop: nearestStop(stops, value),
    set: (stop) => set(stops[stop]),
    text: short(value),
    width: 4.5,
  });
}
