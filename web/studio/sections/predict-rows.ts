/** Predictions for many rows: a file, pasted rows, or those of the table that lack the response. */
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { checkFileSize } from "../../data/limits.ts";
import { textsOf } from "../../data/notes.ts";
import type { PredictedRows, PredictRowsReply } from "../../data/replies/studio/predict_rows.ts";
import type { Asked } from "../../data/replies/studio/read.ts";
import { plural, whole } from "../../plot/format.ts";
import { button, inputOf } from "../../widgets/controls/controls.ts";
import { filePicker } from "../controls/file-picker.ts";
import { notes, result, table } from "../controls/layout.ts";
import type { NewRows } from "../state/view-state.ts";
import { intervalText, middleOf, predictedText } from "./predicted-text.ts";
import type { ModelContext } from "./section.ts";

function preview(label: string, place: string, rows: PredictedRows): TemplateResult {
  const { scale, headings, first } = rows;
  const intervals = first[0].mean ? [`95% for the ${middleOf(scale)}`, "95% for one case"] : [];
  const hasWarnings = first.some(({ value, remark }) => remark && value !== null);
  const body = first.map(({ number, cells, value, mean, single, remark }) => {
    const spans = mean && single ? [mean, single] : [];
    const isRefused = value === null && remark;
    const results = isRefused
      ? html`<td class="remark" colspan=${1 + intervals.length}>${remark}</td>`
      : html`<td class="answer">${predictedText(scale.kind, value)}</td>
          ${spans.map((ends) => html`<td>${intervalText(scale.kind, ends)}</td>`)}`;
    return html`<tr>
      <th scope="row">${whole(number)}</th>
      ${results} ${hasWarnings ? html`<td class="remark">${isRefused ? "" : remark}</td>` : nothing}
      ${cells.map((cell) => html`<td class="quiet">${cell}</td>`)}
    </tr>`;
  });
  const results = [`Predicted ${scale.name}`, ...intervals, ...(hasWarnings ? ["Remark"] : [])];
  return html`${table(label, [place, ...results, ...headings], body)}
    ${notes(textsOf(rows.notes))}`;
}

function download(
  { work, exporter }: ModelContext,
  { count, first }: PredictedRows,
  rows: NewRows | null,
) {
  const all = count > first.length ? `all ${plural(count, "row")}` : plural(count, "row");
  return html`<div class="row">${button(`Download ${all}`, () => exporter.predictions(work, rows))}</div>`;
}

/** Absent unless some row of the table has every predictor, but no response. */
export function lackingTheResponse(context: ModelContext): unknown {
  const { work, model, analysis } = context;
  const names = model.response.columns.map((at) => work.table.columns[at].name);
  if (!analysis.rows.reply?.gaps.some(([name]) => names.includes(name))) return nothing;
  const outcome = analysis.ask<PredictRowsReply>("predict", "studio.predict_lacking");
  const found = outcome.reply?.rows;
  if (!found?.count) return nothing;
  const title = `Rows that have no ${names.join(" or ")}`;
  return html`<h3>${title}</h3>
    ${result(
      outcome,
      () => html`${preview(title, "Row", found)} ${download(context, found, null)}`,
    )}`;
}

function question(
  { viewState }: ModelContext,
  rows: NewRows,
  { text, answers }: Asked,
): TemplateResult {
  return html`<p role="alert">${text}</p>
    <div class="row">
      ${answers.map(({ label, options }) => button(label, () => viewState.setNewRows({ ...rows, options })))}
    </div>`;
}

function forNewRows(context: ModelContext, rows: NewRows): TemplateResult {
  const { data, name, options } = rows;
  const outcome = context.analysis.ask<PredictRowsReply>("predict", "studio.predict_rows", {
    rows: { data, name, options },
  });
  return result(outcome, ({ rows: found, question: asked }) => {
    if (!found) return asked && question(context, rows, asked);
    return html`${preview("Predictions for the new rows", "Line", found)}
      ${download(context, found, rows)}`;
  });
}

export function newRows(context: ModelContext): TemplateResult {
  const { viewState, notices, design } = context;
  const rows = viewState.newRows;
  const open = async (file: File): Promise<void> => {
    try {
      checkFileSize(file.size);
      const data = new Uint8Array(await file.arrayBuffer());
      viewState.setNewRows({ data, name: file.name, options: {} });
    } catch (error) {
      notices.warn(`${file.name} was not read. ${(error as Error).message}`);
    }
  };
  const paste = (event: Event): void => {
    const { value: text } = inputOf(event);
    const data = new TextEncoder().encode(text);
    viewState.setNewRows(text ? { data, name: "Pasted rows", options: {}, text } : undefined);
  };
  const isFile = rows && rows.text === undefined;
  const header = design.predictors.slice(0, 12).map(({ name }) => name);
  const box = html`<textarea
    rows="3"
    wrap="off"
    spellcheck="false"
    aria-label="Rows to predict for"
    placeholder=${`${header.join(", ")}\n…`}
    .value=${live(rows?.text ?? "")}
    @input=${paste}
  ></textarea>`;
  return html`<h3>New rows</h3>
    <p class="muted">Paste rows under their columns’ names, or choose a file. They are not saved with your work.</p>
    ${isFile ? nothing : box}
    <div class="row">
      ${filePicker("Predict for a file", open)}
      ${isFile ? html`<span>${rows.name}</span>` : nothing}
      ${rows ? button("Clear", () => viewState.setNewRows(undefined)) : nothing}
    </div>
    ${rows && rows.text?.trim() !== "" ? forNewRows(context, rows) : nothing}`;
}
