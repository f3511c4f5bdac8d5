/** Links and snippets with random damage: to their bytes, their JSON, or the values in that. */
import { fromBinary, toBinary } from "../../web/data/binary.ts";
import { fromBase64Url, gunzip, gzip, toBase64Url } from "../../web/data/bytes.ts";
import { fromText, toText } from "../../web/data/codec.ts";
import { Unreadable } from "../../web/data/format.ts";
import { Refusal } from "../../web/runtime/backend.ts";
import { fromFigure } from "../../web/studio/import/from-figure.ts";
import { fromFragment } from "../../web/studio/storage/portable.ts";
import { fromSnapshot } from "../../web/widgets/embedding/snapshot.ts";

const NUMBERS = [0, 0, 1, 1, 2, 3, -1, 0.5, 99, 2 ** 31 - 1, 1e15, 1e308, -1e308, 1e-320, NaN];
const TEXTS = ["", " ", "x", "__proto__", "constructor", "<blink>", "`", "\0", "\ud800", "$&"];
const FORMS = ["$1", "$0", "log($1)", "factor($1)", "poly($1, 30)", "I(1/$1)", "$1 + $1", "."];
const KINDS = ["number", "date", "time", "text", "lasso", "elastic_net", "quantile", "huber"];
const SIGNS = [...'{}[]",:-9e', "1e999", '"$":"uint8","length":-9', "[".repeat(20_000)];

class Damage {
  constructor(private state: number) {
    // Neighbouring seeds would begin alike.
    this.state = Math.imul(state ^ (state << 13), 0x9e3779b1);
  }

  below(count: number): number {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.state / 2 ** 32) * count);
  }

  pick(items) {
    return items[this.below(items.length)];
  }

  toText(text: string): string {
    const at = this.below(text.length);
    return text.slice(0, at) + this.pick(SIGNS) + text.slice(at + this.pick([0, 1, 1e9]));
  }

  /** Changes a few of the values, each as likely near the top as deep inside. */
  toContents(contents: object): object {
    for (let changes = 1 + this.below(3); changes--; ) {
      let [parent, key] = [contents, this.pick(Object.keys(contents))];
      while (hasParts(parent[key]) && this.below(8)) {
        [parent, key] = [parent[key], this.pick(Object.keys(parent[key]))];
      }
      parent[key] = this.inPlaceOf(parent[key]);
    }
    return contents;
  }

  /** Mostly a value of the same type, which has a chance of passing the checks. */
  private inPlaceOf(value) {
    if (!this.below(6)) return this.pick([undefined, null, true, 1, "1", [], {}, new Int32Array()]);
    if (typeof value === "string") return this.pick(this.pick([TEXTS, FORMS, KINDS]));
    if (typeof value === "boolean") return !value;
    if (Array.isArray(value)) {
      return this.pick([[], value.slice(1), value.toReversed(), [...value, ...value]]);
    }
    if (!ArrayBuffer.isView(value)) return this.pick(NUMBERS);
    const [number, at] = [this.pick([...NUMBERS, Infinity]), this.below(value.length)];
    return this.pick([value.slice(at), value.slice().fill(number, at, this.pick([at + 1, 1e9]))]);
  }
}

const hasParts = (value: unknown): boolean =>
  !!value && typeof value === "object" && !ArrayBuffer.isView(value) && !!Object.keys(value).length;

async function damagedBinary(packed: Blob, damage: Damage): Promise<Blob> {
  const binary = await toBinary(damage.toContents(await fromBinary(gunzip(packed))));
  if (damage.below(8)) return binary;
  const [size] = new Uint32Array(await binary.slice(0, 4).arrayBuffer());
  const json = new Blob([damage.toText(await binary.slice(4, 4 + size).text())]);
  return new Blob([Uint32Array.of(json.size), json, binary.slice(4 + size)]);
}

async function damagedJson(packed: Blob, damage: Damage): Promise<Blob> {
  const json = toText(damage.toContents(fromText(await new Response(gunzip(packed)).text())));
  return new Blob([damage.below(8) ? json : damage.toText(json)]);
}

const FORMATS = [
  { prefix: "#work=", heading: "FITSCOPE 2\n".length, damaged: damagedBinary, open: fromFragment },
  { prefix: "#points=", heading: 0, damaged: damagedBinary, open: fromFigure },
  { prefix: "1.", heading: 0, damaged: damagedJson, open: fromSnapshot },
];

/**
 * Damages a link's fragment or a snippet's word, and gives the outcome if that is still accepted.
 * It throws on any error but a refusal that was written for the reader.
 */
export async function survivor(sound: string, seed: number): Promise<string | undefined> {
  const damage = new Damage(seed);
  const { prefix, heading, damaged, open } = FORMATS.find((it) => sound.startsWith(it.prefix));
  const file = fromBase64Url(sound.slice(prefix.length));
  const body = await gzip(await damaged(file.slice(heading), damage));
  const word = await toBase64Url(new Blob([file.slice(0, heading), body]));
  const text = prefix + (damage.below(12) ? word : damage.toText(word));
  try {
    await open(text);
    return text;
  } catch (error) {
    if (error instanceof Unreadable || error instanceof Refusal) return undefined;
    throw new Error(`Seed ${seed} of ${prefix} gave ${error.stack}`);
  }
}
