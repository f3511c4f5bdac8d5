/** A figure as a file of its own, under its title and over its equation. */
import { type Drawing, drawingOf, onWhite, RESOLUTION, WIDTH } from "./drawing.ts";
import { Recorder } from "./recorder.ts";
import { painted, shape, svgFile } from "./svg.ts";

export type Format = "svg" | "png";

export interface Caption {
  title: string;
  /** The fitted equation, or whatever else says which model this is. */
  model: string;
  notes: string;
}

const MARGIN = 24;
const MOST_LINES = 8;
const LEADING = 1.4;

export function figureFile(
  figure: HTMLElement,
  caption: Caption,
  format: Format,
  isOnWhite: boolean,
): Promise<Blob> | Blob {
  const make = (): SVGElement => captioned(drawingOf(figure), caption);
  const svg = isOnWhite ? onWhite(figure, make) : make();
  return format === "svg" ? svgFile(svg) : pngFile(svg);
}

function captioned(drawing: Drawing, { title, model, notes }: Caption): SVGElement {
  const { color, backgroundColor, fontFamily } = getComputedStyle(document.body);
  const pen = new Recorder(0, 0, 1);
  let y = 0;
  const write = (words: string, weight: number, size: number, alpha = 1): void => {
    Object.assign(pen, { font: `${weight} ${size}px ${fontFamily}`, fillStyle: color });
    pen.globalAlpha = alpha;
    for (const line of wrapped(pen, words)) {
      pen.fillText(line, 0, y + (size * LEADING) / 2);
      y += size * LEADING;
    }
    y += 4;
  };
  write(title, 600, 17);
  write(model, 400, 13);
  const plots = shape("g", { transform: `translate(0 ${Math.round(y + 10)})` }, drawing.marks);
  y += drawing.height + 20;
  write(notes, 400, 12, 0.74);

  const [width, height] = [WIDTH + 2 * MARGIN, Math.ceil(y) + 2 * MARGIN - 8];
  return shape(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": fontFamily, role: "img" },
    shape("title", {}, title),
    shape("rect", { width, height, ...painted("fill", backgroundColor) }),
    shape("g", { transform: `translate(${MARGIN} ${MARGIN - 4})` }, pen.root, plots),
  );
}

/** SVG does not wrap text. An equation is broken before a term, and prose before a word. */
function wrapped(pen: Recorder, words: string): string[] {
  const fits = (line: string): boolean => pen.measureText(line).width <= WIDTH;
  const pieces = words
    .split(/(?= [+−] )/)
    .flatMap((term) => (fits(term) ? term : term.split(/(?<!=)(?= [^=])/)))
    .flatMap((word) => (fits(word) ? word : [...word]));
  const lines = [""];
  for (const piece of pieces) {
    const last = lines.length - 1;
    if (fits(lines[last] + piece)) lines[last] += piece;
    else if (lines.length < MOST_LINES) lines.push(piece.trimStart());
    else return lines.with(last, `${lines[last]} …`);
  }
  return lines.filter(Boolean);
}

async function pngFile(svg: SVGElement): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(svgFile(svg));
  try {
    await image.decode();
    const canvas = new OffscreenCanvas(image.width * RESOLUTION, image.height * RESOLUTION);
    canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
    return await canvas.convertToBlob();
  } finally {
    URL.revokeObjectURL(image.src);
  }
}
