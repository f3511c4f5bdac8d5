/** Every way in. The open work is replaced only once its successor has been read whole. */

import type { ReactiveElement } from "lit";
import { Unreadable } from "../../data/format.ts";
import { checkFileSize } from "../../data/limits.ts";
import { fetchOk } from "../../runtime/download.ts";
import { RequestController, type Tools } from "../../runtime/requests.ts";
import { pageBackend } from "../../runtime/worker-backend.ts";
import { fetchExample } from "../../widgets/base/examples.ts";
import { carriedOver, type Suggestion, suggested } from "../state/choices.ts";
import type { Editor } from "../state/editor.ts";
import type { Notices } from "../state/notices.ts";
import type { FileTable, Found, ReadOptions, Source, Work } from "../state/work.ts";
import type { Autosave } from "../storage/autosave.ts";
import { load, type Stored } from "../storage/database.ts";
import { fromFile, fromFragment, isSavedWork, LINK_PREFIX } from "../storage/portable.ts";
import type { Reveal } from "../viewport.ts";

export interface Question {
  column: string;
  line: number;
  example: string;
  choices: { label: string; value: string }[];
}

/** What fitscope/views/studio/read.py returns. */
interface ReadReply {
  found: Found;
  table?: FileTable;
  suggestion?: Suggestion;
  questions?: Question[];
  problem?: string;
}

/** A file that is not a table yet: it has raised questions, or a problem. */
export interface Draft {
  source: Source;
  questions?: Question[];
  problem?: string;
  /** It is the open work's own file, being read another way. */
  again: boolean;
}

/** What to do once something has been read, unless that was cancelled in the meantime. */
type Ending = () => void;

/** Where what has been read goes. */
interface Destination {
  editor: Pick<Editor, "work" | "replaceTable">;
  storage: Pick<Autosave, "id" | "lastId">;
  notices: Pick<Notices, "warn">;
  /** Opens other work, which is new unless `stored` says where it came from. */
  open(work: Work, stored?: Stored): void;
  reveal: Reveal;
}

export class Importer {
  draft?: Draft;
  readonly requests: RequestController;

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
      const source = { file, name: `${example}.csv`, options: { types: [] } };
      return this.read(source, false, tools, [`Data: ${credit}.`]);
    });
  }

  /** Reads the draft, or else the open work's file, with these options in place of its own. */
  reread(options: ReadOptions): void {
    const source = this.draft?.source ?? this.to.editor.work?.source;
    const again = this.draft?.again ?? true;
    if (source)
      this.attempt(source.name, (tools) => this.read({ ...source, options }, again, tools));
  }

  discardDraft(): void {
    this.draft = undefined;
    this.host.requestUpdate();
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
      const pythonFailed = error === pageBackend.failure;
      this.to.notices.warn(
        `${name}${joint} ${message}`,
        pythonFailed ? ["Retry", retry] : undefined,
      );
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
    return this.read({ file: copy, name: file.name, options: { types: [] } }, false, tools);
  }

  private async read(
    given: Omit<Source, "found">,
    again: boolean,
    tools: Tools,
    notes: string[] = [],
  ): Promise<Ending> {
    const { name, options, file } = given;
    const data = new Uint8Array(await file.arrayBuffer());
    const reply = await tools.call<ReadReply>({
      view: "studio.read",
      state: { data, name, ...options },
      reportsProgress: true,
    });
    const { table, suggestion, questions, problem } = reply;
    const source = { ...given, found: reply.found };
    const { editor, open, reveal } = this.to;
    return () => {
      if (!table || !suggestion) {
        this.draft = { source, questions, problem, again };
        return reveal("draft");
      }
      table.notes.push(...notes);
      const [choices, before] = [suggested(suggestion), editor.work];
      if (!again || !before || before.source?.found.sheet !== source.found.sheet) {
        return open({ table, source, choices });
      }
      editor.replaceTable({ table, source, choices: carriedOver(before, table, choices) });
    };
  }
}

/** An address from a link is anyone's choice, so it may name only this site's own files. */
async function fetchOwn(src: string): Promise<File> {
  const url = new URL(src, location.href);
  if (url.origin !== location.origin || url.protocol !== location.protocol) {
    throw new Error("The studio opens only addresses on its own site.");
  }
  const response = await fetchOk(url.href, { mode: "same-origin", cache: "no-store" });
  return new File(
    [await response.blob()],
    decodeURIComponent(url.pathname.split("/").pop() || src),
  );
}
