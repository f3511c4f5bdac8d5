/** What a figure is given by its element, which it never sees. */
import type { ReactiveController } from "lit";
import type { Backend } from "../../runtime/backend.ts";
import type { WidgetState } from "../state/shared.ts";
import type { Store } from "../state/store.ts";
import type { Undo } from "../state/undo.ts";
import type { Answers } from "./answers.ts";
import type { Kind } from "./kind.ts";
import type { Overlays } from "./loan.ts";
import type { Memory } from "./memory.ts";

export interface DrawingHost<State extends object> {
  root: ShadowRoot;
  store: Store<State>;
  /** The focus is in the figure, or on the phrase that last arranged it. */
  isInUse(): boolean;
  /** Render and draw again. A change to the store does this by itself. */
  requestUpdate(): void;
  addController(controller: ReactiveController): void;
}

/** What live prose is given. */
export interface ProseHost {
  store: Store<Record<string, unknown>>;
  /** For a figure with a table: its view, and its state when the page's data had come. */
  data?: { view: string; given(): WidgetState | undefined };
  /** The reader has pressed this phrase, which counts as using the figure. */
  operate(phrase: Element): void;
}

export interface FigureHost<State extends object, Reply> extends DrawingHost<State> {
  kind: Kind;
  /** The element's tag, and the names of its attributes, for a snippet. */
  tag: string;
  attributes: string[];
  answers: Answers<Reply>;
  undo: Undo;
  overlays: Overlays;
  memory: Pick<Memory, "recalled" | "differs" | "startAfresh">;
  /** It can run any view. */
  backend(): Backend;
  /** What answers the figure now, which may be the small interpreter. */
  backendInUse(): Backend;
  offersEmbed(): boolean;
  showExample(name: string): void;
  /** Select a row, or none, on the reader's behalf. */
  select(row: number | undefined): void;
}
