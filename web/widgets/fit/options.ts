/** The Options panel: more lines, the roles of the columns, and the axes. */
import { html, nothing, type TemplateResult } from "lit";
import type { Sample } from "../../data/sample.ts";
import { type Column, isNumeric, MISSING_LEVEL } from "../../data/table.ts";
import { short } from "../../plot/format.ts";
import { MOST_GROUPS } from "../../plot/groups.ts";
import type { Hue } from "../../plot/palette.ts";
import { dateText } from "../../plot/scales.ts";
import { inputOf, menu, toggle } from "../controls/controls.ts";
import { readValue, refuse, valueText } from "../controls/typed-value.ts";
import type { PointEditor } from "../point-editor/point-editor.ts";
import type { Limits, Side } from "../point-editor/state.ts";
import { holdsDates } from "../state/columns.ts";
import { wordsIn } from "../state/settings.ts";
import { attributeName, type Store } from "../state/store.ts";
import type { RobustMethod } from "./lines.ts";
import type { FitState } from "./state.ts";

export interface PanelHost {
  store: Store<FitState>;
  root: ShadowRoot;
  editor: PointEditor;
  /** `content`, unless `hide` names this control. */
  control(name: string, content: unknown): unknown;
  requestUpdate(): void;
}

const ROBUST_TITLES: [RobustMethod, string][] = [
  ["least-absolute", "Least absolute"],
  ["huber", "Huber"],
];

/** The ranges that an edit has fixed suit the old axes only. */
const REFIT = { xRange: undefined, yRange: undefined };

const knownToBeFew = new WeakMap<object, boolean>();

/** Whether its values come round again, and are few enough to be groups. */
function makesGroups({ kind, values }: Column): boolean {
  if (kind !== "text" && kind !== "number") return false;
  if (!knownToBeFew.has(values)) {
    const seen = new Set<number>();
    const isMissing = (value: number): boolean =>
      kind === "text" ? value === MISSING_LEVEL : Number.isNaN(value);
    const areFew = values.every((value) => isMissing(value) || seen.add(value).size <= MOST_GROUPS);
    knownToBeFew.set(values, areFew && seen.size > 1 && seen.size < values.length);
  }
  return !!knownToBeFew.get(values);
}

const section = (title: string, controls: unknown[]): unknown =>
  controls.some((control) => control !== nothing)
    ? html`<div class="option" role="group" aria-label=${title}>
        <span class="muted" aria-hidden="true">${title}</span><div class="row">${controls}</div>
      </div>`
    : nothing;

export class OptionsPanel {
  constructor(private readonly host: PanelHost) {
    host.store.watch(() => this.forgetTypos());
  }

  render(): unknown {
    const { editor, control } = this.host;
    const { sample } = editor.points;
    const { logX, logY } = this.state;
    if (!sample) return nothing;
    const fitAxes = control("axes", editor.button("axes"));
    return html`<div class="options">
      ${section("Lines", [
        this.switch("yourLine", "Your line", "yours"),
        ...ROBUST_TITLES.map(([method, title]) => control("robust", this.robust(method, title))),
        logX || logY ? nothing : this.switch("origin", "Through the origin", "fit"),
      ])}
      ${section("Uncertainty", [
        this.switch("uncertainty", "Slope’s error and interval", "fit"),
        this.switch("bands", "Bands", "fit"),
      ])}
      ${section("Columns", this.columns(sample))}
      ${section("x axis", this.axis("x", sample.names[0]))}
      ${section("y axis", [...this.axis("y", sample.response), fitAxes])}
    </div>`;
  }

  private get state(): FitState {
    return this.host.store.value;
  }

  private set(changes: Partial<FitState>): void {
    this.host.store.change(changes);
  }

  /** A refused limit is in no state, so rendering would leave it in its box. */
  private forgetTypos(): void {
    const boxes = this.host.root.querySelectorAll<HTMLInputElement>(".limits [aria-invalid=true]");
    for (const box of boxes) {
      box.value = box.defaultValue;
      refuse(box, "");
    }
  }

