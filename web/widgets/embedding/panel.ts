/** The Embed panel: the snippet for a figure as it stands. */
import { html, nothing, type TemplateResult } from "lit";
import { plural } from "../../plot/format.ts";
import { assetUrl } from "../../runtime/download.ts";
import { button, inputOf, menu, toggle } from "../controls/controls.ts";
import { rowNamesOf } from "../state/columns.ts";
import type { WidgetState } from "../state/shared.ts";
import { isSame } from "../state/store.ts";
import { type Captured, capture, type Embeddable } from "./capture.ts";
import { elementSnippet, iframeSnippet } from "./snippet.ts";

type Form = NonNullable<WidgetState["snippetForm"]>;
type Theme = NonNullable<WidgetState["snippetTheme"]>;

const FORMS: [Form, string][] = [
  ["element", "As an element"],
  ["iframe", "As an iframe"],
];

/** An iframe cannot see the page around it, so left to itself it follows the reader's system. */
const themes = (form: Form): [Theme | "", string][] => [
  ["", form === "iframe" ? "Reader's theme" : "Page's theme"],
  ["light", "Light"],
  ["dark", "Dark"],
];

/** Addresses that mean nothing to a reader elsewhere. */
const PRIVATE_HOST =
  /^(\[.*\]|[^.]*|.*\.(local|localhost|test|internal)|(0|10|127|169\.254|192\.168|172\.(1[6-9]|2\d|3[01]))\.[\d.]+)$/;

const here = new URL(assetUrl("../"));
const isPublic = !PRIVATE_HOST.test(here.hostname);
const DEFAULT_FOLDER = isPublic ? here.href : "/fitscope/";

export class EmbedPanel {
  private copied?: { snippet: string; outcome: string };
  /** The capture of one state and its replies. `done` is false while it is being made. */
  private latest?: { inputs: unknown[]; done: boolean; captured?: Captured };

  constructor(private readonly figure: Embeddable) {}

  render(): TemplateResult {
    const { store, kind } = this.figure;
    const {
      snippetForm = "element",
      snippetTheme = "",
      snippetFolder = DEFAULT_FOLDER,
      snippetResizes = true,
      snippetNamesRows = true,
    } = store.value;
    const capturing = this.capturing();
    const folder = snippetFolder.trim().replace(/\/?$/, "/");
    const write = (captured: Captured): string => {
      const themed = { ...captured, attributes: [...captured.attributes] };
      if (snippetTheme) themed.attributes.push(["theme", snippetTheme]);
      return snippetForm === "iframe"
        ? iframeSnippet(themed, folder, snippetResizes)
        : elementSnippet(themed, folder);
    };
    const snippet = capturing?.captured ? write(capturing.captured) : "";
    const hasNames = kind.namesRows && rowNamesOf(store.value.table);
    return html`<div class="row">
        ${menu("Form of the snippet", FORMS, snippetForm, (form) => store.change({ snippetForm: form }))}
        ${menu("Theme", themes(snippetForm), snippetTheme, (theme) => store.change({ snippetTheme: theme || undefined }))}
        ${snippetForm === "iframe" ? toggle("Automatic height", snippetResizes, (on) => store.change({ snippetResizes: on })) : nothing}
        ${hasNames ? toggle("Rows' names", snippetNamesRows, (on) => store.change({ snippetNamesRows: on })) : nothing}
        <label>Files at
          <input type="text" .value=${snippetFolder} @input=${(event: Event) => store.change({ snippetFolder: inputOf(event).value })} />
        </label>
        ${button("Copy", () => this.copy(snippet), !!snippet)}
        <span role="status">${this.copied?.snippet === snippet ? this.copied.outcome : nothing}</span>
      </div>
      <textarea class="scroll-box" readonly rows="6" aria-label="Snippet" .value=${snippet}></textarea>
      <p class="muted">${capturing?.done ? this.contents(capturing.captured) : "The snippet follows the figure's result."}</p>
      ${
        isPublic
          ? nothing
          : html`<p class="muted">
              Your readers cannot reach this computer, so your site must host Fitscope's files. Run
              <code>npx fitscope copy static/fitscope</code> in a project that has it installed, or
              copy the contents of <code>dist/</code>, and give that folder's address above.
            </p>`
      }`;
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
    if (!captured) {
      return "This is too much data for a snippet. Put the file on your site, and name it with the src attribute.";
    }
    if (!captured.holds) return "The snippet names a built-in example.";
    const { rows, columns, names } = captured.holds;
    const named = names === undefined ? "" : `, and the rows' names from “${names}”`;
    return `The snippet contains the data: ${plural(rows, "row")} of the ${columns} columns in use${named}. Anyone who can see the figure can read them.`;
  }

  private async copy(snippet: string): Promise<void> {
    this.figure.root.querySelector("textarea")?.select();
    const outcome = await navigator.clipboard?.writeText(snippet).then(
      () => "Copied",
      () => undefined,
    );
    this.copied = { snippet, outcome: outcome ?? "Selected: press Ctrl+C" };
    this.figure.requestUpdate();
  }
}
