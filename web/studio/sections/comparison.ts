/** Pinned models, methods and subsets, all by their error on the same held-out rows. */
import { html, type TemplateResult } from "lit";
import { describeHoldout } from "../state/pins.ts";
import { holdoutChoice } from "./compare/holdout.ts";
import { methods } from "./compare/methods.ts";
import { pinButton, pins } from "./compare/pins.ts";
import { subsets } from "./compare/subsets.ts";
import type { ModelContext, Section } from "./section.ts";

function render(context: ModelContext): TemplateResult {
  const { analysis, work } = context;
  const holdout = describeHoldout(work.choices, work.table.columns);
  const how = { label: "Comparing", reportsProgress: true, ofDesign: true };
  const ask = <Reply>(view: string, options = {}, isCostly = false) =>
    analysis.ask<Reply>("comparison", view, { holdout, ...options }, { ...how, isCostly });
  return html`${holdoutChoice(context)} ${pins(context, ask)} ${methods(context, ask)} ${subsets(context, ask)}`;
}

export const comparison: Section = { id: "comparison", title: "Compare", render, tools: pinButton };
