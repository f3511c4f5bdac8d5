/** What the diagnostics widget says about its result. */

import { html, type TemplateResult } from "lit";
import { paragraphOf, textsOf } from "../../data/notes.ts";
import type { DiagnosticsReply, Story } from "../../data/replies/diagnostics.ts";
import { levelText, type Table } from "../../data/table.ts";
import { capitalized, percent, short, whole } from "../../plot/format.ts";
import { rowNamesOf } from "../state/columns.ts";
import type { Check, Point } from "./result.ts";

/** What each test finds, in few enough words to stand under its verdict. */
const FINDINGS: Record<Check["assumption"], Record<"ok" | "violated", string>> = {
  linearity: { ok: "No clear curve", violated: "Residuals curve" },
  independence: { ok: "No clear link", violated: "Rows are linked" },
  normality: { ok: "Near the Q-Q line", violated: "Off the Q-Q line" },
  "equal variance": { ok: "An even spread", violated: "Spread changes" },
};
const ASSUMPTIONS = Object.keys(FINDINGS) as Check["assumption"][];
export const VERDICTS = { ok: "plausible", violated: "fails", undefined: "can't tell" };

/** A row's entry in the table's first column of text, if it has one. */
function titleOf(table: Table | undefined, row: number): string {
  const titles = rowNamesOf(table);
  return titles ? levelText(titles, titles.values[row] ?? -1).trim() : "";
}

/** A row's name on a plot. A category, which many rows share, would not say which row it is. */
export function tagOf(table: Table | undefined, row: number): string {
  const titles = rowNamesOf(table);
  const areNames = titles && 2 * titles.ends.length > titles.values.length;
  return (areNames && titleOf(table, row)) || `row ${whole(row + 1)}`;
}

export function nameOf(table: Table | undefined, row: number): string {
  const [title, number] = [titleOf(table, row), whole(row + 1)];
  if (!title) return `Row ${number}`;
  return `${title.length > 32 ? `${title.slice(0, 31)}…` : title} (row ${number})`;
}

export function aboutPoint({ fitted, residual, studentized, leverage, cooks }: Point): string {
  if (fitted === null) return "is left out of the fit.";
  if (leverage === 1) return "has leverage 1: the fit passes through it wherever it lies.";
  const basics = `has residual ${short(residual)}`;
  if (studentized === null) return `${basics} and leverage ${short(leverage)}.`;
  return `${basics} (studentized ${short(studentized)}), leverage ${short(leverage)} and Cook's distance ${short(cooks)}.`;
}

const checkOf = (assumption: string, checks: Check[] = []): Check | undefined =>
  checks.find((check) => check.assumption === assumption);

/** What follows "but" in the sentence. */
function flaw(reply: DiagnosticsReply, about: Exclude<Story["about"], "noise">, table?: Table) {
  const { checks, influential } = reply;
  const predictor = checkOf(about, checks)?.predictor;
  switch (about) {
    case "linearity":
      return `the residuals bend${predictor ? ` along ${predictor}` : ""}: the model has the wrong shape, and R² cannot tell you that`;
    case "equal variance":
      return `its errors are larger ${predictor ? `at some values of ${predictor} than at` : "in some places than in"} others, so ordinary standard errors may mislead`;
    case "independence":
      return "neighbouring rows have related errors, so its standard errors may mislead";
    case "normality":
      return "its errors stray from the Q-Q line, so prediction intervals may mislead";
    case "point":
      return `one point pulls it off course. ${nameOf(table, influential?.row ?? 0)} has a Cook's distance of ${short(influential?.cooks)}, and above ${short(influential?.notable_above)} is a lot`;
    case "leverage one":
      return "part of it rests on a single point";
    case "untested":
      return "its assumptions cannot be tested";
  }
}

/** The main flaw, and what to try. */
function story(reply: DiagnosticsReply, table?: Table): string[] {
  if (reply.r2 == null || !reply.story) return [];
  const { about, may_be_slight, remedy = "" } = reply.story;
  const explains = `The fit explains ${percent(Math.max(reply.r2, 0))} of the variation`;
  if (about === "noise")
    return [
      `${explains}, and what is left looks like plain noise, with no clear curve, funnel or ruling point.`,
    ];
  const caution = "With this many rows even a slight flaw fails a test, so judge its size by eye.";
  return [`${explains}, but ${flaw(reply, about, table)}.`, may_be_slight ? caution : remedy];
}

export const sentenceFor = (reply: DiagnosticsReply, table?: Table): string =>
  paragraphOf([...story(reply, table), ...textsOf(reply.notes)]);

const pText = (p: number): string => `p ${p < 0.001 ? "< 0.001" : `= ${short(p, 2)}`}`;

export const evidence = ({ test, p }: Check): string => (p === null ? "" : `${test}, ${pText(p)}`);

export function verdictsFor(checks?: Check[]): TemplateResult {
  return html`<ul class="verdicts computed" part="verdicts">
    ${ASSUMPTIONS.map((assumption) => {
      const { verdict = "undefined", p = null } = checkOf(assumption, checks) ?? {};
      const isTested = verdict !== "undefined" && p !== null;
      return html`<li class=${verdict}>
        <p>${capitalized(assumption)}: <b>${VERDICTS[verdict]}</b></p>
        <p class="muted">${isTested ? `${FINDINGS[assumption][verdict]}, ${pText(p)}` : ""}</p>
      </li>`;
    })}
  </ul>`;
}

/** What each test found, or why it cannot tell, and what to try where an assumption fails. */
export function reasonsFor(checks: Check[] = []): TemplateResult {
  if (!checks.length) return html`<p class="muted">There is no fit to test.</p>`;
  return html`<dl class="reasons computed">
    ${checks.map(
      (check) => html`<dt class=${check.verdict}>${capitalized(check.assumption)}</dt>
        <dd>${check.message} ${check.remedy?.text} <span class="muted">${evidence(check)}</span></dd>`,
    )}
  </dl>`;
}
