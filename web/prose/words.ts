/** What a phrase and a live number share: they follow a figure, and show a mistake in their markup. */
import type { ReactiveController } from "lit";
import { addStyles } from "../plot/sheets.ts";
import { type AnyFigure, figureFor } from "./figures.ts";
import styles from "./words.css";

export abstract class Words {
  protected figure?: AnyFigure;
  /** The author's own text, which is never touched, since a framework may own it. */
  protected readonly slot = document.createElement("slot");
  private readonly mistake = document.createElement("span");
  /** A framework may add the figure after the words about it. */
  private readonly arrivals = new MutationObserver(() => this.refresh());
  private readonly follower: ReactiveController = {
    hostUpdated: () => this.refreshSoon(),
    hostDisconnected: () => this.refreshSoon(),
  };

  constructor(protected readonly element: HTMLElement) {
    Object.assign(this.mistake, { part: "mistake", role: "alert", hidden: true });
    const root = element.attachShadow({ mode: "open" });
    root.append(this.slot, this.mistake);
    addStyles(root, styles);
  }

  protected get isMistaken(): boolean {
    return !this.mistake.hidden;
  }

  /** Show what the figure now calls for. Throws if the markup is wrong. */
  protected abstract follow(figure: AnyFigure): void;

  refresh(): void {
    const { element, arrivals, follower } = this;
    arrivals.disconnect();
    this.figure?.removeController(follower);
    this.figure = undefined;
    if (!element.isConnected) return;
    try {
      this.figure = figureFor(element);
      this.figure.addController(follower);
      this.follow(this.figure);
      this.complain();
    } catch (error) {
      this.complain(`<${element.localName}>: ${(error as Error).message}`);
    }
    if (!this.figure) arrivals.observe(element.getRootNode(), { childList: true, subtree: true });
  }

  /** A figure tells its controllers of an update just before it sets its `result`. */
  private refreshSoon(): void {
    queueMicrotask(() => this.refresh());
  }

  private complain(message = ""): void {
    if (message === this.mistake.textContent) return;
    Object.assign(this.mistake, { textContent: message, hidden: !message });
  }
}
