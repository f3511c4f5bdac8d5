/** Every way in. The open work is replaced only once its successor has been read whole. */

import type { ReactiveElement } from "lit";
import { Unreadable } from "../../data/format.ts";
import { checkFileSize } from "../../data/limits.ts";
import { POINTS_PREFIX } from "../../data/points-link.ts";
import type { ReadOptions, ReadReply } from "../../data/replies/studio/read.ts";
import { plural } from "../../plot/format.ts";
import { download } from "../../runtime/download.ts";
import { RequestController, type Tools } from "../../runtime/requests.ts";
import { pageBackend } from "../../runtime/worker-backend.ts";
import { fetchExample } from "../../widgets/base/examples.ts";
import { emptyWork } from "../editing/edited-work.ts";
import type { Draft } from "../reading/draft.ts";
import type { OptionsChange, Reader } from "../reading/reader.ts";
import { suggested } from "../state/choices.ts";
import type { Editor } from "../state/editor.ts";
import type { Notices } from "../state/notices.ts";
import type { Source, Work } from "../state/work.ts";
import type { Autosave } from "../storage/autosave.ts";
import { load, type Stored } from "../storage/database.ts";
import { fromFile, fromFragment, isSavedWork, LINK_PREFIX } from "../storage/portable.ts";
import type { Reveal } from "../viewport.ts";
import { fromFigure } from "./from-figure.ts";
import { continued, optionsAt, type Place } from "./parts.ts";

/** What to do once something has been read, unless that was cancelled in the meantime. */
type Ending = () => void;

interface Rereading {
  options: ReadOptions;
  changes: OptionsChange[];
}

/** Where what has been read goes. */
interface Destination {
  editor: Pick<Editor, "work" | "replaceTable">;
  storage: Pick<Autosave, "id" | "lastId">;
  notices: Pick<Notices, "warn">;
  /** Opens other work, which is new unless `stored` says where it came from. */
  open(work: Work, stored?: Stored): void;
  reveal: Reveal;
}

export class Importer implements Reader {
  draft?: Draft;
  readonly requests: RequestController;
  private latest?: Rereading & { task: unknown };

  constructor(
    private readonly host: ReactiveElement,
    private readonly to: Destination,
  ) {
    this.requests = new RequestController(host, () => pageBackend);
  }

  /** Whatever the address asks for: a link's work, a file on this site, or the stored work. */
  async openAddress(): Promise<void> {
    const { storage } = this.to;
    const src = new URLSearchParams(location.search).get("src");
    const id = await storage.lastId();
    if (location.hash.startsWith(LINK_PREFIX)) {
      const fragment = location.hash;
      await this.attempt("The link", async () => this.adopting(await fromFragment(fragment)));
    } else if (location.hash.startsWith(POINTS_PREFIX)) {
      const fragment = location.hash;
      await this.attempt("The link", async () => this.adopting(await fromFigure(fragment)));
    } else if (src) {
      await this.attempt(src, async (tools) => this.fromFile(await fetchOwn(src), tools));
    } else if (id && id !== storage.id && !this.requests.task) {
      await this.openStored(id);
    }
  }

  openFiles(files: FileList): void {
    if (files.length > 1) this.to.notices.warn("The studio opens one file at a time.");
    else if (files.length) this.openFile(files[0]);
  }

  openFile(file: File): Promise<void> {
    return this.attempt(file.name, (tools) => this.fromFile(file, tools));
  }

  openText(text: string): Promise<void> {
    return this.openFile(new File([text], "Pasted cells"));
  }

  openEmpty(): Promise<void> {
    return this.attempt("The empty table", async () => this.adopting(emptyWork()));
  }

  openStored(id: string): Promise<void> {
    return this.attempt("The stored work", async () => {
      const { work, revision } = await load(id);
      return () => this.to.open(work, { id, revision });
    });
  }

  openExample(example: string): Promise<void> {
    return this.attempt("The example", async (tools) => {
      const { columns, credit } = await fetchExample(example, "studio");
      const rows = Array.from(columns[0].values.keys(), (row) => columns.map((c) => c.values[row]));
      const file = new Blob([[columns.map(({ name }) => name), ...rows].join("\n")]);
      return this.read({ file, name: `${example}.csv`, options: {}, credit }, tools);
    });
  }

  get pending(): OptionsChange {
    const { underWay } = this;
    return underWay ? Object.assign({}, underWay.options, ...underWay.changes) : {};
  }

  /** A change made during a reading builds on that one, which it overtakes. */
  amend(change: OptionsChange): void {
    const { options = this.source?.options ?? {}, changes = [] } = this.underWay ?? {};
    this.reread(options, [...changes, change]);
  }

