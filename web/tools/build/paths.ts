/** Where the build reads and writes. Tools run from the project's root. */
import { createHash } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, extname, sep } from "node:path";

export const CACHE = ".cache";
export const WHEELS = `${CACHE}/runtime`;

/** Every file below a folder, by its sorted path from there. */
export function filesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((path) => path.replaceAll(sep, "/"))
    .filter((path) => !path.includes("__pycache__") && statSync(`${folder}/${path}`).isFile())
    .sort();
}

export function write(path: string, content: string | Uint8Array): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

export function digest(...parts: (string | Uint8Array)[]): string {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(part);
  return hash.digest("hex").slice(0, 10);
}

/** Write a file with its content's hash in its name, and give that name. */
export function writeAsset(folder: string, name: string, content: string | Uint8Array): string {
  const extension = extname(name);
  const hashed = `${name.slice(0, -extension.length)}-${digest(content)}${extension}`;
  write(`${folder}/${hashed}`, content);
  return hashed;
}

/** Fill a folder, unless it was last filled from the very same input files. */
export async function cached(
  folder: string,
  inputs: string[],
  fill: () => Promise<void>,
): Promise<void> {
  const stamp = `${folder}.stamp`;
  const key = digest(...inputs.flatMap((path) => [path, readFileSync(path)]));
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === key) return;
  for (const path of [stamp, folder]) rmSync(path, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  await fill();
  write(stamp, key);
}
