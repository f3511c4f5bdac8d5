/** The other work that this browser stores. */
import { html, nothing } from "lit";
import { button } from "../../widgets/controls/controls.ts";
import { firstClickOnly } from "../controls/clicks.ts";
import { section } from "../controls/layout.ts";
import type { Listing } from "../storage/database.ts";

interface Props {
  listings: Listing[];
  besideOpenWork: boolean;
  open(id: string): void;
  forget(pieces: Listing[]): void;
}

const WHEN = { dateStyle: "medium", timeStyle: "short" } as const;

export function stored({ listings, besideOpenWork, open, forget }: Props): unknown {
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
    html`<ul @click=${firstClickOnly}>${listings.map(item)}</ul>`,
    listings.length > 1 ? button("Forget all of these", () => forget(listings)) : nothing,
  );
}
