/** A widget's plots as one picture, laid out as they are on the page, on the page's own colour. */

const MARGIN = 16;

export async function pictureOf(widget: Element): Promise<Blob> {
  const plots = [...(widget.shadowRoot?.querySelectorAll("canvas") ?? [])]
    .map((canvas) => ({ canvas, box: canvas.getBoundingClientRect() }))
    .filter(({ canvas, box }) => canvas.width && box.width);
  if (!plots.length) throw new Error("The figure has not been drawn yet.");
  const edges = (side: "left" | "top" | "right" | "bottom"): number[] =>
    plots.map(({ box }) => box[side]);
  const [left, top] = [Math.min(...edges("left")) - MARGIN, Math.min(...edges("top")) - MARGIN];
  const pixels = (length: number): number => Math.round(length * devicePixelRatio);
  const picture = new OffscreenCanvas(
    pixels(Math.max(...edges("right")) + MARGIN - left),
    pixels(Math.max(...edges("bottom")) + MARGIN - top),
  );
  const context = picture.getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.fillStyle = getComputedStyle(document.body).backgroundColor;
  context.fillRect(0, 0, picture.width, picture.height);
  for (const { canvas, box } of plots) {
    context.drawImage(canvas, pixels(box.left - left), pixels(box.top - top));
  }
  return picture.convertToBlob();
}
