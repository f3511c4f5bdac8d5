/** Put the site in a folder that may hold other people's files, and touch none of those. */
import { createHash, randomUUID } from "node:crypto";
import { lstatSync, readFileSync, renameSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import * as v from "valibot";
import { filesIn, write } from "../build/paths.ts";

/** Lists what a copy wrote, so that the next one can tell its own files from the user's. */
const RECORD = ".fitscope-files.json";
const INSIDE_THE_FOLDER = /^(\w[\w.-]*\/)*\w[\w.-]*$/;
const Written = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    version: v.literal(1),
    files: v.record(v.pipe(v.string(), v.regex(INSIDE_THE_FOLDER)), v.string()),
  }),
);

export interface Outcome {
  written: number;
  removed: number;
  /** Files of an earlier copy that this one has no use for, but that the user has changed. */
  kept: string[];
}

/** Git may change a file's line endings at a checkout, which is no edit of the user's. */
const fingerprint = (path: string): string =>
  createHash("sha256")
    .update(readFileSync(path, "latin1").replaceAll("\r\n", "\n"), "latin1")
    .digest("hex");

/** What lies at a path, if anything does. */
interface Occupant {
  /** Why that cannot be a file of ours, whatever it holds. */
  obstacle?: string;
  content?: string;
}

function occupantOf(folder: string, file: string): Occupant {
  const target = join(folder, file);
  let path = folder;
  for (const step of file.split("/")) {
    path = join(path, step);
    const found = lstatSync(path, { throwIfNoEntry: false });
    if (!found) return {};
    if (found.isSymbolicLink()) return { obstacle: `${path} is a symbolic link` };
    if (path !== target && !found.isDirectory()) return { obstacle: `${path} is not a folder` };
    if (path === target && !found.isFile()) return { obstacle: `${path} is not a file` };
  }
  return { content: fingerprint(target) };
}

function refuse(reasons: Iterable<string>): never {
  const list = [...reasons].map((reason) => `  ${reason}\n`).join("");
  throw new Error(
    `Nothing was copied, because:\n${list}` +
      "Move what is named, or give Fitscope a folder of its own, such as static/fitscope.",
  );
}

function readRecord(folder: string): Map<string, string> {
  const { obstacle, content } = occupantOf(folder, RECORD);
  if (obstacle) refuse([obstacle]);
  if (!content) return new Map();
  const path = join(folder, RECORD);
  const record = v.safeParse(Written, readFileSync(path, "utf8"));
  if (!record.success) refuse([`${path} is damaged, or comes from a later Fitscope`]);
  return new Map(Object.entries(record.output.files));
}

/** By renaming, so that a copy that is cut short leaves no half of a file in place. */
function replace(path: string, content: string | Uint8Array): void {
  const draft = join(dirname(path), `.fitscope-${randomUUID()}`);
  try {
    write(draft, content);
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

export function copySite(site: string, folder: string): Outcome {
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory() === false) {
    refuse([`${folder} is not a folder`]);
  }
  const before = readRecord(folder);
  const names = filesIn(site).filter((file) => file !== RECORD);
  const now = new Map(names.map((file) => [file, fingerprint(join(site, file))]));

  const reasons = new Set<string>();
  const stale: string[] = [];
  for (const [file, wanted] of now) {
    const { obstacle, content } = occupantOf(folder, file);
    if (obstacle) reasons.add(obstacle);
    else if (content === wanted) continue;
    else if (!content || content === before.get(file)) stale.push(file);
    else {
      const why = before.has(file) ? "has been edited since it was copied" : "is not Fitscope's";
      reasons.add(`${join(folder, file)} ${why}`);
    }
  }
  if (reasons.size) refuse(reasons);

  // In sorted order the assets arrive before the pages that name them.
  for (const file of stale) replace(join(folder, file), readFileSync(join(site, file)));
  const outcome: Outcome = { written: stale.length, removed: 0, kept: [] };
  for (const [file, written] of before) {
    if (now.has(file)) continue;
    const { obstacle, content } = occupantOf(folder, file);
    if (content === written) {
      rmSync(join(folder, file));
      outcome.removed += 1;
    } else if (obstacle || content) outcome.kept.push(join(folder, file));
  }
  const record = { version: 1, files: Object.fromEntries(now) };
  replace(join(folder, RECORD), `${JSON.stringify(record, null, 2)}\n`);
  return outcome;
}
