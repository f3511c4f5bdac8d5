/**
 * The versioned envelope round everything that users store (docs/formats.md). What a release has
 * written exists for good, so a format changes in only two ways: an optional field, or a migration.
 */
import * as v from "valibot";

/** Stored data that cannot be opened. The message finishes a sentence that names what it is. */
export class Unreadable extends Error {
  constructor(
    readonly reason: "damaged" | "gone" | "newer" | "too-large",
    message: string,
  ) {
    super(message);
  }
}

export const damaged = (): Unreadable => new Unreadable("damaged", "is damaged or cut short.");

export const tooLarge = (mostBytes: number): Unreadable =>
  new Unreadable("too-large", `holds more than the limit of ${mostBytes / 1e6} MB once unpacked.`);

/** From one version's contents to the next's. Its input is unchecked, and it may throw on that. */
export type Migration = (older: never) => unknown;

export class Format<Contents> {
  /** The version that this release writes. */
  readonly version: number;

  /** `schema` describes that version. The first migration is from version 1 to 2, and so on. */
  constructor(
    private readonly schema: v.GenericSchema<unknown, Contents>,
    private readonly migrations: Migration[] = [],
  ) {
    this.version = migrations.length + 1;
  }

  isNewer(version: unknown): boolean {
    return typeof version === "number" && version > this.version;
  }

  /** Call this before decoding, since a newer version may be encoded another way. */
  checkVersion(version: unknown): void {
    if (this.isNewer(version)) {
      const versions = `it has format ${version}, and this one reads up to ${this.version}`;
      throw new Unreadable("newer", `was made by a newer Fitscope: ${versions}.`);
    }
    if (!Number.isInteger(version) || Number(version) < 1) throw damaged();
  }

  /** Stored contents, brought up to date and checked. Throws only Unreadable. */
  open(version: unknown, stored: unknown): Contents {
    this.checkVersion(version);
    try {
      let contents = stored;
      for (const migrate of this.migrations.slice(Number(version) - 1)) {
        contents = migrate(contents as never);
      }
      return v.parse(this.schema, contents, { abortEarly: true });
    } catch {
      throw damaged();
    }
  }
}
