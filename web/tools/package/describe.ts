/** Describe the elements to editors and compilers: custom-elements.json, and types/. */

import { write } from "../build/paths.ts";
import { type Element, elements, typesOf } from "./analyzer.ts";
import { declarations, reactDeclarations, stemOf } from "./declarations.ts";
import { PROSE } from "./prose.ts";

const MODULE = "dist/fitscope.js";
/** What a page may use besides the properties that have an attribute. */
const PUBLIC = ["data", "result", "status", "selected"];

/** An element without its inner workings, and with types that a reader can resolve. */
function contractOf(element: Element): Element {
  const type = (name: string) => ({
    text: name === "result" ? `${stemOf(element)}Result | null` : typesOf(element, name).gives,
  });
  return {
    ...element,
    members: element.members
      .filter(({ name, attribute }) => attribute || PUBLIC.includes(name))
      .map((member) => ({ ...member, type: type(member.name) })),
    attributes: element.attributes.map((attribute) =>
      attribute.fieldName ? { ...attribute, type: type(attribute.fieldName) } : attribute,
    ),
  };
}

const contracts = elements.map(contractOf);
const described = [...contracts, ...PROSE];
const manifest = {
  schemaVersion: "1.0.0",
  modules: [
    {
      kind: "javascript-module",
      path: MODULE,
      declarations: described,
      exports: described.map(({ name, tagName }) => ({
        kind: "custom-element-definition",
        name: tagName,
        declaration: { name, module: MODULE },
      })),
    },
  ],
};
// The base classes are not in the package, so nothing may point to them.
const withoutBases = (key: string, value: unknown): unknown =>
  key === "inheritedFrom" || key === "superclass" ? undefined : value;

write("custom-elements.json", `${JSON.stringify(manifest, withoutBases, 2)}\n`);
write("types/fitscope.d.ts", declarations(contracts));
write("types/react.d.ts", reactDeclarations(contracts));
