const PAGE_BYTES = 65_536;

/**
 * Keep this worker's WebAssembly memory under a limit. Pyodide's own is 4 GB, enough to bring a
 * tab down, and cannot be set. It treats a refusal to grow as a failed allocation.
 */
export function limitMemory(bytes: number): void {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages: number): number {
    if (this.buffer.byteLength + pages * PAGE_BYTES > bytes) throw new RangeError("Out of memory");
    return grow.call(this, pages);
  };
}
