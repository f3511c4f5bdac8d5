/** What the diagnostics widget says about its result. */

import { html, type TemplateResult } from "lit";
import { textsOf } from "../../data/notes.ts";
import type { DiagnosticsReply, Story } from "../../data/replies/diagnostics.ts";
import { levelText, type Table } from "../../data/table.ts";
import { percent, short, whole } from "../../plot/format.ts";
import { rowNamesOf } from "../state/columns.ts";
import type { Check, Point } from "./result.ts";

const ASSUMPTIONS = ["Linearity", "Independence", "Normality", "Equal variance"];
export const VERDICTS = { ok: "plausible", violated: "fails", undefined: "can't tell" };

/** A row's entry in the table's first column of text, if it has one. */
function titleOf(table: Table | undefined, row: number): string {
  const titles = rowNamesOf(table);
  return titles ? levelText(titles, titles.values[row] ?? -1).trim() : "";
}

/** A row's name on a plot. */
export const tagOf = (table: Table | undefined, row: number): string =>
  titleOf(table, row) || `row ${whole(row + 1)}`;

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

/** What follows "but" in the sentence. */
function flaw(reply: DiagnosticsReply, about: Exclude<Story["about"], "noise">, table?: Table) {
  const { checks, influential } = reply;
  const predictor = checks?.find(({ assumption }) => assumption === about)?.predictor;
  switch (about) {
    case "linearity":
      return `the residuals bend${predictor ? ` along ${predictor}` : ""}: the model has the wrong shape, and R² cannot tell you that`;
    case "equal variance":
      return `its errors are larger ${predictor ? `at some values of ${predictor} than at` : "in some places than in"} others, so its standard errors may mislead`;
    case "independence":
      return "neighbouring rows have related errors, so its standard errors may mislead";
    case "normality":
      return "its errors stray from the Q-Q line, so prediction intervals may mislead";
    case "point":
      return `one point pulls it off course. ${nameOf(table, influential?.row ?? 0)} has a Cook's distance of ${short(influential?.cooks)}, and above 0.5 is a lot`;
    case "leverage one":
      return "part of it rests on a single point";
    case "untested":
      return "its assumptions cannot be tested";
  }
}

function story(reply: DiagnosticsReply, table?: Table): string {
  if (reply.r2 == null || !reply.story) return "";
  const { about, may_be_slight } = reply.story;
  const explains = `The fit explains ${percent(Math.max(reply.r2, 0))} of the variation`;
  if (about === "noise")
    return `${explains}, and what is left looks like plain noise, with no clear curve, funnel or ruling point.`;
  const caution = " With this many rows even a slight flaw fails a test, so judge its size by eye.";
  return `${explains}, but ${flaw(reply, about, table)}.${may_be_slight ? caution : ""}`;
}

export const sentenceFor = (reply: DiagnosticsReply, table?: Table): string =>
  [story(reply, table), ...textsOf(reply.notes)].join(" ").trim();

export function evidence({ test, p }: Check): string {
  if (p === null) return "";
  return `${test}, p ${p < 0.001 ? "< 0.001" : `= ${short(p, 2)}`}`;
}

const checkOf = (name: string, checks: Check[] = []): Check | undefined =>
  checks.find(({ assumption }) => assumption === name.toLowerCase());

export function verdictsFor(checks?: Check[]): TemplateResult {
  return html`<ul class="verdicts computed" part="verdicts">
    ${ASSUMPTIONS.map((name) => {
      const check = checkOf(name, checks);
      const verdict = check?.verdict ?? "undefined";
      return html`<li class=${verdict}>
        <b>${name}: <span>${VERDICTS[verdict]}</span></b>
        <p class="muted">${check && evidence(check)}</p>
      </li>`;
    })}
  </ul>`;
}

/** What each test found, or why it cannot tell, and what to try where an assumption fails. */
export function reasonsFor(checks?: Check[]): TemplateResult {
  if (!checks?.length) return html`<p class="muted">There is no fit to test.</p>`;
  return html`<dl class="reasons computed">
    ${ASSUMPTIONS.map((name) => {
      const check = checkOf(name, checks);
      return html`<dt class=${check?.verdict ?? "undefined"}>${name}</dt>
        <dd>${check?.message} ${check?.remedy?.text}</dd>`;
    })}
  </dl>`;
}
