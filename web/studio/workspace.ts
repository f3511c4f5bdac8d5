/** The pieces of work in this browser: which one is open, keeping it stored, and forgetting. */
import type { ReactiveControllerHost } from "lit";
import { Editor } from "./state/editor.ts";
import type { Notice, Notices } from "./state/notices.ts";
import type { Work } from "./state/work.ts";
import { Autosave } from "./storage/autosave.ts";
import type { Listing, Records, Stored } from "./storage/database.ts";

const FORKED =
  "Another tab has changed this work too. Both versions are kept: see the list at the end of the page.";

/** What Forget has taken out of storage, which only its Undo still holds. */
interface Forgotten {
  names: string[];
  records: Records;
  /** The pieces that were open, which have no records. */
  open: Work[];
}

export class Workspace {
  readonly editor: Editor;
  readonly autosave: Autosave;
  private readonly forgotten = new WeakMap<Notice, Forgotten>();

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
    this.notices.clearNews();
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
      this.offerUndo({ names, records, open: open ? [open] : [] });
    } catch (error) {
      notices.warn(`${subject(names)} could not be forgotten. ${(error as Error).message}`);
    }
  }

  /** One Undo covers every Forget since its message appeared, so a second click loses nothing. */
  private offerUndo(latest: Forgotten): void {
    const { notices, forgotten } = this;
    const offered = notices.all.find((notice) => forgotten.has(notice));
    const earlier = offered && forgotten.get(offered);
    const all = {
      names: [...(earlier?.names ?? []), ...latest.names],
      records: [...(earlier?.records ?? []), ...latest.records],
      open: [...(earlier?.open ?? []), ...latest.open],
    };
    const verb = latest.names.length > 1 ? "are" : "is";
    const message = `${subject(latest.names)} ${verb} no longer stored in this browser.`;
    const reach = earlier ? ` Undo brings back the last ${all.names.length}.` : "";
    const offer: Notice = {
      message: message + reach,
      action: ["Undo", () => this.restore(all, offer)],
    };
    forgotten.set(offer, all);
    if (offered) notices.dismiss(offered);
    notices.offer(offer);
  }

  private async restore({ names, records, open }: Forgotten, offer: Notice): Promise<void> {
    this.notices.dismiss(offer);
    try {
      await this.autosave.restore(records);
    } catch {
      this.notices.offer(offer);
      this.notices.warn(`${subject(names)} could not be stored again.`);
      return;
    }
    // Opening each piece is what stores it.
    for (const work of open) this.open(work);
  }

  /** Work that has been replaced, and that storage has refused, exists only in this message. */
  private offerBack(work: Work): void {
    const goBack = (): void => {
      this.notices.dismiss(offer);
      this.open(work);
    };
    const offer: Notice = {
      message: `${work.table.name} was not stored, and is lost if you close this message or the page.`,
      action: ["Go back to it", goBack],
    };
    this.notices.offer(offer);
  }
}

const subject = (names: string[]): string =>
  names.length > 1 ? `${names.length} pieces of work` : names[0];
