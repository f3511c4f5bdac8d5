/** The Embed panel: the snippet for a figure as it stands. */
import { nothing, type TemplateResult } from "lit";
import { plural } from "../../plot/format.ts";
import { toggle } from "../controls/controls.ts";
import { rowNamesOf } from "../state/columns.ts";
import { isSame } from "../state/store.ts";
import { type Captured, capture, type Embeddable, TOO_LARGE } from "./capture.ts";
import { SnippetForm } from "./form.ts";

export class EmbedPanel {
  private readonly form: SnippetForm;
  /** The capture of one state and its replies. `done` is false while it is being made. */
  private latest?: { inputs: unknown[]; done: boolean; captured?: Captured };

  constructor(private readonly figure: Embeddable) {
    this.form = new SnippetForm(figure);
  }

  render(): TemplateResult {
    const { store, kind } = this.figure;
    const { table, snippetNamesRows = true } = store.value;
    const { done, captured } = this.capturing() ?? {};
    const contents = done ? this.contents(captured) : "The snippet follows the figure's result.";
    const setNames = (on: boolean): void => store.change({ snippetNamesRows: on });
    const hasNames = kind.namesRows && rowNamesOf(table);
    const names = hasNames ? toggle("Rows' names", snippetNamesRows, setNames) : nothing;
    return this.form.render(captured, contents, names);
  }

  /** The capture of the figure as it now stands, unless that is waiting for a reply. */
  private capturing(): typeof this.latest {
    const { store, answers, requestUpdate } = this.figure;
    const { previews, sample } = answers;
    if (!previews || !sample) return undefined;
    const { table, ...settings } = store.portable(store.value);
    const replies = previews.map(({ reply }) => reply);
    const inputs = [table, JSON.stringify(settings), store.value.snippetNamesRows, ...replies];
    if (!isSame(inputs, this.latest?.inputs)) {
      const latest = { inputs, done: false };
      this.latest = latest;
      capture(this.figure, sample, previews).then(
        (captured) => {
          Object.assign(latest, { captured, done: true });
          requestUpdate();
        },
        // Python stopped before it gave a described table's values. The next update asks again.
        () => (latest.inputs = []),
      );
    }
    return this.latest;
  }

  private contents(captured?: Captured): string {
    if (!captured) return TOO_LARGE;
    if (!captured.holds) return "The snippet names a built-in example.";
    const { rows, columns, names } = captured.holds;
    const named = names === undefined ? "" : `, and the rows' names from “${names}”`;
    return `The snippet contains the data: ${plural(rows, "row")} of the ${columns} columns in use${named}. Anyone who can see the figure can read them.`;
  }
}
