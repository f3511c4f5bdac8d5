/** The other work that this browser stores. */
import { html, nothing } from "lit";
import { button } from "../../widgets/controls/controls.ts";
import type { Listing } from "../storage/database.ts";
import type { Studio } from "../studio.ts";
import { section } from "../controls/layout.ts";

const WHEN = { dateStyle: "medium", timeStyle: "short" } as const;

export function stored(studio: Studio): unknown {
  const { keeper, intake, work, started } = studio;
  const others = keeper.listings.filter(({ id }) => id !== keeper.id);
  if (!others.length || !started) return nothing;
  const item = ({ id, name, savedAt }: Listing): unknown =>
    html`<li>
      <span>${name}</span>
      <span class="muted">${savedAt ? new Date(savedAt).toLocaleString(undefined, WHEN) : ""}</span>
      ${button("Open", () => intake.openStored(id))} ${button("Forget", () => studio.forget(id, name))}
    </li>`;
  const forgetAll = async (): Promise<void> => {
    for (const { id, name } of others) await studio.forget(id, name);
    if (!studio.notice?.isProblem) studio.tell("That work is no longer stored in this browser.");
  };
  return section(
    "stored",
    work ? "Also stored in this browser" : "Stored in this browser",
    html`<ul>${others.map(item)}</ul>`,
    others.length > 1 ? button("Forget all of these", forgetAll) : nothing,
  );
}
