/** The pinned models beside the present one. */
import { html, nothing, type TemplateResult } from "lit";
import { textsOf } from "../../../data/notes.ts";
import type { PinsReply, Score } from "../../../data/replies/studio/pins.ts";
import { digits, short, whole } from "../../../plot/format.ts";
import { button } from "../../../widgets/controls/controls.ts";
import { notes, problem, table } from "../../controls/layout.ts";
import { listed } from "../../controls/long-lists.ts";
import { asChangeOf } from "../../state/formula.ts";
import { type FullModel, isPenalized, methodTitle } from "../../state/model.ts";
import { type Entry, entryOf, MOST_PINS } from "../../state/pins.ts";
import { pText } from "../coefficients.ts";
import type { ModelContext } from "../section.ts";
import { link } from "./link.ts";
import { type Ask, criterion, SCORE_HEADINGS, scoreCells, testingText, verdict } from "./scores.ts";

type Given = Pick<ModelContext, "work" | "change" | "model">;

interface Row extends Entry {
  letter: string;
  /** Its formula, or how that differs from the first model's. */
  text: string;
  isPresent: boolean;
  pin?: FullModel;
}

/** The pins, and then the present model unless it is one of them. */
function rowsOf({ work: { choices, table }, model }: Given): Row[] {
  const present = entryOf(model, table.columns);
  const rows = new Map<string, Entry & { pin?: FullModel }>();
  for (const pin of choices.pins ?? []) {
    const entry = entryOf(pin, table.columns);
    rows.set(entry.key, { ...entry, pin });
  }
  rows.set(present.key, { ...rows.get(present.key), ...present });
  const first = choices.pins?.[0] ?? model;
  return Array.from(rows.values(), (row, at) => ({
    ...row,
    text: (at && asChangeOf("Model A", first, row.pin ?? model, table.columns)) || row.formula,
    letter: String.fromCharCode(65 + at),
    isPresent: row.key === present.key,
  }));
}

export function pinButton(given: Given): TemplateResult {
  const { work, change, model } = given;
  const pins = work.choices.pins ?? [];
  const isPinned = rowsOf(given).some((row) => row.isPresent && row.pin);
  const isFull = pins.length >= MOST_PINS;
  const label = isFull ? `${MOST_PINS} pins at most` : "Pin this model";
  const pin = (): void => change({ pins: [...pins, model] });
  return button(isPinned ? "Pinned" : label, pin, !isPinned && !isFull);
}

function fittedBy({ method, weights }: Entry): string {
  const { name, penalty, mix } = method;
  const lambda = typeof penalty === "number" ? `λ = ${short(penalty, 4)}` : `λ-${penalty}`;
  return [
    methodTitle(method),
    name === "elastic_net" && `mix ${short(mix)}`,
    isPenalized(name) && lambda,
    weights && `weights ${weights}`,
  ]
    .filter(Boolean)
    .join(", ");
}

function actions({ work, change }: Given, { pin, key, isPresent, letter }: Row): unknown {
  if (!pin) return nothing;
  const isOther = (other: FullModel): boolean => entryOf(other, work.table.columns).key !== key;
  const unpin = (): void => change({ pins: work.choices.pins?.filter(isOther) });
  const use = isPresent ? nothing : link("Use", `Use ${letter}`, () => change({ model: pin }));
  return html`${use} ${link("Unpin", `Unpin ${letter}`, unpin)}`;
}

function tableRow(given: Given, row: Row, reply?: PinsReply): TemplateResult {
  const standing = reply?.models.find(({ key }) => key === row.key);
  const cells = scoreCells(standing?.score, reply?.best === row.key);
  return html`<tr aria-current=${row.isPresent}>
    <th scope="row">
      <span class="written" title=${row.formula}><strong>${row.letter}</strong> ${row.text}</span>
      <span class="with-links">${fittedBy(row)}${row.isPresent ? " · in use" : ""} ${actions(given, row)}</span>
    </th>
    <td>${criterion(standing?.aic)}</td><td>${criterion(standing?.bic)}</td>${cells}
  </tr>`;
}

function lead({ models, best }: PinsReply, letters: Map<string, string>): string {
  if (letters.size === 1) return "Now change the model, and it will stand beside this one.";
  const others = models.flatMap(({ key, score }): [string, Score][] =>
    score && key !== best ? [[letters.get(key) ?? "", score]] : [],
  );
  if (!best || !others.length) return "These models cannot be compared by their errors.";
  const level = "No model predicts clearly better than another.";
  return verdict(`Model ${letters.get(best)}`, others, level);
}

function nestedTests({ nested }: PinsReply, letters: Map<string, string>): unknown {
  const rows = nested.map(({ small, large, f, p, df, df_residual }) => {
    const isClear = p !== null && p < 0.05;
    return html`<tr class=${isClear ? "clear" : "quiet"}>
      <th scope="row">What ${letters.get(large)} adds to ${letters.get(small)}</th>
      <td>${digits(f, 5)}</td><td>${whole(df)} and ${whole(df_residual)}</td><td>${pText(p)}</td>
    </tr>`;
  });
  return rows.length ? table("Nested F tests", ["Nested test", "F", "df", "p"], rows) : nothing;
}

/** Each reason once, after the models that it is about. */
function reasons({ models }: PinsReply, letters: Map<string, string>): string[] {
  const about = new Map<string, string[]>();
  for (const { key, reasons } of models) {
    for (const text of textsOf(reasons)) {
      about.set(text, [...(about.get(text) ?? []), letters.get(key) ?? ""]);
    }
  }
  return Array.from(about, ([text, which]) => `${listed(which, MOST_PINS + 1)}: ${text}`);
}

export function pins(given: Given, ask: Ask): TemplateResult {
  if (!given.work.choices.pins?.length) {
    return html`<p class="muted on-screen">Pin this model and then change it, to compare the two by F, AIC, BIC and held-out error.</p>`;
  }
  const rows = rowsOf(given);
  const entries = rows.map(({ letter, text, isPresent, pin, ...entry }) => entry);
  const { reply, current, problem: why } = ask<PinsReply>("studio.pins", { entries });
  const letters = new Map(rows.map(({ key, letter }) => [key, letter]));
  // The table is the work's own, so a pin can be removed whatever Python says. Words need a reply.
  const isAbout =
    reply?.models.length === rows.length && reply.models.every(({ key }) => letters.has(key));
  const told = isAbout ? reply : undefined;
  const footing = (reply: PinsReply): string[] => [
    testingText(reply.testing),
    ...(reply.models.some(({ aic }) => aic !== null)
      ? [`AIC, BIC and F use all ${whole(reply.testing.rows)} rows. Lower AIC and BIC are better.`]
      : []),
    ...textsOf(reply.notes),
    ...reasons(reply, letters),
    "Terms or a λ that you chose by looking at these rows will seem better than they are.",
  ];
  return html`<h3>Which model?</h3>
    ${why && problem(why)}
    <div class="result pins" aria-busy=${!current && !why}>
      ${why ? nothing : html`<p class="lead">${told ? lead(told, letters) : "Comparing…"}</p>`}
      ${table(
        "Pinned models",
        ["Model", "AIC", "BIC", ...SCORE_HEADINGS],
        rows.map((row) => tableRow(given, row, reply)),
      )}
      ${told && [nestedTests(told, letters), notes(footing(told))]}
    </div>`;
}
