/** Saved work of version 1, in which a column's setting held its part in the model. */
import * as v from "valibot";
import { CATEGORIES, LOG, modelOn, PLAIN, powers, variableOf } from "../state/model.ts";

/** Only what moves is checked here. The rest has yet to pass the current schema. */
const setting = v.looseObject({
  use: v.boolean(),
  form: v.picklist(["plain", "log", "categories"]),
  degree: v.picklist([1, 2, 3, 4, 5]),
  baseline: v.nullable(v.number()),
});

const choices = v.looseObject({
  response: v.number(),
  logResponse: v.boolean(),
  settings: v.array(setting),
});

const work = v.looseObject({
  table: v.looseObject({ columns: v.array(v.looseObject({})) }),
  choices,
});

function formOf({ form, degree }: v.InferOutput<typeof setting>, kind: unknown): string {
  if (kind === "text") return PLAIN;
  return form === "categories" ? CATEGORIES : powers(degree, form === "log" ? LOG : PLAIN);
}

function upgraded(
  old: v.InferOutput<typeof choices>,
  columns: { [key: string]: unknown }[],
): object {
  const { response, logResponse, method, penalty, label, excluded, plotted } = old;
  const settings = old.settings.map((each, at) => ({
    form: formOf(each, columns[at].kind),
    typed: each.typed,
    reason: each.reason,
  }));
  const terms = old.settings.flatMap(({ use }, at) =>
    use && at !== response ? [[variableOf(at, settings[at].form)]] : [],
  );
  const baselines = old.settings.flatMap(({ baseline }, at) =>
    baseline === null ? [] : [[at, baseline]],
  );
  const plain = modelOn(variableOf(response, logResponse ? LOG : PLAIN), terms);
  const model = { ...plain, baselines, method: { ...plain.method, name: method, penalty } };
  return { model, label, settings, excluded, plotted };
}

export function fromVersion1(stored: unknown): unknown {
  const old = v.parse(work, stored);
  return { ...old, choices: upgraded(old.choices, old.table.columns) };
}
