/** The sections of the page, from top to bottom. */
import { anova } from "./anova.ts";
import { coefficients } from "./coefficients.ts";
import { comparison } from "./comparison.ts";
import { diagnostics } from "./diagnostics.ts";
import { exports } from "./exports.ts";
import { paths } from "./paths.ts";
import { picture } from "./picture.ts";
import { predict } from "./predict.ts";
import { rows } from "./rows.ts";
import type { Section, WorkContext } from "./section.ts";

export const OF_THE_MODEL: Section[] = [
  picture,
  coefficients,
  anova,
  paths,
  diagnostics,
  comparison,
  predict,
];

/** These stand even where there is no model. */
export const OF_THE_WORK: Section<WorkContext>[] = [rows, exports];
