/** Python source as runs of text, each with the kind of token that it is. */
import { classHighlighter, highlightCode } from "@lezer/highlight";
import { parser } from "@lezer/python";
import type { Token } from "../../widgets/source/excerpts.ts";

const KINDS = ["keyword", "string", "comment", "number", "definition"];

export function highlight(code: string): Token[] {
  const tokens: Token[] = [];
  const add = (text: string, classes = ""): void => {
    const kind = KINDS.find((name) => classes.includes(name)) ?? "";
    const last = tokens.at(-1);
    if (last?.[1] === kind) last[0] += text;
    else tokens.push([text, kind]);
  };
  highlightCode(code, parser.parse(code), classHighlighter, add, () => add("\n"));
  return tokens;
}
