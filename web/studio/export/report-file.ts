/**
 * The report: one HTML file, with no script. Its tables and findings are copies of the page's own
 * sections, so the two cannot differ.
 */
import { html, nothing, render, type TemplateResult } from "lit";
import type { ModelReply } from "../../data/replies/studio/model.ts";
import { plural, whole } from "../../plot/format.ts";
import type { Tools } from "../../runtime/requests.ts";
import type { PathWidget } from "../../widgets/path/element.ts";
import { listed } from "../controls/long-lists.ts";
import type { Design } from "../state/description.ts";
import { cellText, labelOf, type Work } from "../state/work.ts";
import { methodText } from "./method-text.ts";
import {
  pathFigures,
  pictures,
  type Reported,
  type Until,
  widgetFigure,
} from "./report-figures.ts";
import reportStyles from "./report-file.css";

const FOLDED_LISTS = ["terms", "tests", "changes", "sizes"];
const MOST_EXCLUDED = 40;
const POLL_MS = 30;
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";
/** What is of use only on the page. */
const CONTROLS = "button, input, .more, .on-screen, .figure, .row, .unseen";
/** The sections of which only some parts are copied. */
const PARTS: Record<string, string> = {
  picture: ":scope > header",
  predict: ":scope > header, #x-from-y",
};

/** `sections` are being kept up to date, whether in sight or not. */
export async function reportFile(
  context: Reported,
  sections: string[],
  tools: Tools,
): Promise<Blob> {
  const { analysis, figures, viewState } = context;
  const { design, fit } = analysis;
  let done = 0;
  const until: Until = async (isSo) => {
    do {
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      // This throws if the report has been cancelled.
      tools.onProgress(done);
      if (analysis.design !== design || analysis.fit.reply !== fit.reply) {
        throw new Error("The model changed in the meantime.");
      }
    } while (!isSo());
  };
  const isIdle = (): boolean => !analysis.activity;
  if (!design || !fit.reply) throw new Error("There is no fit to report.");
  await until(isIdle);

  done = 0.5;
  const drawn: Record<string, unknown> = {
    picture: await pictures(context, tools),
    paths: await pathFigures(figures.widget("path") as PathWidget, until),
    diagnostics: await widgetFigure(figures.widget("diagnostics"), "The residual plots", until),
  };
  const folded = FOLDED_LISTS.filter((list) => !viewState.isExpanded(list));
  try {
    for (const list of folded) viewState.setExpanded(list, true);
    await until(isIdle);
    const parts = sections.map((id) => sectionOf(id, drawn[id]));
    return fileOf(context.work, html`${opening(context.work, design, fit.reply)} ${parts}`);
  } finally {
    for (const list of folded) viewState.setExpanded(list, false);
  }
}

function opening(work: Work, { model }: Design, fit: ModelReply): TemplateResult {
  const { table, choices, source } = work;
  const label = labelOf(work);
  const excluded = Array.from(choices.excluded, (row) =>
    [`row ${whole(row + 1)}`, label && `(${cellText(label, row)})`].filter(Boolean).join(" "),
  );
  const today = new Date().toLocaleDateString("en-GB", { dateStyle: "long" });
  const facts = Object.entries({
    Model: html`<code>${model.formula}</code>`,
    Method: methodText(fit),
    Weights: model.weights && html`<code>${model.weights}</code>`,
    Equation: fit.equation,
    Rows: copyOf(document.getElementById("in-use")),
    Excluded: excluded.length && listed(excluded, MOST_EXCLUDED),
    Data: [source?.credit, ...table.notes].filter(Boolean).join(" "),
  }).filter(([, fact]) => fact);
  return html`<h1>${table.name}</h1>
    <p class="muted">${plural(table.lines.length, "row")}, ${plural(table.columns.length, "column")}. Made with Fitscope on ${today}.</p>
    <dl class="facts">${facts.map(([name, fact]) => html`<dt>${name}</dt><dd>${fact}</dd>`)}</dl>`;
}

function sectionOf(id: string, figures: unknown): unknown {
  const section = document.getElementById(id);
  if (!section) return nothing;
  const parts = [...section.querySelectorAll(PARTS[id] ?? ":scope > *")];
  return html`<section id=${id}>${parts.map(copyOf)}${figures}</section>`;
}

function copyOf(element: Element | null): Node | undefined {
  if (!element || element.matches(CONTROLS)) return undefined;
  // In a document with no window, copies of the page's own elements do not come to life.
  const copy = new Document().importNode(element, true);
  for (const control of copy.querySelectorAll(CONTROLS)) control.remove();
  return copy;
}

function fileOf({ table }: Work, content: TemplateResult): Blob {
  const file = document.implementation.createHTMLDocument(`${table.name}: regression report`);
  const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules]);
  const style = file.createElement("style");
  style.textContent = [...rules.map((rule) => rule.cssText), reportStyles].join("\n");
  file.documentElement.lang = "en";
  const head = html`<meta charset="utf-8" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <meta http-equiv="Content-Security-Policy" content=${POLICY} />`;
  render(head, file.head, { renderBefore: file.head.firstChild });
  file.head.append(style);
  // The page's style sheets know the studio by this name.
  render(content, file.body.appendChild(file.createElement("fitscope-studio")));
  const comments = file.createNodeIterator(file, NodeFilter.SHOW_COMMENT);
  while (comments.nextNode()) (comments.referenceNode as Comment).remove();
  return new Blob([`<!doctype html>\n${file.documentElement.outerHTML}`]);
}
