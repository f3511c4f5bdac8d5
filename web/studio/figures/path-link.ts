/** The paths' figure is a control of the model: it shows the model's method, and its slider is λ. */
import type { PathWidget } from "../../widgets/path/element.ts";
import type { Analysis } from "../state/analysis.ts";
import { withMethod } from "../state/choices.ts";
import type { Editor } from "../state/editor.ts";

export class PathLink {
  /** What the widget was last given, or was last seen to have. Anything else is the user's doing. */
  private lambda?: PathWidget["lambda"];
  private followed?: object;

  constructor(
    private readonly widget: PathWidget,
    private readonly editor: Pick<Editor, "work" | "change">,
    private readonly analysis: Pick<Analysis, "fit" | "model">,
  ) {
    widget.addEventListener("fitscope-result", () => this.toModel());
  }

  toWidget(): void {
    const { widget } = this;
    const { reply } = this.analysis.fit;
    // While the slider is ahead of the model, it is not pulled back.
    if (!reply || reply === this.followed || widget.lambda !== this.lambda) return;
    const { name, mix } = reply.method;
    this.followed = reply;
    widget.validate = name === "ridge" ? "ridge" : "lasso";
    widget.match = name === "ridge" ? "lambda" : "fit";
    widget.mix = name === "elastic_net" ? mix : 1;
    widget.lambda = this.lambda = reply.lam ?? undefined;
  }

  private toModel(): void {
    const { lambda, result } = this.widget;
    const { work, change } = this.editor;
    const name = this.analysis.model?.method.name;
    if (!result || !work || lambda === this.lambda) return;
    this.lambda = lambda;
    change(withMethod(work.choices, { name, penalty: ruleFor(result) ?? result.lambda }), "slide");
  }
}

function ruleFor({ lambda, cv }: NonNullable<PathWidget["result"]>): "min" | "1se" | undefined {
  if (lambda === cv?.lambdaMin) return "min";
  if (lambda === cv?.lambda1se) return "1se";
  return undefined;
}
