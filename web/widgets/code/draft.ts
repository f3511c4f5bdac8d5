/** The code in a cell: its author's, and its reader's edits, which last as long as the tab. */
import * as v from "valibot";
import { Format } from "../../data/format.ts";
import { keyOf } from "../base/tab-keys.ts";
import { withStorage } from "../base/tab-storage.ts";
import type { CellHost } from "./host.ts";
import { codeIn, holderIn } from "./source.ts";

const COPY = new Format(v.object({ code: v.string(), discarded: v.optional(v.string()) }));

const MARKUP =
  'This cell\'s code has been read as HTML. Put it inside <script type="text/python"> or <pre>.';

export class Draft {
  /** Edits that Reset, or the page, has replaced. */
  discarded?: string;
  /** Why the author's code cannot be trusted to have arrived as it was written. */
  fault?: string;
  private given = "";
  private key = "";

  constructor(private readonly host: CellHost) {
    this.adopt();
    host.store.watch((before, cause) => {
      if (cause !== "given" || before.code === host.store.value.code) return;
      if (before.code !== this.given) this.discarded = before.code;
      this.adopt();
    });
  }

  get code(): string {
    return this.host.store.value.code ?? this.given;
  }

  get isEdited(): boolean {
    return this.code !== this.given;
  }

  edit(code: string): void {
    if (code === this.code) return;
    this.host.store.change({ code });
    this.save();
  }

  reset(): void {
    this.discarded = this.code;
    this.edit(this.given);
  }

  undoReset(): void {
    const { discarded = this.code } = this;
    this.discarded = undefined;
    this.edit(discarded);
  }

  /** Take the code that the page gives, and then what the reader had made of that. */
  private adopt(): void {
    const { element, store } = this.host;
    const { code } = store.value;
    const hasMarkup = code === undefined && element.firstElementChild && !holderIn(element);
    this.fault = hasMarkup ? MARKUP : undefined;
    // The editor knows one kind of line ending.
    this.given = (code ?? codeIn(element)).replace(/\r\n?/g, "\n");
    this.key = keyOf(element, { code: this.given });
    const copy = this.recall();
    this.discarded ??= copy?.discarded;
    store.change({ code: copy?.code ?? this.given }, "restored");
  }

  /** A copy that cannot be read is passed over. */
  private recall() {
    if (this.host.element.remember === false) return undefined;
    return withStorage((storage) => {
      const stored = JSON.parse(storage.getItem(this.key) ?? "{}");
      return COPY.open(stored.version, stored);
    });
  }

  private save(): void {
    if (this.host.element.remember === false) return;
    const { key, code, discarded } = this;
    const copy = JSON.stringify({ version: COPY.version, code, discarded });
    withStorage((storage) => storage.setItem(key, copy));
  }
}
