/** Bytes made smaller, and made into text. */

export type Bytes = Uint8Array<ArrayBuffer>;

/** It may throw, to stop the work. */
export type OnProgress = (fraction: number) => void;

/** Small enough that compressing a piece never holds the page up, nor expanding one fills it. */
export const PIECE_BYTES = 1 << 16;

function piecesOf(blob: Blob, onProgress?: OnProgress): ReadableStream<Bytes> {
  let at = 0;
  return new ReadableStream({
    async pull(controller) {
      if (at >= blob.size) return controller.close();
      onProgress?.(at / blob.size);
      const piece = blob.slice(at, at + PIECE_BYTES);
      at += PIECE_BYTES;
      controller.enqueue(new Uint8Array(await piece.arrayBuffer()));
    },
  });
}

export const gzip = (blob: Blob, onProgress?: OnProgress): Promise<Blob> =>
  new Response(piecesOf(blob, onProgress).pipeThrough(new CompressionStream("gzip"))).blob();

/** A stream, so that its reader can stop before a small input has become a huge output. */
export const gunzip = (blob: Blob, onProgress?: OnProgress): ReadableStream<Bytes> =>
  piecesOf(blob, onProgress).pipeThrough(new DecompressionStream("gzip"));

/** Text that survives an address, an attribute, Markdown and a template language. */
export async function toBase64Url(blob: Blob): Promise<string> {
  const bytes = new Uint8Array(await blob.arrayBuffer());
  const text = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(text).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Throws if the text is not what `toBase64Url` gives. */
export function fromBase64Url(text: string): Blob {
  const bytes = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return new Blob([Uint8Array.from(bytes, (byte) => byte.charCodeAt(0))]);
}
