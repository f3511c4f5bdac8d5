/** What every Embed panel shows: the snippet, the choices about its form, and Copy. */
import { html, nothing, type TemplateResult } from "lit";
import { assetUrl } from "../../runtime/download.ts";
import { button, inputOf, menu, toggle } from "../controls/controls.ts";
import type { StateOf } from "../state/settings.ts";
import type { snippetSettings } from "../state/shared.ts";
import type { Store } from "../state/store.ts";
import type { Captured } from "./capture.ts";
import { elementSnippet, iframeSnippet } from "./snippet.ts";

type SnippetState = StateOf<typeof snippetSettings>;
type Form = NonNullable<SnippetState["snippetForm"]>;
type Theme = NonNullable<SnippetState["snippetTheme"]>;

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

interface Host {
  root: ParentNode;
  store: Store<SnippetState>;
  requestUpdate(): void;
}

export class SnippetForm {
  private copied?: { snippet: string; outcome: string };

  constructor(private readonly host: Host) {}

  /** `contents` says what the snippet holds, or why there is none. */
  render(
    captured: Captured | undefined,
    contents: string,
    choices: unknown = nothing,
  ): TemplateResult {
    const { store } = this.host;
    const {
      snippetForm = "element",
      snippetTheme = "",
      snippetFolder = DEFAULT_FOLDER,
      snippetResizes = true,
    } = store.value;
    const folder = snippetFolder.trim().replace(/\/?$/, "/");
    const write = (figure: Captured): string => {
      const themed = { ...figure, attributes: [...figure.attributes] };
      if (snippetTheme) themed.attributes.push(["theme", snippetTheme]);
      return snippetForm === "iframe"
        ? iframeSnippet(themed, folder, snippetResizes)
        : elementSnippet(themed, folder);
    };
    const snippet = captured ? write(captured) : "";
    return html`<div class="row">
        ${menu("Form of the snippet", FORMS, snippetForm, (form) => store.change({ snippetForm: form }))}
        ${menu("Theme", themes(snippetForm), snippetTheme, (theme) => store.change({ snippetTheme: theme || undefined }))}
        ${snippetForm === "iframe" ? toggle("Automatic height", snippetResizes, (on) => store.change({ snippetResizes: on })) : nothing}
        ${choices}
        <label>Files at
          <input type="text" .value=${snippetFolder} @input=${(event: Event) => store.change({ snippetFolder: inputOf(event).value })} />
        </label>
        ${button("Copy", () => this.copy(snippet), !!snippet)}
        <span role="status">${this.copied?.snippet === snippet ? this.copied.outcome : nothing}</span>
      </div>
      <textarea class="scroll-box" readonly rows="6" aria-label="Snippet" .value=${snippet}></textarea>
      <p class="muted">${contents}</p>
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

  private async copy(snippet: string): Promise<void> {
    this.host.root.querySelector<HTMLTextAreaElement>("textarea[aria-label=Snippet]")?.select();
    const outcome = await navigator.clipboard?.writeText(snippet).then(
      () => "Copied",
      () => undefined,
    );
    this.copied = { snippet, outcome: outcome ?? "Selected: press Ctrl+C" };
    this.host.requestUpdate();
  }
}
