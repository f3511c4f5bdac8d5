/** The part of MicroPython's script that is used. Its package has no types. */
declare module "@micropython/micropython-webassembly-pyscript" {
  export interface MicroPython {
    FS: {
      mkdirTree(path: string): void;
      writeFile(path: string, content: string | Uint8Array): void;
      unlink(path: string): void;
      readFile(path: string): Uint8Array<ArrayBuffer>;
    };
    pyimport(name: string): Record<string, (...given: string[]) => string>;
    runPython(code: string): void;
    globals: { get(name: string): string };
  }

  export function loadMicroPython(): Promise<MicroPython>;
}
