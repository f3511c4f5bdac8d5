/** The canvas on which a model is drawn, and on which a row is picked. */
import type { PropertyValues } from "lit";
import { disc, MOST_AT_ONE_GO, ring } from "../../plot/dots.ts";
import { label } from "../../plot/labels.ts";
import type { Plot } from "../../plot/plot.ts";
import { PICKING_KEYS, pickOn } from "../../widgets/diagnostics/picking.ts";
import type { Selection } from "../state/editor.ts";
import { paintScene } from "./paint.ts";
import { PlotElement } from "./plot-element.ts";
import type { Scene } from "./scene.ts";
import { finding, titleOf } from "./words.ts";

export class Picture extends PlotElement {
  static override properties = { scene: { attribute: false }, selected: { attribute: false } };

  declare scene: Scene;
  declare selected: number | null;
  declare select: Selection["select"];
  declare nameOf: (row: number) => string;

  private hovered?: number;

  constructor() {
    super();
    const selection = {
      row: () => this.selected ?? undefined,
      select: (row?: number) => this.select(row ?? null),
    };
    pickOn(
      this.plot,
      selection,
      () => this.scene,
      (row) => {
        if (row !== this.hovered) this.requestUpdate();
        this.hovered = row;
      },
    );
  }

  /** Laying out a great many points has taken this turn, so painting them takes the next. */
  protected override updated(changed: PropertyValues): void {
    const isHeavy = changed.has("scene") && this.scene.xs.length > MOST_AT_ONE_GO;
    if (isHeavy) setTimeout(() => super.updated(changed));
    else super.updated(changed);
  }

  protected describe(): string {
    return `${titleOf(this.scene)}. ${finding(this.scene)} ${PICKING_KEYS}`;
  }

  protected override spoken(): string {
    return this.selected === null ? "" : `${this.nameOf(this.selected)} is selected.`;
  }

  protected paint(plot: Plot): void {
    const { scene, selected, hovered } = this;
    paintScene(plot, scene);
    for (const row of new Set([selected ?? undefined, hovered])) {
      const [x, y] = [scene.xs[row ?? -1], scene.ys[row ?? -1]];
      if (row === undefined || Number.isNaN(x + y)) continue;
      const radius = Math.max(scene.scatter.radiusOf(plot, row), 3.6);
      if (row === selected) {
        disc(plot, x, y, radius + 5, "paper");
        scene.scatter.paintRow(plot, row, { x: plot.x(x), y: plot.y(y) });
        ring(plot, x, y, radius + 4, "yours");
      } else disc(plot, x, y, radius + 4, "yours", 0.4);
      const style = { hue: "yours", align: "center", lift: radius + 15, maxWidth: 180 } as const;
      label(plot, this.nameOf(row), x, y, style);
    }
  }
}
