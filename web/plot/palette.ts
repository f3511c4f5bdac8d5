/** The colours and the font that CSS has settled on, in a form that a canvas can use. */

export const GROUP_HUES = [
  "group-1",
  "group-2",
  "group-3",
  "group-4",
  "group-5",
  "group-6",
] as const;

/** Each hue means one thing in every figure. `fit` is least squares, and `yours` the reader's. */
const HUES = [
  ...["ink", "muted", "rule", "grid", "paper"],
  ...["point", "fit", "ridge", "lasso", "residual", "yours", "truth", "robust"],
  ...GROUP_HUES,
] as const;

export type Hue = (typeof HUES)[number];

let probe: CanvasRenderingContext2D | undefined;

/** Any CSS colour as red, green, blue and alpha, from 0 to 255. */
export function channels(colour: string): Uint8ClampedArray {
  probe ??= document
    .createElement("canvas")
    .getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
  probe.clearRect(0, 0, 1, 1);
  probe.fillStyle = colour;
  probe.fillRect(0, 0, 1, 1);
  return probe.getImageData(0, 0, 1, 1).data;
}

function isLight(colour: string): boolean {
  const [red, green, blue] = channels(colour);
  return 0.3 * red + 0.6 * green + 0.1 * blue > 140;
}

/** An element and all that it lies within, through shadow roots. */
function lineage(element: Element | undefined): Element[] {
  if (!element) return [];
  return [element, ...lineage(element.parentElement ?? (element.getRootNode() as ShadowRoot).host)];
}

/** The nearest opaque background behind an element, if the page has one. */
export const backdrop = (element: Element): string | undefined =>
  lineage(element)
    .map((layer) => getComputedStyle(layer).backgroundColor)
    .find((colour) => channels(colour)[3] === 255);

export class Palette {
  /** A swatch per hue. It must be inside the widget's frame. */
  readonly element = document.createElement("div");
  colours = {} as Record<Hue, string>;
  fontFamily = "sans-serif";
  fontSize = 12;
  /** Changes whenever anything above does. */
  key = "";
  /** The theme and the text colour that the page had when it was last looked at. */
  private seen = "";

  constructor(onChange: () => void) {
    this.element.className = "unseen swatches";
    for (const hue of HUES) {
      const swatch = this.element.appendChild(document.createElement("i"));
      swatch.style.color = hue === "ink" ? "inherit" : `var(--${hue})`;
    }
    this.element.addEventListener("transitionend", onChange);
  }

  read(): void {
    const frame = this.element.parentElement;
    if (!frame?.isConnected) return;
    this.matchPage(frame);
    const { fontFamily, fontSize } = getComputedStyle(frame);
    const colours = [...this.element.children].map((swatch) => getComputedStyle(swatch).color);
    this.colours = Object.fromEntries(
      HUES.map((hue, i) => [hue, colours[i]]),
    ) as Palette["colours"];
    this.fontFamily = fontFamily;
    this.fontSize = Math.round(0.86 * Number.parseFloat(fontSize));
    this.key = `${colours}${fontFamily}${fontSize}`;
  }

  /** A page is dark if its text is light, however its own theme is switched. */
  private matchPage(frame: HTMLElement): void {
    const { theme } = frame.dataset;
    const { color } = getComputedStyle(frame);
    if (this.seen === theme + color) return;
    this.seen = theme + color;
    const isDark = theme === "dark" || (theme !== "light" && isLight(color));
    frame.dataset.scheme = isDark ? "dark" : "light";
    const matchBackdrop = (): void => {
      const colour = backdrop(frame);
      // One as light as the text is in mid-fade, or lies under a picture.
      const isLegible = colour && isLight(colour) !== isLight(getComputedStyle(frame).color);
      frame.style.setProperty("--page", isLegible ? colour : "");
    };
    matchBackdrop();
    for (const fade of lineage(frame).flatMap((layer) => layer.getAnimations())) {
      fade.addEventListener("finish", matchBackdrop);
    }
  }
}
