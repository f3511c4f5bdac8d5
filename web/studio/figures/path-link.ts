/**
 * Under a penalty, the paths' figure is a control of the model: its slider is λ, and the path that
 * it cross-validates is the method. Under least squares it only explores.
 */
import type { PathWidget } from "../../widgets/path/element.ts";
import type { Analysis } from "../state/analysis.ts";
import { keepingRule } from "../state/choices.ts";
import type { Editor } from "../state/editor.ts";
import type { Method } from "../state/work.ts";

export class PathLink {
  /** What the widget was last given, or was last seen to have. Anything else is the user's doing. */
  private lambda?: PathWidget["lambda"];
  private validated?: Method;
  private followed?: object;

  constructor(
    private readonly widget: PathWidget,
    private readonly editor: Pick<Editor, "work" | "change">,
    private readonly analysis: Pick<Analysis, "fit" | "method">,
  ) {
    widget.addEventListener("fitscope-result", () => this.toModel());
  }

  toWidget(): void {
    const { widget } = this;
    const { fit, method } = this.analysis;
    if (method !== "ols" && method !== this.validated) widget.validate = this.validated = method;
    // While the slider is ahead of the model, it is not pulled back.
    if (fit.current && fit.reply !== this.followed && widget.lambda === this.lambda) {
      this.followed = fit.reply;
      widget.lambda = this.lambda = fit.reply?.lam ?? undefined;
    }
  }

  private toModel(): void {
    const { lambda, result } = this.widget;
    const { work, change } = this.editor;
    const { method } = this.analysis;
    if (!result || !work) return;
    const { cv } = result;
    const hasSlid = lambda !== this.lambda;
    const isInStep = method === this.validated;
    this.lambda = lambda;
    this.validated = cv?.of ?? this.validated;
    if (method === "ols" || !isInStep) return;
    if (cv && cv.of !== method) change(keepingRule(work.choices, { method: cv.of }));
    else if (hasSlid) change({ method, penalty: ruleFor(result) ?? result.lambda }, "slide");
  }
}

function ruleFor({ lambda, cv }: NonNullable<PathWidget["result"]>): "min" | "1se" | undefined {
  if (lambda === cv?.lambdaMin) return "min";
  if (lambda === cv?.lambda1se) return "1se";
  return undefined;
}
