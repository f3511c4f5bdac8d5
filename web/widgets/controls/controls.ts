/** The controls that figures are made of: native inputs, each with a name. */
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Hue } from "../../plot/palette.ts";
import { awaitHeading } from "./slider-touch.ts";

const tint = (hue?: Hue): string => (hue ? `--hue: var(--${hue})` : "");
export const inputOf = (event: Event): HTMLInputElement => event.target as HTMLInputElement;

/** A button that cannot act stays focusable, so that the keyboard never loses its place. */
export const button = (label: string, action: () => void, enabled = true): TemplateResult =>
  html`<button type="button" part="button" aria-disabled=${!enabled} @click=${() => enabled && action()}>${label}</button>`;

export const toggle = (
  label: string,
  on: boolean,
  set: (on: boolean) => void,
  hue?: Hue,
): TemplateResult =>
  html`<label class="toggle" part="toggle" .style=${tint(hue)}>
    <input type="checkbox" .checked=${live(on)} @change=${(e: Event) => set(inputOf(e).checked)} />${label}
  </label>`;

/** A menu of [value, text] choices. Its label is for screen readers. */
export function menu<Value extends string>(
  label: string,
  choices: [value: Value, text: string][],
  chosen: string,
  choose: (value: Value) => void,
): TemplateResult {
  return html`<select part="menu" aria-label=${label} @change=${(e: Event) => choose(inputOf(e).value as Value)}>
    ${choices.map(
      ([value, text]) =>
        html`<option value=${value} .selected=${live(value === chosen)}>${text}</option>`,
    )}
  </select>`;
}

export interface Slider {
  label: string;
  /** The slider moves over the stops 0 … last. */
  last: number;
  stop: number;
  set(stop: number): void;
  /** What the stop means, in words or numbers. */
  text: string;
  /** The room to keep for `text`, in characters. With 0 it is spoken but not shown. */
  width?: number;
  hue?: Hue;
}

/** Which of a slider's stops is nearest to a value. A page may give one that lies between them. */
export function nearestStop(stops: number[], value: number): number {
  const distances = stops.map((stop) => Math.abs(stop - value));
  return Math.max(distances.indexOf(Math.min(...distances)), 0);
}

export function slider({ label, last, stop, set, text, width = 4, hue }: Slider): TemplateResult {
  return html`<label class="slider" part="slider" .style=${`${tint(hue)}; --value-width: ${width}ch`}>
    ${label}
    <input
      type="range"
      min="0"
      max=${last}
      .value=${live(String(stop))}
      aria-valuetext=${text}
      @touchstart=${awaitHeading}
      @input=${(e: Event) => set(inputOf(e).valueAsNumber)}
    />
    ${width ? html`<span class="value" aria-hidden="true">${text}</span>` : nothing}
  </label>`;
}

export function readouts(entries: [label: string, value: string][]): TemplateResult {
  return html`<dl class="readouts" part="readouts">
    ${entries.map(([label, value]) => html`<div><dt>${label}</dt><dd>${value}</dd></div>`)}
  </dl>`;
}
