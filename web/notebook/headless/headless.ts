/**
 * The script that fitscope/notebook/headless.py runs in the kernel, so that a widget's checks,
 * result and snippet are the element's own and need no browser. Python calls `fitscope` with JSON,
 * and then answers the questions that this has raised, until there are none.
 */
import "./no-browser.ts";
import "../../fitscope.ts";
import type { Numbers } from "../../data/codec.ts";
import { Widget } from "../../widgets/base/widget.ts";
import { capture, TOO_LARGE } from "../../widgets/embedding/capture.ts";
import { elementSnippet, iframeSnippet } from "../../widgets/embedding/snippet.ts";
import { KernelBackend } from "../backend.ts";
import { type Answer, Kernel } from "../kernel.ts";
import { prepare, report, type State, setWholeState } from "../state.ts";
import { embeddableOf, headlessElement, problemOf, settingsOf } from "./element.ts";
import { defined } from "./no-browser.ts";

/** QuickJS has these, and TypeScript's library does not yet. */
type Base64 = { toBase64(): string; fromBase64(text: string): Uint8Array };

interface SnippetOptions {
  folder: string;
  form: "element" | "iframe";
}

/** The last figure's arrays, which the next is likely to have too. */
const arrays = new Map<string, Numbers>();
let questions: [question: object, bytes: string[]][] = [];
let outcome: { value?: unknown; refusal?: string; fault?: string } = {};
let open: { element: Widget; kernel: Kernel; before: State } | undefined;

class Refused extends Error {}

function inUse(): NonNullable<typeof open> {
  if (!open) throw new Error("No figure is open.");
  return open;
}

const commands = {
  /** For each figure's tag, the properties that have an attribute. */
  elements(): Record<string, string[]> {
    const figures = [...defined].filter(([, { prototype }]) => prototype instanceof Widget);
    const propertiesOf = ([tag, element]: [string, unknown]): [string, string[]] => {
      const { elementProperties, observedAttributes: _ } = element as typeof Widget;
      const names = [...elementProperties].flatMap(([name, { attribute }]) =>
        attribute ? [String(name)] : [],
      );
      const hasRows = settingsOf(headlessElement(tag)).includes("selected");
      return [tag, hasRows ? [...names, "selected"] : names];
    };
    return Object.fromEntries(figures.map(propertiesOf));
  },

  /** Start on a figure in this state, with these changes made to it as a page would make them. */
  async open(tag: string, json: string): Promise<void> {
    commands.close();
    const kernel = new Kernel((question, buffers) => {
      const bytes = buffers.map((buffer) =>
        (new Uint8Array(buffer) as unknown as Base64).toBase64(),
      );
      questions.push([question, bytes]);
    });
    const [element, backend] = [headlessElement(tag), new KernelBackend(kernel)];
    open = { element, kernel, before: {} };
    const [state, { theme = state.theme, embed = state.embed, ...changes }] = await kernel.unpack<
      State[]
    >(json, arrays);
    open.before = state;
    prepare(element, backend);
    try {
      setWholeState(element, { ...state, theme, embed });
      element.setState(changes as object);
    } catch (error) {
      throw new Refused((error as Error).message);
    }
    element.connectedCallback();
  },

  /** With `isKnown`, Python has the excerpt of the state that the figure was opened in. */
  async report(isKnown: boolean): Promise<void> {
    const { element, kernel, before } = inUse();
    const problem = problemOf(element);
    if (!problem && (!element.result || element.stale)) throw new Error("It gave no result.");
    await report(element, kernel, isKnown ? before : {}, { problem });
  },

  async snippet({ folder, form }: SnippetOptions): Promise<string> {
    const { element } = inUse();
    const figure = embeddableOf(element);
    const { sample, previews } = figure?.answers ?? {};
    const problem = problemOf(element);
    if (problem || !figure || !sample || !previews) throw new Refused(problem);
    const captured = await capture(figure, sample, previews);
    if (!captured) throw new Refused(TOO_LARGE);
    if (element.theme) captured.attributes.push(["theme", element.theme]);
    return form === "iframe"
      ? iframeSnippet(captured, folder, true)
      : elementSnippet(captured, folder);
  },

  close(): void {
    open?.element.disconnectedCallback();
    open?.kernel.close();
    open = undefined;
  },
};

Object.assign(globalThis, {
  fitscope: {
    async command(json: string): Promise<void> {
      const [name, ...given] = JSON.parse(json) as [keyof typeof commands];
      [questions, outcome] = [[], { fault: "It did not finish." }];
      try {
        outcome = { value: await Reflect.apply(commands[name], commands, given) };
      } catch (error) {
        const { message, stack } = error as Error;
        outcome =
          error instanceof Refused ? { refusal: message } : { fault: `${message}\n${stack}` };
      }
    },

    answer(json: string): void {
      const [answer, buffers] = JSON.parse(json) as [Answer, string[]];
      const { fromBase64 } = Uint8Array as unknown as Base64;
      open?.kernel.receive(
        answer,
        buffers.map((text) => fromBase64(text)),
      );
    },

    news: (): string => JSON.stringify({ questions: questions.splice(0), ...outcome }),
  },
});
