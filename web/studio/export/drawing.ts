/** A figure of the page drawn again as SVG, at one width whatever the screen's. */
import { type Plot, plotOf } from "../../plot/plot.ts";
import { Recorder } from "./recorder.ts";
import { shape } from "./svg.ts";

export const WIDTH = 720;
/** Pixels to a unit, in a PNG and for a crowd of points in an SVG. */
export const RESOLUTION = 3;

/** What a chart that is SVG already takes from the page's style sheets. */
const STYLES = [
  ...["fill", "stroke", "stroke-width", "stroke-dasharray", "paint-order"],
  ...["font-size", "font-weight"],
];

export interface Drawing {
  marks: SVGElement;
  height: number;
}

export const plotsIn = (figure: Element): Plot[] =>
  [...(figure.shadowRoot?.querySelectorAll(".plot:not(.fold *)") ?? [])].flatMap(
    (element) => plotOf.get(element) ?? [],
  );

/** `make` runs with the page in its light colours, which are gone again before it is next painted. */
export function onWhite<Made>(figure: Element, make: () => Made): Made {
  const recolour = (isWhite: boolean): void => {
    document.documentElement.classList.toggle("on-white", isWhite);
    for (const plot of plotsIn(figure)) plot.palette.read();
  };
  recolour(true);
  try {
    return make();
  } finally {
    recolour(false);
    for (const plot of plotsIn(figure)) plot.draw();
  }
}

export function drawingOf(figure: HTMLElement): Drawing {
  const plots = plotsIn(figure);
  const parts = plots.length ? plots.map(({ canvas }) => canvas) : [figure];
  figure.style.width = `${WIDTH}px`;
  const { left } = figure.getBoundingClientRect();
  const boxes = parts.map((part) => part.getBoundingClientRect());
  const chart = plots.length ? undefined : chartIn(figure);
  figure.style.width = "";
  const top = Math.min(...boxes.map((box) => box.top));
  const copies = plots.map((plot, i) => {
    const copy = plotDrawing(plot, boxes[i].width, boxes[i].height).marks;
    return shape(
      "g",
      { transform: `translate(${boxes[i].left - left} ${boxes[i].top - top})` },
      copy,
    );
  });
  return {
    marks: chart ?? shape("g", {}, ...copies),
    height: Math.max(...boxes.map((box) => box.bottom)) - top,
  };
}

export function plotDrawing(plot: Plot, width: number, height: number): Drawing {
  const recorder = new Recorder(width, height, RESOLUTION);
  plot.copyTo(recorder as unknown as CanvasRenderingContext2D, width, height, RESOLUTION);
  return { marks: recorder.root, height };
}

function chartIn(figure: Element): SVGElement {
  const chart = figure.querySelector("svg");
  if (!chart) throw new Error("There is no plot on show to save.");
  const [box, around] = [chart, figure].map((element) => element.getBoundingClientRect());
  const copy = (element: Element): SVGElement => {
    const style = getComputedStyle(element);
    const attributes = Object.fromEntries([
      ...Array.from(element.attributes, ({ name, value }) => [name, value]),
      ...STYLES.map((name) => [name, style.getPropertyValue(name)]),
    ]);
    const words = element.localName === "text" ? [element.textContent] : [];
    return shape(element.localName, attributes, ...words, ...Array.from(element.children, copy));
  };
  const { width, height } = box;
  const place = { x: box.left - around.left, y: box.top - around.top, width, height };
  return shape("svg", { ...place, overflow: "visible" }, ...Array.from(chart.children, copy));
}
