/** The script that a page loads. It defines the elements, unless another copy already has. */

import { defineProse } from "./prose/elements.ts";
import { CodeWidget } from "./widgets/code/element.ts";
import { DescentWidget } from "./widgets/descent/element.ts";
import { DiagnosticsWidget } from "./widgets/diagnostics/element.ts";
import { ExerciseWidget } from "./widgets/exercise/element.ts";
import { FitWidget } from "./widgets/fit/element.ts";
import { PathWidget } from "./widgets/path/element.ts";
import { PlaneWidget } from "./widgets/plane/element.ts";
import { PolyWidget } from "./widgets/poly/element.ts";
import { SamplingWidget } from "./widgets/sampling/element.ts";
import { SolversWidget } from "./widgets/solvers/element.ts";

const ELEMENTS = {
  "fitscope-exercise": ExerciseWidget,
  "fitscope-path": PathWidget,
  "fitscope-fit": FitWidget,
  "fitscope-poly": PolyWidget,
  "fitscope-plane": PlaneWidget,
  "fitscope-solvers": SolversWidget,
  "fitscope-descent": DescentWidget,
  "fitscope-diagnostics": DiagnosticsWidget,
  "fitscope-sampling": SamplingWidget,
  "fitscope-code": CodeWidget,
};

for (const [tag, element] of Object.entries(ELEMENTS)) {
  if (!customElements.get(tag)) customElements.define(tag, element);
}
defineProse();

type Instances = { [Tag in keyof typeof ELEMENTS]: InstanceType<(typeof ELEMENTS)[Tag]> };

declare global {
  interface HTMLElementTagNameMap extends Instances {}
}
