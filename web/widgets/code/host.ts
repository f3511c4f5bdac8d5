/** What a cell is given by its element. Unlike a figure, it must find others on its page. */
import type { DrawingHost } from "../base/hosts.ts";
import type { CodeState } from "./state.ts";

export interface CellElement extends HTMLElement {
  readonly state: CodeState;
  embed?: unknown;
  remember?: unknown;
  wake(): Promise<void>;
  requestUpdate(): void;
  readonly updateComplete: Promise<unknown>;
}

export interface CellHost extends DrawingHost<CodeState> {
  element: CellElement;
  /** What is wrong with its attributes. */
  fault(): string | undefined;
}
