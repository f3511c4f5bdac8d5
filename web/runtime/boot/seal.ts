/**
 * Leave a worker nothing but computing. Python can call all of its worker's JavaScript, and the
 * worker has the page's origin. So a cell's code, which anyone can put in an iframe's address, could
 * otherwise read the studio's stored work, and send it away.
 */
import type { PyodideAPI } from "pyodide";

/** Whatever is not named here goes, so an interface that browsers add later goes too. */
const KEPT = new Set(
  `globalThis self constructor Object Function Boolean Number BigInt String Symbol Array Map Set
  WeakMap WeakSet WeakRef FinalizationRegistry Promise Proxy Reflect Iterator RegExp Date Math JSON
  Error AggregateError EvalError RangeError ReferenceError SyntaxError TypeError URIError
  ArrayBuffer SharedArrayBuffer Atomics DataView Int8Array Uint8Array Uint8ClampedArray Int16Array
  Uint16Array Int32Array Uint32Array BigInt64Array BigUint64Array Float16Array Float32Array
  Float64Array isFinite isNaN parseFloat parseInt WebAssembly TextDecoder TextEncoder console crypto
  performance MessageChannel queueMicrotask clearTimeout postMessage`.split(/\s+/),
);

let isSealed = false;

function removeGlobals(): void {
  // Many are inherited. From this link on, the chain only deals with events and objects.
  const end = EventTarget.prototype;
  for (let scope = self; scope !== end; scope = Object.getPrototypeOf(scope)) {
    for (const name of Object.getOwnPropertyNames(scope)) {
      if (!KEPT.has(name)) Reflect.deleteProperty(scope, name);
    }
  }
}

/** `import()` is syntax, and cannot be removed. So no text may become a script. */
function forbidNewScripts(wait: typeof setTimeout): void {
  const refuse = (): never => {
    throw new EvalError("A cell cannot run JavaScript.");
  };
  // Each kind of function has a constructor that compiles text.
  for (const kind of [() => {}, async () => {}, function* () {}, async function* () {}]) {
    Object.defineProperty(Object.getPrototypeOf(kind), "constructor", { value: refuse });
  }
  Object.assign(self, {
    Function: Object.assign(refuse, { prototype: Function.prototype }),
    setTimeout: (then: unknown, delay?: number) =>
      typeof then === "function" ? wait(then, delay) : refuse(),
  });
}

/** Call it once all is downloaded. It cannot be undone. */
export function seal(pyodide: PyodideAPI): void {
  if (isSealed) return;
  isSealed = true;
  const { setTimeout } = self;
  removeGlobals();
  forbidNewScripts(setTimeout);
  // Pyodide keeps the real Function here, for its own tests.
  Reflect.deleteProperty(Reflect.get(pyodide, "_api"), "tests");
}
