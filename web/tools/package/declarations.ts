/** Type declarations for the elements, which need no other package. */
import { docComment, type Element, type Member, printed, typesOf } from "./analyzer.ts";

export const stemOf = ({ name }: Element): string => name.replace(/Widget$/, "");

function declareMember(element: Element, { name, description, readonly }: Member): string {
  const comment = docComment(description);
  const { gives, takes } = typesOf(element, name);
  if (takes) return `${comment}get ${name}(): ${gives};\nset ${name}(value: ${takes});`;
  return `${comment}${readonly ? "readonly " : ""}${name}: ${gives};`;
}

function declareElement(element: Element): string {
  const stem = stemOf(element);
  return `
    export interface ${stem}Properties {
      ${element.members.map((member) => declareMember(element, member)).join("\n")}
    }
    export type ${stem}Result = NonNullable<${stem}Properties["result"]>;
    ${docComment(element.description)}
    export type ${stem}Element = ${stem}Properties & Reports<${stem}Result> & HTMLElement;`;
}

export function declarations(elements: Element[]): string {
  const results = elements.map((element) => `${stemOf(element)}Result`);
  const tags = elements.map((element) => `"${element.tagName}": ${stemOf(element)}Element;`);
  return printed(`
    type Listen<Result> = (
      type: "fitscope-result",
      listener: (event: CustomEvent<Result>) => void,
      options?: boolean | AddEventListenerOptions,
    ) => void;
    interface Reports<Result> {
      addEventListener: Listen<Result>;
      removeEventListener: Listen<Result>;
    }
    ${elements.map(declareElement).join("\n")}
    declare global {
      interface HTMLElementTagNameMap { ${tags.join("\n")} }
      interface GlobalEventHandlersEventMap {
        "fitscope-result": CustomEvent<${results.join(" | ")}>;
        "fitscope-select": CustomEvent<number | null>;
      }
    }
    export {};`);
}

/** The same elements as JSX, for React 19, which sets properties and listens by `onNAME`. */
export function reactDeclarations(elements: Element[]): string {
  const tags = elements.map((element) => {
    const stem = `Fitscope.${stemOf(element)}`;
    return `"${element.tagName}": Props<${stem}Element, ${stem}Properties, ${stem}Result>;`;
  });
  return printed(`
    import type { DetailedHTMLProps, HTMLAttributes } from "react";
    import type * as Fitscope from "./fitscope.js";
    type Props<Element, Properties, Result> = DetailedHTMLProps<HTMLAttributes<Element>, Element> &
      Partial<Omit<Properties, "data" | "result" | "status">> & {
        data?: Record<string, ArrayLike<number | string | null>>;
        "onfitscope-result"?: (event: CustomEvent<Result>) => void;
      };
    type Prose<Own> = DetailedHTMLProps<HTMLAttributes<HTMLElement>, HTMLElement> & Own;
    declare module "react" {
      namespace JSX {
        interface IntrinsicElements {
          ${tags.join("\n")}
          "fitscope-set": Prose<{ for?: string; keep?: boolean; [setting: string]: unknown }>;
          "fitscope-value": Prose<{ for?: string; of: string; format?: string }>;
          "fitscope-scene": Prose<{ wide?: boolean }>;
        }
      }
    }`);
}
