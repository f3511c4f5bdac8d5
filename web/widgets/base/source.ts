/** "Show the Python": the files that ran when the build computed this view. */
import site from "fitscope:site";
import { html, type TemplateResult } from "lit";
import { assetUrl, fetchStored } from "../../runtime/download.ts";
import { menu } from "../controls/controls.ts";
import type { FrameState } from "../state/shared.ts";
import type { Store } from "../state/store.ts";

export type Token = [text: string, kind: string];

export class SourceViewer {
  private files?: Record<string, Token[]>;
  private request?: Promise<unknown>;
  private failure?: string;

  constructor(
    private readonly view: string,
    private readonly mainFile: string,
    private readonly store: Store<FrameState>,
    private readonly refresh: () => void,
  ) {}

  render(): TemplateResult {
    const { files } = this;
    this.request ??= fetchStored<typeof files>(assetUrl(site.sources[this.view]))
      .then((fetched) => (this.files = fetched))
      .catch((error) => (this.failure = error.message))
      .then(this.refresh);
    if (!files) return html`<p class="muted">${this.failure ?? "Fetching the source…"}</p>`;
    const names = Object.keys(files);
    const chosen = this.store.value.source ?? this.mainFile;
    const name = names.includes(chosen) ? chosen : names[0];
    const choose = (source: string): void => this.store.change({ source });
    const code = files[name].map(([text, kind]) =>
      kind ? html`<span class=${kind}>${text}</span>` : text,
    );
    return html`<div class="row">
        ${menu(
          "Source file",
          names.map((file) => [file, file]),
          name,
          choose,
        )}
        <span class="muted">One of the ${names.length} files that compute this figure.</span>
      </div>
      <pre tabindex="0" role="region" aria-label="Source of ${name}">${code}</pre>`;
  }
}
