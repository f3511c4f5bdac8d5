/** With no browser there are no streams, so Python packs a snippet's text, in one step. */
import { type Kernel, kernels } from "../kernel.ts";

export const gzip = async (blob: Blob): Promise<Blob> => blob;

export async function toBase64Url(blob: Blob): Promise<string> {
  const kernel = [...kernels.values()].at(-1) as Kernel;
  const [json] = await kernel.ask({ kind: "pack", text: await blob.text() });
  return JSON.parse(json);
}

function neverRead(): never {
  throw new Error("A snippet is only written here.");
}

export { neverRead as fromBase64Url, neverRead as gunzip };
