/** Pinned models, methods and subsets, all by their error on the same held-out rows. */
import { html, type TemplateResult } from "lit";
import { describeHoldout } from "../state/pins.ts";
import { holdoutChoice } from "./compare/holdout.ts";
import { methods } from "./compare/methods.ts";
import { pinButton, pins } from "./compare/pins.ts";
import { subsets } from "./compare/subsets.ts";
import type { Bench, Section } from "./section.ts";

function render(bench: Bench): TemplateResult {
  const { analysis, work } = bench;
  const holdout = describeHoldout(work.choices, work.table.columns);
  const manner = { label: "Comparing", reportsProgress: true, ofDesign: true };
  const ask = <Reply>(view: string, options = {}, isCostly = false) =>
    analysis.ask<Reply>("comparison", view, { holdout, ...options }, { ...manner, isCostly });
  return html`${holdoutChoice(bench)} ${pins(bench, ask)} ${methods(bench, ask)} ${subsets(bench, ask)}`;
}

export const comparison: Section = { id: "comparison", title: "Compare", render, tools: pinButton };