  private switch(
    name: "yourLine" | "origin" | "uncertainty" | "bands",
    title: string,
    hue: Hue,
  ): unknown {
    const isOn = !!(this.state[name] || (name === "yourLine" && this.state.guess));
    const besides = { yourLine: { guess: undefined }, origin: REFIT, uncertainty: {}, bands: {} };
    const turn = (on: boolean): void => this.set({ ...besides[name], [name]: on });
    return this.host.control(attributeName(name), toggle(title, isOn, turn, hue));
  }

  private robust(method: RobustMethod, title: string): TemplateResult {
    const chosen = wordsIn(this.state.robust);
    const turn = (on: boolean): void => {
      const methods = ROBUST_TITLES.map(([each]) => each);
      const wanted = methods.filter((each) => (each === method ? on : chosen.includes(each)));
      this.set({ robust: wanted.join(" ") || undefined });
    };
    return toggle(title, chosen.includes(method), turn, "robust");
  }

  /** A menu for each role that some other column could take. */
  private columns({ names: [x], response: y, weights, group }: Sample): unknown[] {
    const { table } = this.state;
    if (!table || table.described) return [];
    const roles = { x, y, weights: weights?.name, group: group?.name };
    const free = table.columns.filter(({ name }) => !Object.values(roles).includes(name));
    const choice = (role: keyof typeof roles, title: string, candidates: Column[]): unknown => {
      const current = roles[role];
      const isAxis = role === "x" || role === "y";
      const names = table.columns
        .filter((column) => column.name === current || candidates.includes(column))
        .map(({ name }): [string, string] => [name, name]);
      if (names.length < (isAxis ? 2 : 1)) return nothing;
      const stale = isAxis && { [`${role}Title`]: undefined, [`${role}Limits`]: undefined };
      // The other roles are named too, or they might pass to the column that this one leaves.
      const choose = (name: string): void =>
        this.set({ ...roles, ...stale, [role]: name || undefined });
      return html`<label>${title} ${menu(title, isAxis ? names : [["", "none"], ...names], current ?? "", choose)}</label>`;
    };
    const numeric = free.filter(isNumeric);
    return [
      choice("x", "x", numeric),
      choice("y", "y", numeric),
      choice(
        "weights",
        "Weights",
        numeric.filter(({ kind }) => kind === "number"),
      ),
      choice("group", "Group", free.filter(makesGroups)),
    ];
  }

  private axis(side: Side, name: string): unknown[] {
    const log = side === "x" ? "logX" : "logY";
    const dates = holdsDates(this.state.table, name);
    const retitle = (event: Event): void =>
      this.set({ [`${side}Title`]: inputOf(event).value.trim() || undefined });
    const turn = (on: boolean): void => this.set({ ...REFIT, [log]: on });
    return [
      html`<input type="text" class="title" aria-label="Title of the ${side} axis" placeholder=${name} .value=${this.state[`${side}Title`] ?? ""} @change=${retitle} />`,
      html`<span class="limits">${this.limit(side, 0, dates)} to ${this.limit(side, 1, dates)}</span>`,
      dates && !this.state[log] ? nothing : toggle(`Log ${side}`, !!this.state[log], turn),
    ];
  }

  /** An empty box leaves that end to the points, and shows where they have put it. */
  private limit(side: Side, end: 0 | 1, dates: boolean): TemplateResult {
    const { domain, log } = this.host.editor.points.axes[side];
    const limits: Limits = this.state[`${side}Limits`] ?? ["auto", "auto"];
    const change = (event: Event): void => {
      const input = inputOf(event);
      const { value, doubt } = readValue(input.value, dates);
      const both = limits.map((old, i) => (i === end ? (value ?? "auto") : old));
      const reversed = Number(both[0]) >= Number(both[1]) && "Put the lower end first";
      const offTheAxis = log && (value ?? 1) <= 0 && "A log axis starts above 0";
      if (refuse(input, doubt || reversed || offTheAxis || "")) return;
      this.set({ [`${side}Limits`]: both.every((each) => each === "auto") ? undefined : both });
    };
    const own = limits[end];
    const text = own === "auto" ? "" : valueText(own, dates);
    return html`<input
      type="text"
      aria-label="${end ? "End" : "Start"} of the ${side} axis"
      placeholder=${dates ? dateText(Math.round(domain[end])) : short(domain[end])}
      value=${text}
      .value=${text}
      @change=${change}
    />`;
  }
}
