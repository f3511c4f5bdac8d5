/** The Embed panel: the snippet for a widget as it stands. */
import { html, nothing, type TemplateResult } from "lit";
import { plural } from "../../plot/format.ts";
import { assetUrl } from "../../runtime/download.ts";
import type { Widget } from "../base/widget.ts";
import { button, menu, toggle } from "../controls/controls.ts";
import {
  attributesOf,
  type Captured,
  capture,
  elementSnippet,
  iframeSnippet,
  rowsInUse,
} from "./snippet.ts";

const FORMS: [string, string][] = [
  ["element", "As an element"],
  ["iframe", "As an iframe"],
];

/** An iframe cannot see the page around it, so left to itself it follows the reader's system. */
const themes = (form: string): [string, string][] => [
  ["", form === "iframe" ? "Reader's theme" : "Page's theme"],
  ["light", "Light"],
  ["dark", "Dark"],
];

/** Addresses that mean nothing to a reader elsewhere. */
const PRIVATE_HOST =
  /^(\[.*\]|[^.]*|.*\.(local|localhost|test|internal)|(0|10|127|169\.254|192\.168|172\.(1[6-9]|2\d|3[01]))\.[\d.]+)$/;

const here = new URL(assetUrl("../"));
const isPublic = !PRIVATE_HOST.test(here.hostname);

export class EmbedPanel {
  private folder = isPublic ? here.href : "/fitscope/";
  private form = "element";
  private theme = "";
  private resizes = true;
  private copied?: { snippet: string; outcome: string };
  /** The capture of one state. `done` is false while it is being made. */
  private latest?: { state: string; done: boolean; captured?: Captured };

  constructor(
    private readonly widget: Widget,
    private readonly sentence: () => string,
  ) {}

  render(): TemplateResult {
    const { widget } = this;
    const snippet = this.snippet();
    const set = (
      change: Partial<Record<"folder" | "form" | "theme" | "resizes", unknown>>,
    ): void => {
      Object.assign(this, change);
      widget.requestUpdate();
    };
    return html`<div class="row">
        ${menu("Form of the snippet", FORMS, this.form, (form) => set({ form }))}
        ${menu("Theme", themes(this.form), this.theme, (theme) => set({ theme }))}
        ${this.form === "iframe" ? toggle("Automatic height", this.resizes, (resizes) => set({ resizes })) : nothing}
        <label>Files at
          <input type="text" .value=${this.folder} @input=${(event: Event) => set({ folder: (event.target as HTMLInputElement).value })} />
        </label>
        ${button("Copy", () => this.copy(snippet), !!snippet)}
        <span role="status">${this.copied?.snippet === snippet ? this.copied.outcome : nothing}</span>
      </div>
      <textarea readonly rows="6" aria-label="Snippet" .value=${snippet}></textarea>
      <p class="muted">${this.contents()}</p>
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

  private snippet(): string {
    const { widget } = this;
    if (widget.stale || !widget.shown) return "";
    const state = `${JSON.stringify(attributesOf(widget))}${widget.shown?.key}`;
    if (this.latest?.state !== state) {
      const latest: typeof this.latest = { state, done: false };
      this.latest = latest;
      capture(widget, this.sentence()).then((captured) => {
        Object.assign(latest, { captured, done: true });
        widget.requestUpdate();
      });
    }
    const { captured } = this.latest;
    const folder = this.folder.trim().replace(/\/?$/, "/");
    if (!captured) return "";
    const themed = { ...captured, attributes: [...captured.attributes] };
    if (this.theme) themed.attributes.push(["theme", this.theme]);
    return this.form === "iframe"
      ? iframeSnippet(themed, folder, this.resizes)
      : elementSnippet(themed, folder);
  }

  private contents(): string {
    const { sample, stale } = this.widget;
    if (stale || !this.latest?.done || !sample) return "The snippet follows the figure's result.";
    if (!this.latest.captured) {
      return "This is too much data for a snippet. Put the file on your site, and name it with the src attribute.";
    }
    if (!this.latest.captured.snapshot) return "The snippet names a built-in example.";
    const rows = rowsInUse(sample).filter(Boolean).length;
    return `The snippet contains the data: ${plural(rows, "row")} of the ${sample.names.length + 1} columns in use. Anyone who can see the figure can read them.`;
  }

  private async copy(snippet: string): Promise<void> {
    this.widget.renderRoot.querySelector("textarea")?.select();
    const outcome = await navigator.clipboard?.writeText(snippet).then(
      () => "Copied",
      () => undefined,
    );
    this.copied = { snippet, outcome: outcome ?? "Selected: press Ctrl+C" };
    this.widget.requestUpdate();
  }
}
