/** The licence notices of everything that ships, in one file that travels with the site. */

import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { PYODIDE } from "../../runtime/boot/distribution.ts";
import { filesIn, WHEELS, write } from "./paths.ts";
import { MICROPYTHON } from "./small-python.ts";

type Notice = [title: string, text: string];

/** One of the parts that a wheel's bill of materials lists. */
interface Component {
  name: string;
  version: string;
  scope?: string;
  author?: string;
  licenses: { expression: string }[];
}

const STORED = "licenses";
/** The interpreters' packages say nothing of what is built into them, so these files do. */
const INSIDE: Record<string, string> = {
  [PYODIDE]: "inside-the-runtime.txt",
  [MICROPYTHON]: "inside-micropython.txt",
};
const UNPACKED = `${WHEELS}/unpacked`;
const LICENCE = /^(licen[cs]e|copying|notice)/i;

const read = (path: string): string => readFileSync(path, "utf8");

function npmNotice(folder: string): Notice {
  const { name, version, license, author } = JSON.parse(read(`${folder}/package.json`));
  const title = `${name} ${version}`;
  if (folder in INSIDE) return [title, read(`${STORED}/${INSIDE[folder]}`)];
  const files = readdirSync(folder).filter((file) => LICENCE.test(file));
  if (files.length) return [title, files.map((file) => read(`${folder}/${file}`)).join("\n")];
  return [title, `Copyright (c) ${author.name}\n\n${read(`${STORED}/${license}.txt`)}`];
}

function billOfMaterials(path: string): string {
  const components: Component[] = JSON.parse(read(path)).components;
  return components
    .filter(({ scope }) => scope !== "excluded")
    .map(({ name, version, licenses, author = `the authors of ${name}` }) => {
      const terms = licenses.map(({ expression }) => expression).join(", ");
      return `${name} ${version}: ${terms}, Copyright ${author}`;
    })
    .join("\n");
}

function wheelNotices(): Notice[] {
  const files = filesIn(UNPACKED);
  const title = (file: string): string => file.replace(/\.dist-info\/\w+\//, ": ");
  return [
    ...files
      .filter((file) => file.includes(".dist-info/licenses/"))
      .map((file): Notice => [title(file), read(`${UNPACKED}/${file}`)]),
    ...files
      .filter((file) => file.includes(".dist-info/sboms/"))
      .map((file): Notice => [title(file), billOfMaterials(`${UNPACKED}/${file}`)]),
  ];
}

/** `bundled` holds the path of every file that went into a script, a style sheet or a font. */
const packagesIn = (bundled: Iterable<string>): string[] =>
  [...bundled].flatMap(
    (path) =>
      path.match(/node_modules\/(@[^/]+\/)?[^/]+(\/node_modules\/(@[^/]+\/)?[^/]+)*/)?.[0] ?? [],
  );

function writeAll(folder: string, packages: string[], others: Notice[] = []): void {
  const notices: Notice[] = [
    ["Fitscope", read("LICENSE")],
    ...[...new Set(packages)].sort().map(npmNotice),
    ...others,
  ];
  const rule = "=".repeat(100);
  const sections = notices.map(
    ([title, text]) => `${rule}\n${title}\n${rule}\n\n${text.trimEnd()}\n`,
  );
  write(`${folder}/NOTICES.txt`, sections.join("\n"));
}

export function writeNotices(dist: string, bundled: Iterable<string>): void {
  const stored = filesIn(STORED)
    .filter((file) => !Object.values(INSIDE).includes(file))
    .map((file): Notice => [basename(file, ".txt"), read(`${STORED}/${file}`)]);
  writeAll(dist, [PYODIDE, ...packagesIn(bundled)], [...wheelNotices(), ...stored]);
}

/** For scripts that travel with the examples, but with no interpreter. */
export function writeScriptNotices(folder: string, bundled: Iterable<string>): void {
  writeAll(folder, packagesIn(bundled), [["example-data", read(`${STORED}/example-data.txt`)]]);
}
