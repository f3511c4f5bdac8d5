/** Holds one state. A change makes a new value, and what comes from outside is checked first. */
import type { Setting, Settings } from "./settings.ts";

/**
 * Why a state changed: the reader took a `step`, or went on with it (`amend`), as in a drag; the
 * page has `given` a value; or Undo has `restored` one.
 */
export type Cause = "step" | "amend" | "given" | "restored";

type Values = Record<string, unknown>;

export const attributeName = (name: string): string =>
  name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);

const settingName = (attribute: string): string =>
  attribute.replace(/-([a-z])/g, (_, initial) => initial.toUpperCase());

export function isSame(a: unknown, b: unknown): boolean {
  if (!Array.isArray(a) || !Array.isArray(b)) return a === b;
  return a.length === b.length && a.every((item, i) => item === b[i]);
}

export class Store<State extends object> {
  /** The last good value of each attribute. */
  readonly offered: Values = {};
  private state = {} as State;
  /** For each attribute that has a bad value, why. The state keeps its last good one. */
  private readonly complaints = new Map<string, string>();
  private readonly watchers: ((before: object, cause: Cause) => void)[] = [];

  /** `consequences` gives whatever else must change between two states. */
  constructor(
    private readonly settings: Settings,
    private readonly consequences?: (before: object, after: object) => object,
  ) {}

  get value(): State {
    return this.state;
  }

  /** What is wrong with a value that the figure cannot do without. */
  get complaint(): string | undefined {
    return [...this.complaints].find(([name]) => !this.settings[name].minor)?.[1];
  }

  /** The same for one that it can. */
  get remark(): string | undefined {
    return [...this.complaints].find(([name]) => this.settings[name].minor)?.[1];
  }

  /** The names of the settings that pass a test. */
  names(test: (setting: Setting<unknown>) => unknown): string[] {
    return Object.keys(this.settings).filter((name) => test(this.settings[name]));
  }

  /** Changes that put the settings that pass a test back to their defaults. */
  cleared(test: (setting: Setting<unknown>) => unknown): Partial<State> {
    return Object.fromEntries(this.names(test).map((name) => [name, undefined])) as Partial<State>;
  }

  /** What of these values may travel to another reader, or come from one. */
  portable(values: Partial<State>): Partial<State> {
    const entries = Object.entries(values).filter(([name]) => !this.settings[name].local);
    return Object.fromEntries(entries) as Partial<State>;
  }

  /** Calls `watcher` after every change, or new complaint. */
  watch(watcher: (before: State, cause: Cause) => void): void {
    this.watchers.push(watcher as (before: object, cause: Cause) => void);
  }

  change(changes: Partial<State>, cause: Cause = "step"): void {
    const before = this.state as Values;
    const names = Object.keys(changes);
    const mended = names.filter((name) => this.complaints.delete(name));
    const differs = names.some((name) => !isSame(before[name], (changes as Values)[name]));
    if (differs) {
      const implied = this.consequences?.(before, { ...before, ...changes });
      const entries = Object.entries({ ...before, ...implied, ...changes });
      this.state = Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as State;
    }
    if (differs || mended.length) this.tell(before, cause);
  }

  /** Values from outside, under their own or their attributes' names. Throws if any is bad. */
  check(given: object): Partial<State> {
    const entries = Object.entries(given).map(([key, value]) => {
      const name = settingName(key);
      if (!Object.hasOwn(this.settings, name)) {
        throw new Error(`This figure has no setting called "${key}".`);
      }
      return [name, this.read(name, value, `The setting ${key}`)];
    });
    return Object.fromEntries(entries);
  }

  /** An attribute's value. A bad one stands as a complaint until the setting is next changed. */
  offer(name: string, given: unknown): void {
    const attribute = attributeName(name);
    let value: unknown;
    try {
      // XHTML spells a flag as squares="squares".
      const isFlag = given === attribute && this.settings[name].read("") === true;
      value = this.read(name, isFlag || given, `The ${attribute} attribute`);
    } catch (error) {
      this.complaints.set(name, (error as Error).message);
      this.tell(this.state, "given");
      return;
    }
    this.offered[name] = value;
    this.change({ [name]: value } as Partial<State>, "given");
  }

  private read(name: string, given: unknown, subject: string): unknown {
    if (given == null) return undefined;
    const { read, wanted } = this.settings[name];
    const value = read(given);
    if (value !== undefined || given === "") return value;
    throw new Error(`${subject} is "${given}", but must be ${wanted}.`);
  }

  private tell(before: object, cause: Cause): void {
    for (const watcher of this.watchers) watcher(before, cause);
  }
}
