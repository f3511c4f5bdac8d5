/** "Show the Python": the functions behind what is on show, with their helpers one step further in. */
import site from "fitscope:site";
import { html, nothing, type TemplateResult } from "lit";
import { addStyles } from "../../plot/sheets.ts";
import { assetUrl, fetchStored } from "../../runtime/download.ts";
import { deferred } from "../controls/deferred.ts";
import { withCode } from "../controls/inline-code.ts";
import { wordsIn } from "../state/settings.ts";
import type { FrameState } from "../state/shared.ts";
import type { Store } from "../state/store.ts";
import { paragraphsOf, prose } from "./docstring.ts";
import type { Excerpt, Sources } from "./excerpts.ts";
import styles from "./panel.css";

interface Host {
  root: ShadowRoot;
  store: Store<FrameState>;
  /** What the replies on show say that they computed. */
  topics(): string[];
  requestUpdate(): void;
}

export async function sourcePanel(host: Host): Promise<SourcePanel> {
  const sources = await fetchStored<Sources>(assetUrl(site.sources.listings));
  addStyles(host.root, styles);
  return new SourcePanel(host, sources);
}

class SourcePanel {
  /** The helpers are most of the library, so they are fetched when the first is opened. */
  private readonly awaitMachinery = deferred(
    async () => {
      const excerpts = await fetchStored<Sources["excerpts"]>(assetUrl(site.sources.machinery));
      Object.assign(this.sources.excerpts, excerpts);
      return { render: () => nothing };
    },
    () => this.host.requestUpdate(),
  );

  constructor(
    private readonly host: Host,
    private readonly sources: Sources,
  ) {}

  render(): unknown {
    const topics = this.host
      .topics()
      .filter((topic) => Object.hasOwn(this.sources.listings, topic));
    if (!topics.length) return html`<p class="muted">The code appears here with the result.</p>`;
    return topics.map((topic, place) => this.listing(topic, place === 0));
  }

  private listing(topic: string, isFirst: boolean): TemplateResult {
    const { title, derivation, functions, folded } = this.sources.listings[topic];
    const isOpen = (folded && !isFirst) === this.isToggled(topic);
    const { file } = this.sources.excerpts[functions[0]];
    return html`<div class="listing">
      <div class="listing-title">
        <button type="button" aria-expanded=${isOpen} @click=${() => this.toggle(topic)}>${title}</button>
        <code class="muted">${file}</code>
      </div>
      ${isOpen ? prose(paragraphsOf(derivation).slice(1)) : nothing}
      ${isOpen ? functions.map((key) => this.excerpt(key, [])) : nothing}
    </div>`;
  }

  /** `callers` are the excerpts that this one is shown within. */
  private excerpt(key: string, callers: string[]): unknown {
    const excerpt = this.sources.excerpts[key];
    if (!excerpt) return this.awaitMachinery();
    const [heading, ...explanation] = paragraphsOf(excerpt.docstring);
    const code = excerpt.code.map(([text, kind]) =>
      kind ? html`<span class=${kind}>${text}</span>` : text,
    );
    return html`<div class="excerpt ${callers.length ? "helper" : ""}">
      ${callers.length ? html`<code class="muted">${excerpt.file}</code>` : nothing}
      ${heading ? html`<p><strong>${withCode(heading)}</strong></p>` : nothing}
      ${prose(explanation)}
      <pre class="code" tabindex="0" role="group" aria-label="Source of ${excerpt.name}">${code}</pre>
      ${this.helpers(excerpt, [...callers, key])}
    </div>`;
  }

  private helpers({ name, helpers }: Excerpt, callers: string[]): unknown {
    const listed = Object.values(this.sources.listings).flatMap(({ functions }) => functions);
    const isBeside = (key: string): boolean =>
      listed.includes(key) && moduleOf(key) === moduleOf(callers[0]) && callers.length === 1;
    const further = helpers.filter((key) => !callers.includes(key) && !isBeside(key));
    if (!further.length) return nothing;
    const idOf = (key: string): string => `${name}/${nameOf(key)}`;
    const opener = (key: string): TemplateResult =>
      html`<button type="button" aria-expanded=${this.isToggled(idOf(key))}
        @click=${() => this.toggle(idOf(key))}><code>${nameOf(key)}</code></button>`;
    const open = further.filter((key) => this.isToggled(idOf(key)));
    return html`<div class="helpers"><span class="muted">Look inside</span>${further.map(opener)}</div>
      ${open.map((key) => this.excerpt(key, callers))}`;
  }

  private isToggled(id: string): boolean {
    return wordsIn(this.host.store.value.source).includes(id.toLowerCase());
  }

  private toggle(id: string): void {
    const toggled = new Set(wordsIn(this.host.store.value.source));
    if (!toggled.delete(id.toLowerCase())) toggled.add(id.toLowerCase());
    this.host.store.change({ source: [...toggled].join(" ") || undefined });
  }
}

const nameOf = (key: string): string => key.slice(key.lastIndexOf(".") + 1);
const moduleOf = (key: string): string => key.slice(0, key.lastIndexOf("."));
