/** In place of the network: the build's files come from the kernel, and nothing else comes at all. */
import { fromText } from "../../data/codec.ts";
import { kernels } from "../kernel.ts";

const SCHEME = "fitscope:/";

export const assetUrl = (file: string): string => SCHEME + file;

export const download = (url: string): Promise<Blob> =>
  Promise.reject(new Error(`A figure in a notebook downloads nothing, so it cannot have ${url}.`));

export async function fetchStored<Value>(url: string): Promise<Value> {
  const kernel = [...kernels.values()].at(-1);
  if (!kernel) throw new Error("Its widget was closed.");
  const [text] = await kernel.ask({ kind: "file", name: url.slice(SCHEME.length) });
  return fromText(text);
}
