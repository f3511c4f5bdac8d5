/** How each solver, and each parameter, is named and drawn. */
import type { SolversReply } from "../../data/replies/solvers.ts";
import type { Hue } from "../../plot/palette.ts";

export type Solver = "inverse" | "pseudoinverse" | "ols" | "ridge";

interface Look {
  solver: Solver;
  name: string;
  /** For a narrow column. */
  brief: string;
  hue: Hue;
}

export const SOLVERS: Look[] = [
  { solver: "inverse", name: "Explicit inverse", brief: "inverse", hue: "residual" },
  { solver: "pseudoinverse", name: "Pseudoinverse", brief: "pinv", hue: "point" },
  { solver: "ols", name: "Fitscope’s ols", brief: "ols", hue: "fit" },
  { solver: "ridge", name: "Ridge", brief: "ridge", hue: "ridge" },
];

/** The names of the feature that has a twin, and of the twin. */
export const pairNames = ({ names, pair }: SolversReply): string[] => pair.map((j) => names[j - 1]);
