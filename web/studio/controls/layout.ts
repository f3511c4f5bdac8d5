/** What the sections are made of. */
import { html, nothing, type TemplateResult } from "lit";
import type { Problem } from "../../runtime/requests.ts";
import { button } from "../../widgets/controls/controls.ts";
import type { Outcome } from "../state/outcome.ts";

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
  { reply, current, problem: why }: Outcome<Reply>,
  render: (reply: Reply) => unknown,
): TemplateResult {
  if (why) return problem(why);
  return html`<div class="result" aria-busy=${!current}>
    ${reply ? render(reply) : html`<p class="waiting">Computing…</p>`}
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
