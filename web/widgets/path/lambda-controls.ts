/** The slider, whose thumb stands under the cursor, and the box in which to type a λ. */
import { html, type TemplateResult } from "lit";
import { inputOf, slider } from "../controls/controls.ts";
import { readNumber } from "../controls/typed-number.ts";
import type { Scene } from "./scene.ts";
import { lambdaText } from "./words.ts";

/** The slider's values are places on the axis, in thousandths. It comes to rest on a stop. */
const PLACES = 1000;
/** How far the cross-validated best draws a pointer to itself, as a share of the axis. */
export const PULL = 0.012;
const STOPS_BY_KEY: Record<string, number> = {
  ...{ ArrowRight: 1, ArrowUp: 1, PageUp: 10 },
  ...{ ArrowLeft: -1, ArrowDown: -1, PageDown: -10 },
};

function spoken({ reply, driver }: Scene, stop: number): string {
  const lambda = reply.lambdas[stop];
  if (!lambda) return "0, least squares";
  const isBest = lambda === reply[driver].cv?.lambda_min;
  return lambdaText(lambda, 4) + (isBest ? ", the cross-validated best" : "");
}

export function lambdaSlider(
  scene: Scene,
  stop: number,
  moveTo: (stop: number) => void,
): TemplateResult {
  const { driver, reachable } = scene;
  // Stops are uneven, so a key goes to the next one and not to the next place.
  const onKey = (event: KeyboardEvent): void => {
    const move = STOPS_BY_KEY[event.key] * (scene.rulers[driver].start ? -1 : 1);
    if (!move || event.altKey || event.metaKey) return;
    event.preventDefault();
    const ahead = reachable.filter((other) => (other - stop) * move > 0);
    if (move < 0) ahead.reverse();
    moveTo(ahead.slice(0, Math.abs(move)).at(-1) ?? stop);
  };
  return html`<div class="aligned" @keydown=${onKey}>${slider({
    label: "λ",
    last: PLACES,
    stop: Math.round(PLACES * scene.place(driver, stop)),
    text: spoken(scene, stop),
    width: 0,
    hue: driver,
    set: (place) => moveTo(scene.stopAt(driver, place / PLACES)),
  })}</div>`;
}

export class LambdaBox {
  /** What was typed and refused, why, and the λ that was on show. */
  private typo?: { text: string; why: string; over: number };

  constructor(
    private readonly set: (lambda: number) => void,
    private readonly refresh: () => void,
  ) {}

  forgetTypo(): void {
    this.typo = undefined;
  }

  /** A λ that the reader or the page gave is shown as given, and any other is rounded. */
  render(lambda: number, isGiven: boolean): TemplateResult {
    if (this.typo?.over !== lambda) this.forgetTypo();
    const text = lambdaText(lambda, isGiven ? 6 : 3).replaceAll(",", "");
    return html`<input
        type="text"
        inputmode="decimal"
        aria-label="Type a λ"
        aria-invalid=${!!this.typo}
        aria-describedby="lambda-note"
        .value=${this.typo?.text ?? text}
        @change=${(event: Event) => this.onTyped(inputOf(event).value, lambda)}
      /><span id="lambda-note">${this.typo?.why}</span>`;
  }

  private onTyped(text: string, over: number): void {
    const { value, doubt = "0 or more, please" } = readNumber(text);
    if (value !== null && value >= 0) this.set(value);
    else this.typo = { text, why: doubt, over };
    this.refresh();
  }
}
