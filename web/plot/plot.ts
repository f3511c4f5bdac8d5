/** A canvas with two scales, sharp at any pixel ratio, that paints itself on request. */
import type { Hue, Palette } from "./palette.ts";
import { type Scale, scaleOf } from "./scales.ts";

export interface PlotOptions {
  /** Paint everything, starting with `axes`. */
  paint(plot: Plot): void;
  /** The picture in words, as it now stands. */
  describe(): string;
}

/** The area inside the axes, in CSS pixels. */
export interface Area {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface Pixel {
  x: number;
  y: number;
}

/** Something that has been painted, which a label should not hide. Dots and curves are in the data's units. */
export type Mark =
  | { kind: "words"; box: Area }
  | { kind: "dots" | "curve"; xs: ArrayLike<number>; ys: ArrayLike<number>; radius: number };

interface Layer {
  inputs: unknown[];
  canvas: HTMLCanvasElement;
  marks: Mark[];
}

const contextOf = (canvas: HTMLCanvasElement): CanvasRenderingContext2D =>
  canvas.getContext("2d") as CanvasRenderingContext2D;

/** Each plot, by its `element`. */
export const plotOf = new WeakMap<Element, Plot>();

export class Plot {
  /** Put this in a template. It takes the room that its flex or grid parent gives it. */
  readonly element = document.createElement("div");
  readonly canvas = this.element.appendChild(document.createElement("canvas"));
  context = contextOf(this.canvas);
  width = 0;
  height = 0;
  /** Device pixels to a CSS pixel, counting any scaling by the page. */
  ratio = 1;
  area: Area = { left: 0, top: 0, right: 0, bottom: 0 };
  x: Scale = scaleOf({ domain: [0, 1] }, [0, 1]);
  y: Scale = this.x;
  marks: Mark[] = [];
  /** What is painted after everything else, once the marks are known. */
  finishes: (() => void)[] = [];

  private readonly layers = new Map<string, Layer>();
  private readonly redraw = (): void => this.draw();
  private readonly resizes = new ResizeObserver(this.redraw);
  private density?: MediaQueryList;
  private isCopying = false;

  constructor(
    readonly palette: Palette,
    private readonly options: PlotOptions,
  ) {
    this.element.className = "plot";
    this.element.part.add("plot");
    this.canvas.role = "img";
    plotOf.set(this.element, this);
  }

  connect(): void {
    this.resizes.observe(this.canvas);
    // Slide decks rescale on this event, and a transform resizes nothing that can be observed.
    addEventListener("resize", this.redraw);
  }

  disconnect(): void {
    this.resizes.disconnect();
    removeEventListener("resize", this.redraw);
    this.density?.removeEventListener("change", this.redraw);
    this.density = undefined;
    this.layers.clear();
    this.canvas.width = this.canvas.height = 0;
  }

  colour(hue: Hue): string {
    return this.palette.colours[hue];
  }

  draw(): void {
    const { canvas, context } = this;
    if (!canvas.isConnected) return;
    canvas.ariaLabel = this.options.describe();
    if (!canvas.clientWidth || !canvas.clientHeight || !this.palette.key) return;
    this.measure();
    this.prepare(context);
    this.paintAll();
  }

  /** Paint on something else, such as a recorder of SVG, at any size. */
  copyTo(context: CanvasRenderingContext2D, width: number, height: number, ratio: number): void {
    const own = this.context;
    Object.assign(this, { context, width, height, ratio, isCopying: true });
    try {
      this.paintAll();
    } finally {
      Object.assign(this, { context: own, isCopying: false });
      // Whatever was laid out for the copy is laid out again for the screen.
      this.layers.clear();
      this.draw();
    }
  }

  /** Paint with everything outside the axes cut off. */
  clipped(paint: () => void): void {
    const { context, area } = this;
    context.save();
    context.beginPath();
    context.rect(area.left, area.top, area.right - area.left, area.bottom - area.top);
    context.clip();
    paint();
    context.restore();
  }

  /** Paint something costly once, and reuse it while `inputs`, the axes and the size stay put. */
  layer(name: string, inputs: unknown[], paint: () => void): void {
    if (this.isCopying) {
      paint();
      return;
    }
    const { canvas, context, marks, x, y } = this;
    const frame = [canvas.width, canvas.height, x.domain(), x.range(), y.domain(), y.range()];
    const all = [...inputs, `${frame}${this.palette.key}`];
    const layer = this.layers.get(name) ?? {
      inputs: [],
      marks: [],
      canvas: document.createElement("canvas"),
    };
    this.layers.set(name, layer);
    if (all.some((input, i) => input !== layer.inputs[i])) {
      layer.inputs = all;
      this.marks = layer.marks = [];
      this.context = contextOf(layer.canvas);
      this.prepare(this.context);
      try {
        paint();
      } finally {
        this.context = context;
        this.marks = marks;
      }
    }
    marks.push(...layer.marks);
    context.drawImage(layer.canvas, 0, 0, canvas.width / this.ratio, canvas.height / this.ratio);
  }

  /** Where a pointer is, in the plot's own pixels, even on a page that is scaled. */
  locate({ clientX, clientY }: { clientX: number; clientY: number }): Pixel {
    const box = this.canvas.getBoundingClientRect();
    return {
      x: ((clientX - box.left) * this.width) / box.width,
      y: ((clientY - box.top) * this.height) / box.height,
    };
  }

  /** The nearest place inside the axes. */
  clamp({ x, y }: Pixel): Pixel {
    const { left, right, top, bottom } = this.area;
    return { x: Math.min(Math.max(x, left), right), y: Math.min(Math.max(y, top), bottom) };
  }

  private paintAll(): void {
    this.marks = [];
    this.finishes = [];
    this.options.paint(this);
    for (const finish of this.finishes) finish();
  }

  private measure(): void {
    const { canvas } = this;
    this.width = canvas.clientWidth;
    this.height = canvas.clientHeight;
    const scaling = canvas.getBoundingClientRect().width / this.width;
    this.ratio = devicePixelRatio * (Math.abs(scaling - 1) < 0.01 ? 1 : Math.max(scaling, 0.5));
    if (this.density?.matches) return;
    this.density?.removeEventListener("change", this.redraw);
    this.density = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    this.density.addEventListener("change", this.redraw);
  }

  private prepare(context: CanvasRenderingContext2D): void {
    const { canvas } = context;
    const [width, height] = [this.width, this.height].map((size) => Math.round(size * this.ratio));
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    context.reset();
    context.scale(this.ratio, this.ratio);
    context.lineJoin = "round";
  }
}
