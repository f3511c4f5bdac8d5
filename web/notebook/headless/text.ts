/** What the figures use of the browser's classes for text, which QuickJS lacks. */

const escaped = (byte: number): string => `%${byte.toString(16).padStart(2, "0").toUpperCase()}`;

/** UTF-8, with a character for each byte. */
const utf8 = (text: string): string => unescape(encodeURIComponent(text));

export class TextEncoder {
  encode(text: string): Uint8Array {
    return Uint8Array.from(utf8(text), (byte) => byte.charCodeAt(0));
  }

  encodeInto(text: string, target: Uint8Array): { written: number } {
    const bytes = this.encode(text);
    target.set(bytes);
    return { written: bytes.length };
  }
}

export class TextDecoder {
  decode(bytes: Uint8Array): string {
    return decodeURIComponent(Array.from(bytes, escaped).join(""));
  }
}

export class Blob {
  constructor(private readonly parts: string[]) {}

  get size(): number {
    return utf8(this.parts.join("")).length;
  }

  async text(): Promise<string> {
    return this.parts.join("");
  }
}

const formEncoded = (text: string): string =>
  encodeURIComponent(text)
    .replace(/[!'()~]/g, (sign) => escaped(sign.charCodeAt(0)))
    .replaceAll("%20", "+");

export class URLSearchParams extends Map<string, string> {
  override toString(): string {
    return Array.from(this, (pair) => pair.map(formEncoded).join("=")).join("&");
  }
}
