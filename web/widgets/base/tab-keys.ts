/**
 * Where an element's copy belongs in the tab's storage. The key holds a digest of what the page
 * gave it, so a copy of something that the author has since changed is never found.
 */
import { encode } from "../../data/codec.ts";
import { TAB_PREFIX } from "./tab-storage.ts";

/** FNV-1a. */
const digest = (bytes: Uint8Array): number =>
  bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 0x811c9dc5) >>> 0;

export function digestOf(state: object): number {
  const outline = encode(state, ({ buffer, byteOffset, byteLength }) => ({
    digest: digest(new Uint8Array(buffer, byteOffset, byteLength)),
  }));
  return digest(new TextEncoder().encode(outline));
}

export const address = (): string => location.pathname + location.search;

export function keyOf(element: Element, given: object): string {
  const { id, localName } = element;
  const alike = (element.getRootNode() as ParentNode).querySelectorAll(localName);
  const name = id || [...alike].indexOf(element);
  return [TAB_PREFIX, address(), localName, name, digestOf(given)].join(":");
}
