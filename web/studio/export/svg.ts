/** Making SVG. It is built as elements, so whatever a name holds stays text. */
import { channels } from "../../plot/palette.ts";

export type Attributes = Record<string, string | number | undefined>;

/** XML cannot hold these in any form, and a file with one would not open. */
const NOT_IN_XML = /[\p{Cc}\p{Cs}\p{Noncharacter_Code_Point}]/gu;

export const rounded = (pixels: number): number => Math.round(pixels * 100) / 100;

export function shape(
  tag: string,
  attributes: Attributes,
  ...children: (Node | string)[]
): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined) continue;
    element.setAttribute(name, String(typeof value === "number" ? rounded(value) : value));
  }
  for (const child of children) {
    element.append(typeof child === "string" ? child.replace(NOT_IN_XML, " ") : child);
  }
  return element;
}

const known = new Map<string, number[]>();

/** A colour as hex digits and an opacity, which editors and word processors read too. */
export function painted(part: "fill" | "stroke", colour: string, alpha = 1): Attributes {
  const [red, green, blue, own] = known.get(colour) ?? channels(colour);
  known.set(colour, [red, green, blue, own]);
  const hex = [red, green, blue].map((level) => level.toString(16).padStart(2, "0")).join("");
  const opacity = (alpha * own) / 255;
  return { [part]: `#${hex}`, [`${part}-opacity`]: opacity < 1 ? opacity : undefined };
}

export const svgFile = (svg: SVGElement): Blob =>
  new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });
