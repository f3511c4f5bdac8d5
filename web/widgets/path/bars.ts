/** The current coefficients, as a list of bars. Only the rows in sight exist, so any number is quick. */
import { html, nothing, type TemplateResult } from "lit";
import { ref } from "lit/directives/ref.js";
import { type Domain, padded } from "../../plot/domain.ts";
import { digits } from "../../plot/format.ts";
import { toggle } from "../controls/controls.ts";
import { nameCell } from "../controls/names.ts";
import type { Store } from "../state/store.ts";
import type { Method } from "./methods.ts";
import type { Highlight, Picture } from "./picture.ts";
import type { Scene } from "./scene.ts";
import type { PathState } from "./state.ts";
import { sentenceFor, unitOf } from "./words.ts";

/** In a list that is long enough to scroll. */
const ROW_HEIGHT = 28;
const ROWS_MADE = 32;

/** The units of the bars and their numbers, and one scale for all the bars at every λ. */
interface Units {
  /** What each feature's coefficient is multiplied by. */
  scales: Float64Array;
  domain: Domain;
}

function unitsOf(scene: Scene, areOwn: boolean): Units {
  const scales = scene.reply.scales.map((scale) => (areOwn ? 1 : scale));
  return { scales, domain: padded(scene.span(scene.methods, scales), 0.03) };
}

function bar(
  scene: Scene,
  units: Units,
  method: Method,
  feature: number,
  stop: number,
): TemplateResult {
  const [low, high] = units.domain;
  const at = (coefficient: number): number => (100 * (coefficient - low)) / (high - low);
  const scale = units.scales[feature];
  const coefficient = scene.fits(method).coef[feature][stop] * scale;
  const span = `left: ${at(Math.min(coefficient, 0))}%; right: ${100 - at(Math.max(coefficient, 0))}%`;
  const truth = scene.shown.sample.truth?.coef?.[feature];
  return html`<span class="track ${method}" .style=${`--zero: ${at(0)}%`}>
      <i class=${coefficient ? "bar" : "zero"} .style=${span}></i>
      ${truth === undefined ? nothing : html`<i class="truth" .style=${`left: ${at(truth * scale)}%`}></i>`}
    </span>
    <span class="unseen">${scene.title(method)}</span>
    <span class="amount computed ${coefficient ? "" : "is-zero"}">${digits(coefficient, 3)}</span>`;
}

export class Bars implements Picture {
  readonly subject = "coefficients";
  readonly sentence = sentenceFor;
  private firstRow = 0;
  private latest?: { scene: Scene; areOwn: boolean; units: Units };

  constructor(
    private readonly store: Store<PathState>,
    private readonly highlight: Highlight,
    private readonly refresh: () => void,
  ) {}

  render(scene: Scene, stop: number): TemplateResult {
    const { listed } = scene;
    const areOwn = !!this.store.value.ownUnits;
    const unit = areOwn ? "coefficient" : unitOf(scene);
    if (scene !== this.latest?.scene || areOwn !== this.latest.areOwn) {
      this.latest = { scene, areOwn, units: unitsOf(scene, areOwn) };
    }
    const { units } = this.latest;
    const own = toggle("In the data’s units", areOwn, (ownUnits) =>
      this.store.change({ ownUnits }),
    );
    const active = listed.indexOf(this.highlight.feature ?? -1);
    const first = Math.max(0, Math.min(this.firstRow, listed.length - ROWS_MADE));
    const rows = listed.slice(first, first + ROWS_MADE).map((_, i) => first + i);
    if (active >= 0 && !rows.includes(active)) rows.push(active);
    const letters = Math.max(...scene.names.map((name) => name.length));
    return html`<div class="bars" part="bars" .style=${`--letters: ${letters}; --methods: ${scene.methods.length}; --rows: ${listed.length}`}>
      <div class="row">
        <span class="muted">Each ${unit}${scene.truth ? ", with the true one dashed" : ""}</span>
        ${scene.reply.standardize ? html`<span class="end">${own}</span>` : nothing}
      </div>
      <div class="bar-row heading" aria-hidden="true">
        <span class="muted">By entry</span>
        ${scene.methods.map((method) => html`<b class=${method}>${scene.title(method)}</b>`)}
      </div>
      <div
        class="bar-list scroll-box"
        role="listbox"
        tabindex="0"
        aria-label="Each ${unit}, in order of entry"
        aria-activedescendant=${active < 0 ? nothing : `feature-${active}`}
        ${ref(this.onNewList)}
        @scroll=${this.onScroll}
        @keydown=${(event: KeyboardEvent) => this.onKey(event, listed, active)}
        @focus=${() => active < 0 && this.highlight.set(listed[this.firstRow] ?? listed[0])}
        @blur=${() => this.highlight.set(undefined)}
        @mouseleave=${() => this.highlight.set(undefined)}
      >
        <div .style=${`height: ${listed.length * ROW_HEIGHT}px`}></div>
        ${rows.map((row) => this.row(scene, units, row, stop))}
      </div>
    </div>`;
  }

  private row(scene: Scene, units: Units, row: number, stop: number): TemplateResult {
    const feature = scene.listed[row];
    return html`<div
      id="feature-${row}"
      class="bar-row"
      role="option"
      aria-selected=${feature === this.highlight.feature}
      aria-posinset=${row + 1}
      aria-setsize=${scene.listed.length}
      .style=${`--row: ${row}`}
      @mousemove=${() => this.highlight.set(feature)}
    >
      ${nameCell(scene.names[feature], scene.openings[feature])}
      ${scene.methods.map((method) => bar(scene, units, method, feature, stop))}
    </div>`;
  }

  /** A list that comes back after another picture starts at its top, with no scroll event. */
  private readonly onNewList = (list?: Element): void => {
    if (!list || !this.firstRow) return;
    this.firstRow = 0;
    queueMicrotask(this.refresh);
  };

  private readonly onScroll = (event: Event): void => {
    this.firstRow = Math.floor((event.target as Element).scrollTop / ROW_HEIGHT);
    this.refresh();
  };

  private onKey(event: KeyboardEvent, listed: number[], active: number): void {
    const moves = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: 8,
      PageUp: -8,
      End: Infinity,
      Home: -Infinity,
    };
    const move = moves[event.key as keyof typeof moves];
    if (!move) return;
    event.preventDefault();
    const row = Math.max(0, Math.min(active + move, listed.length - 1));
    const list = event.currentTarget as Element;
    const [top, bottom] = [row * ROW_HEIGHT, (row + 1) * ROW_HEIGHT];
    list.scrollTop = Math.max(Math.min(list.scrollTop, top), bottom - list.clientHeight);
    this.highlight.set(listed[row]);
  }
}
