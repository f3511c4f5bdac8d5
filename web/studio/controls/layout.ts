/** What the sections are made of. */
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { whole } from "../../plot/format.ts";
import type { Shown } from "../../runtime/computation.ts";
import { button, inputOf } from "../../widgets/controls/controls.ts";
import type { Problem } from "../../widgets/controls/notice.ts";
import type { Outcome } from "../step.ts";
import type { Studio } from "../studio.ts";

export const section = (
  id: string,
  title: string,
  body: unknown,
  tools?: unknown,
): TemplateResult =>
  html`<section id=${id} tabindex="-1" aria-labelledby="${id}-title">
    <header><h2 id="${id}-title">${title}</h2>${tools}</header>
    ${body}
  </section>`;

export const problem = ({ message, retry }: Problem, label = "Retry"): TemplateResult =>
  html`<p class="problem" role="alert"><span>${message}</span>${retry && button(label, retry)}</p>`;

export const notes = (sentences: string[]): unknown =>
  sentences.length
    ? html`<ul class="notes">${sentences.map((sentence) => html`<li>${sentence}</li>`)}</ul>`
    : nothing;

/** A result, faded while it answers an earlier state, or else why there is none. */
export function result<Reply>(
  { shown, current, problem: why }: Outcome<Reply>,
  render: (shown: Shown<Reply>) => unknown,
): TemplateResult {
  if (why) return problem(why);
  return html`<div class="result" aria-busy=${!current}>
    ${shown ? render(shown) : html`<p class="waiting">Computing…</p>`}
  </div>`;
}

/** A table that scrolls sideways where the page is too narrow for it. */
export const table = (label: string, headings: unknown[], rows: unknown): TemplateResult =>
  html`<div class="sideways" role="group" aria-label=${label} tabindex="0">
    <table aria-label=${label}>
      <thead><tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>
      <tbody>${rows}</tbody>
    </table>
  </div>`;

/** The start of a long list, and the button that shows the rest. */
export function folded<Item>(
  studio: Studio,
  name: string,
  items: Item[],
  most: number,
): [shown: Item[], more: unknown] {
  if (items.length <= most) return [items, nothing];
  const open = studio.unfolded.has(name);
  const toggle = (): void => {
    studio.unfolded[open ? "delete" : "add"](name);
    studio.requestUpdate();
  };
  const label = open ? "Show fewer" : `Show all ${whole(items.length)} ${name}`;
  return [open ? items : items.slice(0, most), html`<p class="more">${button(label, toggle)}</p>`];
}

/** The items whose names hold what is typed in a search box, and that box. */
export function searched<Item extends { name: string }>(
  studio: Studio,
  name: string,
  items: Item[],
  most: number,
): [found: Item[], box: unknown] {
  if (items.length <= most) return [items, nothing];
  const text = studio.searches.get(name) ?? "";
  const search = (event: Event): void => {
    studio.searches.set(name, inputOf(event).value);
    studio.requestUpdate();
  };
  return [
    items.filter((item) => item.name.toLowerCase().includes(text.toLowerCase())),
    html`<input type="search" placeholder="Find by name" aria-label="Find ${name} by name" .value=${live(text)} @input=${search} />`,
  ];
}

export function filePicker(studio: Studio, label: string): TemplateResult {
  const pick = (event: Event): void => {
    const [file] = inputOf(event).files ?? [];
    if (file) studio.intake.openFile(file);
    inputOf(event).value = "";
  };
  return html`<label class="button">${label}<input class="unseen" type="file" @change=${pick} /></label>`;
}

/** Names as running text, with a long list cut short. */
export function listed(names: string[], most = 4): string {
  const rest = `${whole(names.length - most + 1)} others`;
  const parts = names.length > most ? [...names.slice(0, most - 1), rest] : names;
  return new Intl.ListFormat("en-GB").format(parts);
}
