/** Put the site in a folder, touching none of the user's files and breaking no reader's page. */
import { mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { filesIn, write } from "../build/paths.ts";
import { fingerprint, occupantOf, refuse, replace } from "./folder.ts";
import { copiedByHand, RECORD, readRecord, type Written, writeRecord } from "./record.ts";

/** An open tab or a cached fitscope.js still asks for its own release. Caches stop at a year. */
const GRACE_MS = 365 * 24 * 3600 * 1000;

export interface Outcome {
  written: number;
  removed: number;
  /** How many files stay for the readers of an earlier release. */
  retired: number;
  /** Files of an earlier copy that this one has no use for, but that the user has changed. */
  kept: string[];
  /** Where the files of a copy made by hand have gone, since they may have been edited. */
  backup?: string;
}

type Fingerprints = Written["files"];

/** The files to write. If anything of the user's is in the way of one, it refuses them all. */
function staleFiles(
  folder: string,
  now: Fingerprints,
  before: Written,
  byHand: string[],
): string[] {
  const reasons = new Set<string>();
  const stale: string[] = [];
  for (const [file, wanted] of Object.entries(now)) {
    const { obstacle, content } = occupantOf(folder, file);
    if (obstacle) reasons.add(obstacle);
    else if (content === wanted) continue;
    else if (!content || content === before.files[file] || byHand.includes(file)) stale.push(file);
    else {
      const why = before.files[file] ? "has been edited since it was copied" : "is not Fitscope's";
      reasons.add(`${join(folder, file)} ${why}`);
    }
  }
  if (reasons.size) refuse(reasons);
  return stale;
}

function backUp(folder: string, files: string[]): string | undefined {
  if (!files.length) return undefined;
  const backup = mkdtempSync(join(folder, ".fitscope-replaced-"));
  for (const file of files) write(join(backup, file), readFileSync(join(folder, file)));
  return backup;
}

/** Sorts out the files that only earlier releases use, and removes those whose time is up. */
function retire(folder: string, now: Fingerprints, before: Written) {
  const today = new Date().toISOString().slice(0, 10);
  const record: Written = { version: 1, files: { ...now }, retired: {} };
  const kept: string[] = [];
  let removed = 0;
  for (const [file, written] of Object.entries(before.files)) {
    if (now[file]) continue;
    const { obstacle, content } = occupantOf(folder, file);
    const since = before.retired[file] ?? today;
    if (content !== written) {
      if (obstacle || content) kept.push(join(folder, file));
    } else if (Date.now() - Date.parse(since) > GRACE_MS) {
      rmSync(join(folder, file));
      removed += 1;
    } else {
      record.files[file] = written;
      record.retired[file] = since;
    }
  }
  return { record, kept, removed };
}

export function copySite(site: string, folder: string): Outcome {
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory() === false) {
    refuse([`${folder} is not a folder`]);
  }
  const before = readRecord(folder);
  const names = filesIn(site).filter((file) => file !== RECORD);
  const now = Object.fromEntries(names.map((file) => [file, fingerprint(join(site, file))]));
  const byHand = copiedByHand(folder, names, before);
  const stale = staleFiles(folder, now, before, byHand);
  const backup = backUp(
    folder,
    stale.filter((file) => byHand.includes(file)),
  );
  // In sorted order the assets arrive before the pages that name them.
  for (const file of stale) replace(join(folder, file), readFileSync(join(site, file)));
  const { record, kept, removed } = retire(folder, now, before);
  writeRecord(folder, record);
  const retired = Object.keys(record.retired).length;
  return { written: stale.length, removed, retired, kept, backup };
}
