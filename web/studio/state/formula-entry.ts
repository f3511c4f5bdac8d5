/** What is typed in the formula's box or the weights', from the first key until Python has read it. */
import type { ReactiveControllerHost } from "lit";
import type { Fault, FormulaReply } from "../../data/replies/studio/formula.ts";
import type { Backend } from "../../runtime/backend.ts";
import { RequestController } from "../../runtime/requests.ts";
import { remodelled } from "./choices.ts";
import type { Editor } from "./editor.ts";
import type { Model } from "./model.ts";

export type Box = "formula" | "weights";

export interface Draft {
  text: string;
  fault?: Fault;
}

export class FormulaEntry {
  readonly requests: RequestController;
  /** A draft lasts as long as the model that it was typed over, so any click brings the box along. */
  private readonly drafts = {
    formula: new WeakMap<Model, Draft>(),
    weights: new WeakMap<Model, Draft>(),
  };

  constructor(
    private readonly host: ReactiveControllerHost,
    backend: Backend,
    private readonly editor: Pick<Editor, "work" | "change">,
  ) {
    this.requests = new RequestController(host, () => backend);
  }

  draft(box: Box): Draft | undefined {
    const model = this.editor.work?.choices.model;
    return model && this.drafts[box].get(model);
  }

  /** With no draft, the box goes back to the model. */
  setDraft(box: Box, draft?: Draft): void {
    const model = this.editor.work?.choices.model;
    if (model && draft) this.drafts[box].set(model, draft);
    else if (model) this.drafts[box].delete(model);
    this.host.requestUpdate();
  }

  /** Makes the draft the model, or else marks its fault. */
  async apply(box: Box): Promise<void> {
    const [draft, work] = [this.draft(box), this.editor.work];
    if (!draft || !work) return;
    const { table, choices } = work;
    const aside = choices.settings.flatMap(({ reason }, at) => (reason ? [at] : []));
    const state = { columns: table.columns, box, text: draft.text, aside };
    const reply = await this.requests
      .run("Reading the formula", ({ call }) =>
        call<FormulaReply>({ view: "studio.formula", state }),
      )
      .catch(({ message }): FormulaReply => ({ fault: { reason: message, text: ["", "", ""] } }));
    const now = this.editor.work?.choices;
    if (!reply || !now || draft !== this.draft(box)) return;
    this.setDraft(box, reply.fault && { ...draft, fault: reply.fault });
    if (!reply.model) return;
    const baselines = [...new Map([...now.model.baselines, ...(reply.model.baselines ?? [])])];
    this.editor.change(remodelled(now, { ...reply.model, baselines }));
  }
}
