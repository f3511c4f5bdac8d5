// Added to a worker's script. `console.reachable()` then lists the ways from the worker's globals,
// by properties and prototypes, to anything that sealing it should have taken away.
{
  const compilers = [() => {}, async () => {}, function* () {}, async function* () {}];
  const names = "eval setTimeout setInterval fetch XMLHttpRequest WebSocket Worker importScripts";
  const stores = "indexedDB caches navigator BroadcastChannel";
  const forbidden = new Set([
    ...compilers.map((kind) => kind.constructor),
    ...`${names} ${stores}`.split(" ").map((name) => self[name]),
  ]);
  console.reachable = () => {
    const ways = new Map([[self, "self"]]);
    for (const [object, way] of ways) {
      if (ArrayBuffer.isView(object) || object instanceof self.pyodide.ffi.PyProxy) continue;
      const read = (key) =>
        object === self ? self[key] : Object.getOwnPropertyDescriptor(object, key).value;
      const entries = Reflect.ownKeys(object).map((key) => [String(key), read(key)]);
      for (const [key, value] of [...entries, ["__proto__", Object.getPrototypeOf(object)]]) {
        if (Object(value) === value && !ways.has(value)) ways.set(value, `${way}.${key}`);
      }
    }
    const found = [...forbidden].flatMap((value) => ways.get(value) ?? []);
    return `${ways.size} objects: ${found.join(", ")}`;
  };
}
