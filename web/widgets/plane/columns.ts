/** Menus for the columns on the three axes. */
import { html, type TemplateResult } from "lit";
import { isNumeric, type Table } from "../../data/table.ts";
import { menu } from "../controls/controls.ts";

const ROLES = ["First predictor", "Second predictor", "Response"];

/** `shown` names the predictors and then the response. Choosing one of those swaps the two. */
export function columnMenus(
  table: Table,
  shown: string[],
  choose: (columns: { x: string[]; y: string }) => void,
): TemplateResult {
  const names = table.columns.filter(isNumeric).map(({ name }) => name);
  if (names.length < ROLES.length) return html`<p>A plane needs three columns of numbers.</p>`;
  const current = [...shown];
  if (current.length < ROLES.length) current.splice(1, 0, "");
  const choices = (role: number): [string, string][] =>
    [...(current[role] ? [] : [""]), ...names].map((name) => [name, name || "Choose…"]);
  const put = (role: number, name: string): void => {
    const next = current.map((other) => (other === name ? current[role] : other));
    next[role] = name;
    choose({ x: next.slice(0, 2).filter(Boolean), y: next[2] });
  };
  return html`<div class="row columns">
    ${ROLES.map(
      (label, role) =>
        html`<label>${label} ${menu(label, choices(role), current[role], (name) => put(role, name))}</label>`,
    )}
  </div>`;
}
