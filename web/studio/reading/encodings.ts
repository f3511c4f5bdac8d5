/** Choosing an encoding by sight, since no program can tell them apart on a table of numbers. */
import { html, nothing, type TemplateResult } from "lit";
import type { Source } from "../state/work.ts";
import type { Reader } from "./reader.ts";

export const ENCODINGS = new Map([
  ["utf-8", "UTF-8"],
  ["utf-16", "UTF-16"],
  ["cp1252", "Western"],
  ["cp1250", "Central European"],
  ["cp1251", "Cyrillic"],
  ["cp1253", "Greek"],
  ["cp1254", "Turkish"],
  ["cp1255", "Hebrew"],
  ["cp1256", "Arabic"],
  ["cp1257", "Baltic"],
  ["cp874", "Thai"],
  ["cp932", "Japanese"],
  ["gbk", "Simplified Chinese"],
  ["big5", "Traditional Chinese"],
  ["cp949", "Korean"],
  ["koi8-r", "Cyrillic (KOI8)"],
  ["cp850", "Western (DOS)"],
  ["cp866", "Cyrillic (DOS)"],
  ["mac-roman", "Western (Mac)"],
]);

/** Encodings that spell the sample alike are offered once. */
export function encodingChoice(reader: Pick<Reader, "amend">, { found }: Source): unknown {
  const samples = found.in_encodings ?? [];
  if (samples.length < 2) return nothing;
  const isInUse = ([encoding]: [string, string]): boolean => encoding === found.encoding;
  const ordered = [...samples.filter(isInUse), ...samples.filter((each) => !isInUse(each))];
  const distinct = ordered.filter(([, text], at) => ordered.findIndex((o) => o[1] === text) === at);
  const choice = ([encoding, text]: [string, string]): TemplateResult =>
    html`<button type="button" aria-pressed=${encoding === found.encoding} @click=${() => reader.amend({ encoding })}>
      <code>${text}</code> <span class="muted">${ENCODINGS.get(encoding) ?? encoding}</span>
    </button>`;
  return html`<div class="encodings" role="group" aria-labelledby="encodings-title">
    <p id="encodings-title">Which of these is spelt right?</p>
    <div>${distinct.map(choice)}</div>
  </div>`;
}
