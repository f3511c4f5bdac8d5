import { html } from "lit";
import { retryable } from "../../runtime/requests.ts";
import { problemNotice } from "./notice.ts";

interface Panel {
  render(): unknown;
}

const LOADING: Panel = { render: () => html`<p class="muted">Loading…</p>` };

/** A panel whose script or data is fetched when it is first rendered. */
export function deferred(make: () => Promise<Panel>, refresh: () => void): () => unknown {
  let panel: Panel | undefined;
  const become = (next?: Panel): void => {
    panel = next;
    refresh();
  };
  const failed = ({ message }: Error): Panel => {
    const problem = retryable(`This panel did not load. ${message}`, () => become(undefined));
    return { render: () => problemNotice(problem) };
  };
  return () => {
    if (!panel) {
      panel = LOADING;
      make().catch(failed).then(become);
    }
    return panel.render();
  };
}
