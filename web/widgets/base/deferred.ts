import { html } from "lit";

/** A panel whose script is fetched when it is first rendered. */
export function deferred(
  make: () => Promise<{ render(): unknown }>,
  refresh: () => void,
): () => unknown {
  const saying = (words: string) => ({
    render: (): unknown => html`<p class="muted">${words}</p>`,
  });
  let panel: { render(): unknown } | undefined;
  return () => {
    if (!panel) {
      panel = saying("Loading…");
      make()
        .catch((error) => saying(`This panel did not load (${error.message}).`))
        .then((made) => {
          panel = made;
          refresh();
        });
    }
    return panel.render();
  };
}
