/** The cases of a run: a picker, and everything known about the one that is picked. */
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { CaseReport } from "../../data/replies/practice/grade.ts";
import { DASH, short } from "../../plot/format.ts";
import { trouble } from "../code-editor/trouble.ts";
import type { Sheet } from "./sheet.ts";
import { toleranceText, verdictOf } from "./words.ts";

/** Enough that two numbers outside the tolerance never look alike. */
const DIGITS = 7;

export function picker(sheet: Sheet): TemplateResult {
  const option = (one: CaseReport, i: number): TemplateResult => {
    const [mark, verdict] = verdictOf(one);
    return html`<label class=${one.verdict ?? ""} title=${one.title}>
      <input
        type="radio"
        name="case"
        aria-label="Case ${i + 1}, ${one.title}: ${verdict}"
        .checked=${live(i === sheet.chosen)}
        @change=${() => sheet.choose(i)}
      /><span aria-hidden="true">${mark || "Case"} ${i + 1}</span>
    </label>`;
  };
  return html`<div class="cases computed" part="cases" role="radiogroup" aria-label="Cases">
    ${sheet.cases.map(option)}
  </div>`;
}

const block = (title: string, text?: string | null): unknown =>
  text ? html`<div><p class="caption">${title}</p><pre>${text}</pre></div>` : nothing;

function comparison({ labels, expected, actual, agrees = [] }: CaseReport): TemplateResult {
  const count = Math.max(expected.length, actual?.length ?? 0);
  const row = (_: unknown, i: number): TemplateResult => {
    const got = actual?.[i];
    const text = got === null ? "not finite" : actual ? short(got, DIGITS) : DASH;
    return html`<tr>
      <th scope="row">${labels[i] ?? "extra"}</th>
      <td>${short(expected[i], DIGITS)}</td>
      <td>${text}</td>
      <td class=${agrees[i] ? "passed" : "failed"}>
        ${actual ? html`<span role="img" aria-label=${agrees[i] ? "right" : "wrong"}>${agrees[i] ? "✓" : "✗"}</span>` : nothing}
      </td>
    </tr>`;
  };
  return html`<table>
    <thead>
      <tr><td></td><th scope="col">Expected</th><th scope="col">Yours</th><td></td></tr>
    </thead>
    <tbody>${Array.from({ length: count }, row)}</tbody>
  </table>`;
}

/** As Python, to paste into the editor or a notebook. */
const assignments = (values: CaseReport["arguments"]): string =>
  Object.entries(values)
    .map(([name, value]) => `${name} = ${JSON.stringify(value).replaceAll(",", ", ")}`)
    .join("\n");

export function details(sheet: Sheet): TemplateResult {
  const { case: one, result, exercise } = sheet;
  const goTo = (line: number): void => sheet.editor.goTo(line);
  const verdict = result
    ? html`<span class=${one.verdict ?? "muted"}>${verdictOf(one)[1]}</span>`
    : nothing;
  return html`<div class="details scroll-box computed" part="details" role="region" aria-label="This case" tabindex="0">
    <p class="title"><b>${one.title}</b> ${verdict}</p>
    ${trouble(result ?? {}, goTo)} ${trouble(one, goTo)}
    ${block("Returned", one.returned)} ${sheet.error ? nothing : comparison(one)}
    ${block("Printed before the cases", result?.output)} ${block("Printed", one.output)}
    ${sheet.error ? comparison(one) : nothing}
    <p class="caption">${toleranceText(exercise.tolerance)}</p>
    ${block("Arguments", assignments(one.arguments))}
  </div>`;
}
