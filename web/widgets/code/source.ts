/** The Python that an author has written inside the tag. */

/** A highlighter may put line numbers in a `pre` of their own, before the code's. */
export const holderIn = (element: Element): Element | undefined =>
  [...element.querySelectorAll("script, textarea, pre")].at(-1);

function textOf(node: Node): string {
  if (node instanceof Text) return node.data;
  return node.nodeName === "BR" ? "\n" : Array.from(node.childNodes, textOf).join("");
}

/** Without the blank lines around it, or the indentation that suits the page. */
export function codeIn(element: Element): string {
  const code = textOf(holderIn(element) ?? element)
    .replace(/^\s*\n/, "")
    .trimEnd();
  const indents = code.match(/^[ \t]*(?=\S)/gm) ?? [""];
  const shared = Math.min(...indents.map(({ length }) => length));
  return code.replace(new RegExp(`^[ \\t]{0,${shared}}`, "gm"), "");
}
