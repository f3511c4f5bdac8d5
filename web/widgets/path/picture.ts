/** One of the pictures that the figure can show over its slider. */
import type { Pixel, Plot } from "../../plot/plot.ts";
import type { Method } from "./methods.ts";
import type { Scene } from "./scene.ts";

export interface Highlight {
  readonly feature?: number;
  set(feature: number | undefined): void;
}

/** What a method's panel is to show. */
export interface Panel {
  plot: Plot;
  method: Method;
  scene: Scene;
  stop: number;
  highlighted?: number;
  /** Whether the elastic net's mix is moving, which leaves ridge's curves as they are. */
  isMixing: boolean;
}

export interface Picture {
  /** What each panel shows, to follow the method's name. */
  subject: string;
  sentence(scene: Scene, stop: number): string;
  paint?(panel: Panel): void;
  featureAt?(panel: Panel, at: Pixel, reach: number): number | undefined;
  /** In place of the panels. */
  render?(scene: Scene, stop: number): unknown;
}
