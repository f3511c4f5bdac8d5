/** As much of a canvas's context as the plots use, which writes SVG in place of pixels. */
import { type Attributes, painted, rounded, shape } from "./svg.ts";

const TURN = 2 * Math.PI;
/** From the middle of a line of text down to its baseline, in ems. */
const TO_BASELINE = 0.32;

/** Several figures can share a document, and so its ids. */
let clips = 0;

const point = (x: number, y: number): string => `${rounded(x)} ${rounded(y)}`;

export class Recorder {
  readonly root = shape("g", { "stroke-linejoin": "round" });
  /** It measures text, and holds the pixels of a crowd of points. */
  readonly canvas = document.createElement("canvas");
  fillStyle = "#000";
  strokeStyle = "#000";
  globalAlpha = 1;
  lineWidth = 1;
  font = "400 12px sans-serif";

  private readonly real = this.canvas.getContext("2d") as CanvasRenderingContext2D;
  private readonly saved: object[] = [];
  private parent = this.root;
  private dashes: number[] = [];
  private path = "";

  constructor(
    private readonly width: number,
    private readonly height: number,
    ratio: number,
  ) {
    this.canvas.width = Math.round(width * ratio);
    this.canvas.height = Math.round(height * ratio);
  }

  save(): void {
    const { fillStyle, strokeStyle, globalAlpha, lineWidth, font, dashes, parent } = this;
    this.saved.push({ fillStyle, strokeStyle, globalAlpha, lineWidth, font, dashes, parent });
  }

  restore(): void {
    Object.assign(this, this.saved.pop());
  }

  setLineDash(dashes: number[]): void {
    this.dashes = dashes;
  }

  beginPath(): void {
    this.path = "";
  }

  closePath(): void {
    if (this.path) this.path += "Z";
  }

  moveTo(x: number, y: number): void {
    if (Number.isFinite(x + y)) this.path += `M${point(x, y)}`;
  }

  lineTo(x: number, y: number): void {
    if (Number.isFinite(x + y)) this.path += `${this.path ? "L" : "M"}${point(x, y)}`;
  }

  rect(x: number, y: number, width: number, height: number): void {
    if (!Number.isFinite(x + y + width + height)) return;
    this.path += `M${point(x, y)}h${rounded(width)}v${rounded(height)}h${rounded(-width)}Z`;
  }

  /** In two halves, since one arc of SVG cannot go all the way round. */
  arc(x: number, y: number, radius: number, from = 0, to = TURN): void {
    if (!Number.isFinite(x + y + radius)) return;
    const at = (angle: number): [number, number] => [
      x + radius * Math.cos(angle),
      y + radius * Math.sin(angle),
    ];
    this.lineTo(...at(from));
    for (const angle of [(from + to) / 2, to]) {
      this.path += `A${point(radius, radius)} 0 0 1 ${point(...at(angle))}`;
    }
  }

  clip(): void {
    const id = `clip-${++clips}`;
    const group = shape("g", { "clip-path": `url(#${id})` });
    this.parent.append(shape("clipPath", { id }, shape("path", { d: this.path })), group);
    this.parent = group;
  }

  fill(): void {
    if (this.path) this.add("path", { d: this.path, ...this.filled });
  }

  stroke(): void {
    if (this.path) this.add("path", { d: this.path, ...this.stroked });
  }

  fillRect(x: number, y: number, width: number, height: number): void {
    const { path } = this;
    this.beginPath();
    this.rect(x, y, width, height);
    this.fill();
    this.path = path;
  }

  measureText(words: string): TextMetrics {
    this.real.font = this.font;
    return this.real.measureText(words);
  }

  /** As `text` writes: from the left, and about the middle. */
  fillText(words: string, x: number, y: number): void {
    this.add("text", { ...this.lettering(x, y), ...this.filled }, words);
  }

  strokeText(words: string, x: number, y: number): void {
    this.add("text", { ...this.lettering(x, y), ...this.stroked, "aria-hidden": "true" }, words);
  }

  createImageData(width: number, height: number): ImageData {
    return this.real.createImageData(width, height);
  }

  /** A crowd stays pixels: a million circles would open in nothing. */
  putImageData(image: ImageData): void {
    this.real.putImageData(image, 0, 0);
    this.add("image", { width: this.width, height: this.height, href: this.canvas.toDataURL() });
  }

  private get filled(): Attributes {
    return painted("fill", this.fillStyle, this.globalAlpha);
  }

  private get stroked(): Attributes {
    return {
      fill: "none",
      ...painted("stroke", this.strokeStyle, this.globalAlpha),
      "stroke-width": this.lineWidth,
      "stroke-dasharray": this.dashes.join(" ") || undefined,
    };
  }

  /** The family is the whole figure's. */
  private lettering(x: number, y: number): Attributes {
    const [weight, size] = this.font.split(" ").map(Number.parseFloat);
    return { x, y: y + TO_BASELINE * size, "font-size": size, "font-weight": weight };
  }

  private add(tag: string, attributes: Attributes, ...words: string[]): void {
    if (this.globalAlpha > 0) this.parent.append(shape(tag, attributes, ...words));
  }
}
