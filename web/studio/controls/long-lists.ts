/** Lists that are too long to show whole: folded, searched, or cut short in a sentence. */
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { whole } from "../../plot/format.ts";
import { button, inputOf } from "../../widgets/controls/controls.ts";
import type { ViewState } from "../state/view-state.ts";

/** The start of a long list, and the button that shows the rest. */
export function folded<Item>(
  viewState: ViewState,
  name: string,
  items: Item[],
  most: number,
): [shown: Item[], more: unknown] {
  if (items.length <= most) return [items, nothing];
  const open = viewState.isExpanded(name);
  const toggle = (): void => viewState.setExpanded(name, !open);
  const label = open ? "Show fewer" : `Show all ${whole(items.length)} ${name}`;
  return [open ? items : items.slice(0, most), html`<p class="more">${button(label, toggle)}</p>`];
}

/** The items whose names hold what is typed in a search box, and that box. */
export function searched<Item extends { name: string }>(
  viewState: ViewState,
  name: string,
  items: Item[],
  most: number,
): [found: Item[], box: unknown] {
  if (items.length <= most) return [items, nothing];
  const text = viewState.filter(name) ?? "";
  const search = (event: Event): void => viewState.setFilter(name, inputOf(event).value);
  return [
    items.filter((item) => item.name.toLowerCase().includes(text.toLowerCase())),
    html`<input type="search" placeholder="Find by name" aria-label="Find ${name} by name" .value=${live(text)} @input=${search} />`,
  ];
}

/** Names as running text, with a long list cut short. */
export function listed(names: string[], most = 4): string {
  const rest = `${whole(names.length - most + 1)} others`;
  const parts = names.length > most ? [...names.slice(0, most - 1), rest] : names;
  return new Intl.ListFormat("en-GB").format(parts);
}
