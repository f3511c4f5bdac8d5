/** One exercise's code and best score in localStorage. Nothing there is overwritten unseen. */
import * as v from "valibot";
import { Format } from "../../data/format.ts";

const contents = v.object({ code: v.string(), best: v.number() });
const SAVE = new Format(contents);

type Save = v.InferOutput<typeof contents>;

/** What can be made out of any save, even one that is damaged or newer. */
const outline = v.fallback(
  v.pipe(
    v.string(),
    v.parseJson(),
    v.looseObject({
      version: v.optional(v.unknown()),
      code: v.fallback(v.optional(v.string()), undefined),
    }),
  ),
  {},
);

/** The code in a save, or else all its text. */
const codeIn = (text: string): string => v.parse(outline, text).code ?? text;

function opened(text: string | null): Save | undefined {
  const record = v.parse(outline, text);
  try {
    return SAVE.open(record.version, record);
  } catch {
    return undefined;
  }
}

const WARNINGS = {
  denied: "Not saved: this browser does not allow storage here. Copy your code to keep it.",
  full: "Not saved: this browser's storage is full. Copy your code to keep it.",
  damaged: "Your saved work could not be read. What there was is under Drafts.",
  newer: "A newer Fitscope saved work here. That is untouched, and this is saved beside it.",
  conflict: "Another tab saved different code. It is under Drafts.",
};

export interface Draft {
  key: string;
  code: string;
}

/** The `storage` event reaches other tabs alone, so widgets on one page tell each other. */
const onThisPage = new EventTarget();

export class Saved {
  best = 0;
  /** The code that is in the editor is in storage too. */
  safe = false;
  private trouble?: "denied" | "full";
  private note?: keyof typeof WARNINGS;
  private readonly home: string;
  private key: string;
  /** What was in storage when this last read or wrote it. */
  private seen: string | null = null;
  private unsaved = false;

  /** `code` starts as the stub. `onChange` reports what another tab or widget has saved. */
  constructor(
    name: string,
    public code: string,
    private readonly onChange: () => void,
  ) {
    this.home = this.key = `fitscope-exercise:${name}`;
    this.adopt();
  }

  get warning(): string | undefined {
    const cause = this.trouble ?? this.note;
    return cause && WARNINGS[cause];
  }

  connect(): void {
    for (const target of [window, onThisPage]) target.addEventListener("storage", this.sync);
    this.sync();
  }

  disconnect(): void {
    for (const target of [window, onThisPage]) target.removeEventListener("storage", this.sync);
  }

  save(code = this.code, score = 0): void {
    this.code = code;
    this.best = Math.max(this.best, score);
    this.unsaved = true;
    this.safe = false;
    this.guarded(() => {
      const [text, other] = this.read();
      if (text !== this.seen && other) {
        this.best = Math.max(this.best, other.best);
        if (other.code !== code) this.setAside(other.code, "conflict");
      }
      const mine = this.record(code);
      localStorage.setItem(this.key, mine);
      this.seen = mine;
      this.unsaved = false;
      this.safe = true;
      this.trouble = undefined;
      onThisPage.dispatchEvent(new Event("storage"));
    });
  }

  /** Keep the present code as a draft, because it is about to be replaced. */
  keep(): void {
    this.guarded(() => this.setAside(this.code));
  }

  drafts(): Draft[] {
    const keys = this.guarded(() => Object.keys(localStorage)) ?? [];
    return keys
      .filter((key) => key.startsWith(`${this.home}:draft:`) && key !== this.key)
      .sort()
      .reverse()
      .map((key) => ({ key, code: codeIn(localStorage.getItem(key) ?? "") }));
  }

  discard({ key }: Draft): void {
    localStorage.removeItem(key);
    // There may now be room, and a damaged save must not be rescued all over again.
    if (this.warning) this.save();
    this.note = undefined;
  }

  private readonly sync = (): void => {
    // Code that could not be saved stays in the editor, whatever another tab does.
    if (!this.unsaved) this.adopt();
    this.onChange();
  };

  private adopt(): void {
    this.guarded(() => {
      const [text, work] = this.read();
      this.seen = text;
      this.safe = !!work;
      this.code = work?.code ?? this.code;
      this.best = Math.max(this.best, work?.best ?? 0);
    });
  }

  /** What is stored, after stepping aside from a newer format and rescuing a damaged one. */
  private read(): [string | null, Save | undefined] {
    if (SAVE.isNewer(v.parse(outline, localStorage.getItem(this.home)).version)) {
      this.key = `${this.home}:draft:version-${SAVE.version}`;
      this.note = "newer";
    }
    const text = localStorage.getItem(this.key);
    const work = opened(text);
    if (text && !work) this.setAside(codeIn(text), "damaged");
    return [text, work];
  }

  private setAside(code: string, note = this.note): void {
    if (!this.drafts().some((draft) => draft.code === code)) {
      const id = `${Date.now()}-${Math.random().toString(36).slice(2, 8)}`;
      localStorage.setItem(`${this.home}:draft:${id}`, this.record(code));
    }
    this.note = note;
  }

  private record(code: string): string {
    return JSON.stringify({ version: SAVE.version, code, best: this.best });
  }

  private guarded<Value>(work: () => Value): Value | undefined {
    try {
      return work();
    } catch (error) {
      this.trouble = (error as Error).name === "QuotaExceededError" ? "full" : "denied";
      return undefined;
    }
  }
}
