/** The pieces of work in this browser: which one is open, keeping it stored, and forgetting. */
import type { ReactiveControllerHost } from "lit";
import { Editor } from "./state/editor.ts";
import type { Action, Notices } from "./state/notices.ts";
import type { Work } from "./state/work.ts";
import { Autosave } from "./storage/autosave.ts";
import type { Listing, Records, Stored } from "./storage/database.ts";

const FORKED =
  "Another tab has changed this work too. Both versions are kept: see the list at the end of the page.";

/** What Forget has taken out of storage, which only its Undo still holds. */
interface Forgotten {
  names: string[];
  records: Records;
  open?: Work;
}

export class Workspace {
  readonly editor: Editor;
  readonly autosave: Autosave;
  private readonly forgotten = new WeakMap<Action, Forgotten>();

  /** `onOpen` is called when other work has taken the page. */
  constructor(
    host: ReactiveControllerHost,
    private readonly notices: Notices,
    private readonly onOpen: () => void,
  ) {
    this.editor = new Editor(host, (work) => this.autosave.save(work));
    this.autosave = new Autosave(host, {
      onFork: () => notices.tell(FORKED),
      onLoss: (work) => this.offerBack(work),
    });
  }

  /** Opens other work, which is new unless `stored` says where it came from. */
  open(work: Work, stored?: Stored): void {
    this.notices.dismiss();
    this.editor.start(work);
    this.autosave.begin(work, stored);
    this.onOpen();
  }

  /** Removes work from this browser, and from the page if it is open. */
  async forget(pieces: Pick<Listing, "id" | "name">[]): Promise<void> {
    const { autosave, editor, notices } = this;
    const ids = pieces.map(({ id }) => id);
    const names = pieces.map(({ name }) => name);
    const open = autosave.id && ids.includes(autosave.id) ? editor.work : undefined;
    try {
      const records = await autosave.forget(ids);
      if (open && !autosave.id) editor.start(undefined);
      this.offerUndo({ names, records, open });
    } catch (error) {
      notices.warn(`${subject(names)} could not be forgotten. ${(error as Error).message}`);
    }
  }

  /** One Undo covers every Forget since its message appeared, so a second click loses nothing. */
  private offerUndo(latest: Forgotten): void {
    const { action } = this.notices.current ?? {};
    const earlier = action && this.forgotten.get(action);
    const all = {
      names: [...(earlier?.names ?? []), ...latest.names],
      records: [...(earlier?.records ?? []), ...latest.records],
      open: latest.open ?? earlier?.open,
    };
    const undo: Action = ["Undo", () => this.restore(all)];
    this.forgotten.set(undo, all);
    const verb = latest.names.length > 1 ? "are" : "is";
    const message = `${subject(latest.names)} ${verb} no longer stored in this browser.`;
    const reach = earlier ? ` Undo brings back the last ${all.names.length}.` : "";
    this.notices.tell(message + reach, undo);
  }

  private async restore(forgotten: Forgotten): Promise<void> {
    const { names, records, open } = forgotten;
    try {
      await this.autosave.restore(records);
    } catch {
      const retry: Action = ["Retry", () => this.restore(forgotten)];
      return this.notices.warn(`${subject(names)} could not be stored again.`, retry);
    }
    if (open) this.open(open);
    else this.notices.dismiss();
  }

  /** Work that has been replaced, and that storage has refused, exists only in this message. */
  private offerBack(work: Work): void {
    const message = `${work.table.name} was not stored, and is lost once this message goes.`;
    this.notices.tell(message, ["Go back to it", () => this.open(work)]);
  }
}

const subject = (names: string[]): string =>
  names.length > 1 ? `${names.length} pieces of work` : names[0];
