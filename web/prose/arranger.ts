/** Gives a figure the state that a phrase asks for, as one step that Undo takes back. */
import type { ReactiveController } from "lit";
import type { Table } from "../data/table.ts";
import { checkExample, fetchExample } from "../widgets/base/examples.ts";
import type { ProseHost } from "../widgets/base/hosts.ts";
import type { Setting } from "../widgets/state/settings.ts";
import { isSame } from "../widgets/state/store.ts";
import type { AnyFigure } from "./figures.ts";

type Values = Record<string, unknown>;

export interface Wish {
  phrase: HTMLElement;
  example?: string;
  /** As attributes, unchecked. */
  settings: Record<string, string>;
  /** What it does not name stays as the reader has it, and does not go back to the page's. */
  keeps: boolean;
}

const suitsOneTable = ({ perExample, keptByPage, follow }: Setting<unknown>): unknown =>
  (perExample && !keptByPage) || follow;

const arrangers = new WeakMap<AnyFigure, Arranger>();

export class Arranger implements ReactiveController {
  private readonly host: ProseHost;
  /** The last phrase to be pressed, and what it set once it could. */
  private latest?: { wish: Wish; isBegun?: boolean; set?: Values; failure?: string };
  /** The panels that a phrase last opened. */
  private opened?: unknown;

  static of(figure: AnyFigure): Arranger {
    const arranger = arrangers.get(figure) ?? new Arranger(figure);
    arrangers.set(figure, arranger);
    return arranger;
  }

  private constructor(private readonly figure: AnyFigure) {
    this.host = figure.proseHost();
    figure.addController(this);
  }

  /** Throws if the figure has no such example or setting, or a value is bad. */
  check({ example, settings }: Wish): Values {
    const { store, data } = this.host;
    if (example === undefined) return store.check(settings);
    if (!data) return store.check({ ...settings, example });
    checkExample(example);
    return store.check(settings);
  }

  /** Whether the figure still has what this phrase gave it. */
  isShowing(phrase: HTMLElement): boolean {
    const { wish, set } = this.latest ?? {};
    const state: Values = this.host.store.value;
    if (wish?.phrase !== phrase || !set) return false;
    return Object.entries(set).every(([name, value]) => isSame(state[name], value));
  }

  /** Why this phrase's example did not load, if it was the last to be pressed. */
  failureOf(phrase: HTMLElement): string | undefined {
    return this.latest?.wish.phrase === phrase ? this.latest.failure : undefined;
  }

  arrange(wish: Wish): void {
    this.latest = { wish };
    this.host.operate(wish.phrase);
  }

  /** A phrase waits for the figure's own data, which it may have to go back to. */
  hostUpdated(): void {
    const { latest } = this;
    const { data } = this.host;
    if (!latest || latest.isBegun || (data && !data.given())) return;
    latest.isBegun = true;
    this.tableFor(latest.wish).then(
      (table) => {
        if (latest === this.latest) latest.set = this.apply(latest.wish, table);
      },
      ({ message }) => {
        latest.failure = `${message} Press it again to retry.`;
        this.figure.requestUpdate();
      },
    );
  }

  private async tableFor({ example, keeps }: Wish): Promise<Table | undefined> {
    const { data, store } = this.host;
    if (!data) return undefined;
    const [given, shown] = [data.given()?.table, store.value.table as Table];
    if (example === undefined) return keeps ? shown : given;
    // A table that has been edited is no longer the example.
    const atHand = [given, shown].find((table) => table?.example === checkExample(example));
    return atHand ?? fetchExample(example, data.view);
  }

  /** Gives what must stay as it is for the figure to be showing this phrase. */
  private apply(wish: Wish, table?: Table): Values {
    const { store } = this.host;
    const named: Values = { ...this.check(wish), ...(table && { table }) };
    const base: Values = wish.keeps ? store.value : this.pagesState();
    const changes: Values = {
      ...base,
      ...(table === base.table ? {} : store.cleared(suitsOneTable)),
      ...("x" in named || "y" in named ? store.cleared(({ follow }) => follow) : {}),
      ...named,
    };
    // Only what Undo covers is a step. A figure takes a step for its own, and would go on playing.
    const work = store.names(({ undoable }) => undoable).map((name) => [name, changes[name]]);
    store.change(Object.fromEntries(work), "step");
    store.change(changes, "amend");
    if ("open" in named || !wish.keeps) this.opened = named.open;
    this.figure.requestUpdate();
    if (wish.keeps || wish.example || Object.keys(wish.settings).length) return named;
    // A phrase that names nothing stands for the whole figure, as the page gave it.
    const state: Values = store.value;
    const names = store.names(({ minor, local }) => !minor && !local);
    return Object.fromEntries(names.map((name) => [name, state[name]]));
  }

  /** The figure as the page gave it, but with the panels that the reader has chosen. */
  private pagesState(): Values {
    const { store, data } = this.host;
    const state = { ...store.cleared(() => true), ...data?.given(), ...store.offered };
    const { open, source } = store.value;
    const wasOpenedByPhrase = this.opened !== undefined && open === this.opened;
    return { ...store.portable(state), ...(wasOpenedByPhrase ? {} : { open, source }) };
  }
}
