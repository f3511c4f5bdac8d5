/** The lasso's path as it grows, which stands in for the picture until there is a fit. */
import type { GrowingPath } from "../../data/replies/path.ts";
import type { Plot } from "../../plot/plot.ts";
import { growingSentence, paintGrowing } from "../../widgets/path/growing.ts";
import { PlotElement } from "./plot-element.ts";

export class GrowingPicture extends PlotElement {
  static override properties = { path: { attribute: false }, names: { attribute: false } };

  declare path: GrowingPath;
  declare names: string[];

  protected paint(plot: Plot): void {
    paintGrowing(plot, this.path, this.names);
  }

  protected describe(): string {
    return `Coefficients against λ. ${growingSentence(this.path, this.names)}`;
  }
}
