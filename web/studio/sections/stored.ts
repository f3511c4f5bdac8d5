/** The other work that this browser stores, and for how long. */
import { html, nothing } from "lit";
import { button } from "../../widgets/controls/controls.ts";
import { firstClickOnly } from "../controls/clicks.ts";
import { section } from "../controls/layout.ts";
import type { Listing } from "../storage/database.ts";

interface Props {
  listings: Listing[];
  besideOpenWork: boolean;
  persistent: boolean;
  open(id: string): void;
  forget(pieces: Listing[]): void;
}

export const howLong = (persistent: boolean): string =>
  persistent
    ? "The browser keeps it until you choose Forget or clear this site’s data."
    : "The browser may clear it: when short of space, when a private window closes or, in Safari, after seven days without a visit.";

/** Links to the work that the studio holds at this computer's other ports. */
export const storedElsewhere = (studios: URL[]): unknown =>
  studios.map(
    ({ href, host, port }) => html`<p class="muted">
      This browser also holds work for <a href=${href}>${host}</a>. If that does not open the studio,
      free the port and run <code>npx fitscope serve --port ${port}</code>.
    </p>`,
  );

const WHEN = { dateStyle: "medium", timeStyle: "short" } as const;

export function stored({ listings, besideOpenWork, persistent, open, forget }: Props): unknown {
  if (!listings.length) return nothing;
  const item = (listing: Listing): unknown => {
    const { id, name, savedAt } = listing;
    return html`<li>
      <span>${name}</span>
      <span class="muted">${savedAt ? new Date(savedAt).toLocaleString(undefined, WHEN) : ""}</span>
      ${button("Open", () => open(id))} ${button("Forget", () => forget([listing]))}
    </li>`;
  };
  return section(
    "stored",
    besideOpenWork ? "Also stored in this browser" : "Stored in this browser",
    html`<ul @click=${firstClickOnly}>${listings.map(item)}</ul>
      ${besideOpenWork ? nothing : html`<p class="muted">${howLong(persistent)}</p>`}`,
    listings.length > 1 ? button("Forget all of these", () => forget(listings)) : nothing,
  );
}
