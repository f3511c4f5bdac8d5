/** What a folder holds of Fitscope's, so that a copy can tell its own files from the user's. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import { occupantOf, refuse, replace } from "./folder.ts";

export const RECORD = ".fitscope-files.json";

const file = v.pipe(v.string(), v.regex(/^(\w[\w.-]*\/)*\w[\w.-]*$/));
const schema = v.object({
  version: v.literal(1),
  /** Each file's fingerprint, as it was written. */
  files: v.record(file, v.string()),
  /** For those that only an earlier release uses, the day on which it was replaced. */
  retired: v.optional(v.record(file, v.pipe(v.string(), v.isoDate())), {}),
});

export type Written = v.InferOutput<typeof schema>;

export function readRecord(folder: string): Written {
  const { obstacle, content } = occupantOf(folder, RECORD);
  if (obstacle) refuse([obstacle]);
  if (!content) return { version: 1, files: {}, retired: {} };
  const path = join(folder, RECORD);
  const record = v.safeParse(v.pipe(v.string(), v.parseJson(), schema), readFileSync(path, "utf8"));
  if (!record.success) refuse([`${path} is damaged, or comes from a later Fitscope`]);
  return record.output;
}

export const writeRecord = (folder: string, record: Written): void =>
  replace(join(folder, RECORD), `${JSON.stringify(record, null, 2)}\n`);

/**
 * Those of `names` that were copied from dist/ by hand, and so are in no record. The sign of such
 * a copy is a fitscope.js as the build writes it. A page is part of it if it loads the same script.
 */
export function copiedByHand(folder: string, names: string[], record: Written): string[] {
  const textOf = (name: string): string =>
    occupantOf(folder, name).content ? readFileSync(join(folder, name), "utf8") : "";
  const [, script] = /^import "\.\/(assets\/fitscope-\w+\.js)";/.exec(textOf("fitscope.js")) ?? [];
  if (!script || occupantOf(folder, "fitscope.js").content === record.files["fitscope.js"])
    return [];
  return names
    .filter((name) => !name.includes("/"))
    .filter((name) =>
      name.endsWith(".html")
        ? textOf(name).includes(`"${script}"`)
        : /fitscope/i.test(textOf(name)),
    );
}
