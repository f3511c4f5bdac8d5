/**
 * Make Emscripten's script smaller. It is the one large file that cannot travel gzipped, since a
 * content security policy lets a script run only from its own address. This file runs only in Node.
 */

const TABLE_START = "function assignWasmExports(wasmExports){";
const TABLE_ROW = /\b_(\w+)=Module\["_\1"\]=wasmExports\["\1"\];/g;
const TABLE_AS_A_LOOP = 'for(const name in wasmExports)Module["_"+name]??=wasmExports[name];';

/**
 * Two fifths of it are a table that gives each of the WebAssembly's functions a variable, and a
 * property of `Module`. A loop sets the properties, and only the variables in use are kept.
 */
export function withoutUnusedExports(glue: string): string {
  if (!glue.includes(TABLE_START)) throw new Error("Emscripten's table of exports has changed.");
  const mentions = new Map<string, number>();
  for (const [word] of glue.replace(TABLE_ROW, "").matchAll(/[\w$]+/g)) {
    mentions.set(word, (mentions.get(word) ?? 0) + 1);
  }
  const variables = Array.from(glue.matchAll(TABLE_ROW), ([, name]) => `_${name}`);
  // The one mention that is left of such a variable is its declaration.
  const unused = new Set(variables.filter((variable) => mentions.get(variable) === 1));
  return glue
    .replace(TABLE_ROW, (row, name) => (unused.has(`_${name}`) ? "" : row))
    .replace(/(?<=,)(_\w+),/g, (declaration, variable) => (unused.has(variable) ? "" : declaration))
    .replace(TABLE_START, TABLE_START + TABLE_AS_A_LOOP);
}
