/** Look at, and write in, a folder that may hold other people's files. */
import { createHash, randomUUID } from "node:crypto";
import { lstatSync, readFileSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { write } from "../build/paths.ts";

/** Git may change a file's line endings at a checkout, which is no edit of the user's. */
export const fingerprint = (path: string): string =>
  createHash("sha256")
    .update(readFileSync(path, "latin1").replaceAll("\r\n", "\n"), "latin1")
    .digest("hex");

/** What lies at a path, if anything does. */
interface Occupant {
  /** Why that cannot be a file of ours, whatever it holds. */
  obstacle?: string;
  content?: string;
}

export function occupantOf(folder: string, file: string): Occupant {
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

export function refuse(reasons: Iterable<string>): never {
  const list = [...reasons].map((reason) => `  ${reason}\n`).join("");
  throw new Error(
    `Nothing was copied, because:\n${list}` +
      "Move what is named, or give Fitscope a folder of its own, such as static/fitscope.",
  );
}

/** By renaming, so that a copy that is cut short leaves no half of a file in place. */
export function replace(path: string, content: string | Uint8Array): void {
  const draft = join(dirname(path), `.fitscope-${randomUUID()}`);
  try {
    write(draft, content);
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}
