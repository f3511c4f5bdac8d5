/** The figure as the kernel publishes it (fitscope/notebook/figure.py), and the state in that. */
import type { Numbers } from "../data/codec.ts";
import type { Table } from "../data/table.ts";
import type { SentAhead } from "./backend.ts";
import { traceEditsOf } from "./early-edits.ts";
import type { Excerpt } from "./excerpt.ts";
import { bytesOf, type Kernel } from "./kernel.ts";
import type { State } from "./state.ts";

/** Buffers, end to end. */
interface Joined {
  bytes: ArrayBufferView;
  lengths: number[];
}

export type PublishedArrays = Joined & { names: string[] };

export interface Published {
  tag: string;
  /** Tells one build of this script from another. */
  build: string;
  /** It counts the changes of state. */
  revision: number;
  /** It counts the tables that Python has given. */
  edition: number;
  /** It counts the tables, with those that a reader's edits have made. */
  version: number;
  /** The state, less its table. */
  settings: string;
  /** An `Excerpt`, or else the whole table in that shape. */
  data: string;
  isExcerpt: boolean;
  result: string;
  replies: Omit<SentAhead, "buffers">[];
  replyBuffers: Joined;
}

function split({ bytes, lengths }: Joined): Uint8Array[] {
  let end = 0;
  return lengths.map((length) => {
    end += length;
    return bytesOf(bytes).subarray(end - length, end);
  });
}

export function repliesIn({ replies, replyBuffers }: Published): SentAhead[] {
  const buffers = split(replyBuffers);
  return replies.map((reply) => ({ ...reply, buffers: buffers.splice(0, reply.dtypes.length) }));
}

/** Gives the whole table where it has that. Otherwise it gives the excerpt, and asks the kernel. */
export class StateSource {
  private whole?: { version: number; table?: Table };
  private excerpt?: { version: number; json: string; data: Excerpt };
  private arrays = new Map<string, Numbers>();
  private isAsking = false;

  /** `onAnswer` hears that the whole table has come, or why it will not. */
  constructor(
    private readonly kernel: Kernel,
    private readonly onAnswer: (error?: Error) => void,
  ) {}

  async stateIn(published: Published, arrays: PublishedArrays): Promise<State> {
    const { version, data: json, isExcerpt } = published;
    const settings: State = JSON.parse(published.settings);
    if (this.whole?.version === version) return { ...settings, table: this.whole.table };
    if (this.excerpt?.version !== version || this.excerpt.json !== json) {
      const sent = Object.fromEntries(split(arrays).map((bytes, i) => [arrays.names[i], bytes]));
      const known = new Map(this.arrays);
      const data = await this.kernel.unpack<Excerpt>(json, known, sent);
      if (!isExcerpt) {
        this.hold(version, data.table, known);
        return { ...settings, ...data };
      }
      traceEditsOf(data.table);
      this.excerpt = { version, json, data };
      // They spare the kernel some sending. Those of a run of excerpts must not pile up.
      this.arrays = new Map([...(this.isAsking ? [] : this.arrays), ...known]);
    }
    if (!this.isAsking && (this.whole?.version ?? 0) < version) this.askForWhole();
    return { ...settings, ...this.excerpt.data };
  }

  /** This is the kernel's table at that version, and these are its arrays. */
  hold(version: number, table: Table | undefined, arrays: Map<string, Numbers>): void {
    [this.whole, this.arrays, this.excerpt] = [{ version, table }, arrays, undefined];
  }

  private async askForWhole(): Promise<void> {
    this.isAsking = true;
    try {
      const known = new Map(this.arrays);
      const { version, table } = await this.kernel.wholeTable(known);
      if (version > (this.whole?.version ?? 0)) this.hold(version, table, known);
      this.onAnswer();
    } catch (error) {
      this.onAnswer(error as Error);
    }
    this.isAsking = false;
  }
}