  reread(options: ReadOptions, changes: OptionsChange[] = []): void {
    const { source } = this;
    if (!source) return;
    this.attempt(source.name, (tools) => this.read({ ...source, options }, tools, changes));
    this.latest = { options, changes, task: this.requests.task };
  }

  turnTo(place: Place): void {
    const { source } = this;
    if (source) this.reread(optionsAt(place, source, this.workOn(source.file)));
  }

  discardDraft(): void {
    this.draft = undefined;
    this.host.requestUpdate();
  }

  private get underWay(): Rereading | undefined {
    return this.latest?.task === this.requests.task ? this.latest : undefined;
  }

  /** The file whose controls are on show. */
  private get source(): Source | undefined {
    return this.draft?.source ?? this.to.editor.work?.source;
  }

  /** The open work, if it came from this file. */
  private workOn(file: Blob): Work | undefined {
    const { work } = this.to.editor;
    return work?.source?.file === file ? work : undefined;
  }

  private async attempt(name: string, job: (tools: Tools) => Promise<Ending>): Promise<void> {
    try {
      const finish = await this.requests.run(`Reading ${name.replace(/^The /, "the ")}`, job);
      if (!finish) return;
      this.draft = undefined;
      finish();
    } catch (error) {
      const { message } = error as Error;
      const joint = error instanceof Unreadable ? "" : " was not opened.";
      const retry = (): unknown => this.attempt(name, job);
      const mayPass = error === pageBackend.failure || error instanceof Unreachable;
      this.to.notices.warn(`${name}${joint} ${message}`, mayPass ? ["Retry", retry] : undefined);
    }
  }

  private adopting(work: Work): Ending {
    return () => this.to.open(work);
  }

  private async fromFile(file: File, tools: Tools): Promise<Ending> {
    if (await isSavedWork(file)) return this.adopting(await fromFile(file, tools.onProgress));
    checkFileSize(file.size);
    // A File is only a handle, which stops working when the file on disk is saved again.
    const copy = await new Response(file.stream()).blob();
    return this.read({ file: copy, name: file.name, options: {} }, tools);
  }

  private async read(
    given: Omit<Source, "found">,
    tools: Tools,
    changes: OptionsChange[] = [],
  ): Promise<Ending> {
    const { name, file, credit } = given;
    const data = new Uint8Array(await file.arrayBuffer());
    const { options, found, skipped, contents, question, problem } = await tools.call<ReadReply>({
      view: "studio.read",
      state: { data, name, options: given.options, changes },
      reportsProgress: true,
    });
    const source = { file, name, credit, options, found };
    const wasDraft = this.draft?.source.file === file && !this.draft.question && !question;
    return () => {
      const before = this.workOn(file);
      if (!contents) {
        this.draft = { source, skipped, question, problem, again: !!before };
        // Someone who is trying options on a refused file keeps their place among the controls.
        return wasDraft ? this.host.requestUpdate() : this.to.reveal("draft");
      }
      const { suggestion, ...read } = contents;
      const notes = credit ? [...read.notes, `Data: ${credit}.`] : read.notes;
      // A table goes into links, which must not quote what a sheet hides.
      const unquoted = skipped.map((lines) => ({ ...lines, text: "" }));
      const table = { ...read, name, skipped: unquoted, notes };
      const work = { table, source, choices: suggested(suggestion) };
      if (!before) return this.to.open(work);
      const warn = (reasons: string[]): void => this.to.notices.warn(aboutRefusals(reasons));
      this.to.editor.replaceTable(continued(before, work, warn));
      this.keepFocus();
    };
  }

  /** The button that answered a question has gone with it. */
  private async keepFocus(): Promise<void> {
    await this.host.updateComplete;
    if (document.activeElement !== document.body) return;
    document.getElementById("reading")?.focus({ preventScroll: true });
  }
}

const aboutRefusals = (reasons: string[]): string =>
  `This reading has no place for ${plural(reasons.length, "edit")} of yours. ${reasons[0]} Your edits come back with a reading that suits them, or with Undo.`;

class Unreachable extends Error {}

/** An address from a link is anyone's choice, so it may name only this site's own files. */
async function fetchOwn(src: string): Promise<File> {
  const url = new URL(src, location.href);
  if (url.origin !== location.origin || url.protocol !== location.protocol) {
    throw new Error("The studio opens only addresses on its own site.");
  }
  const file = await download(url.href, { mode: "same-origin", cache: "no-store" }).catch(
    (error) => {
      throw new Unreachable(error.message);
    },
  );
  return new File([file], decodeURIComponent(url.pathname.split("/").pop() || src));
}
