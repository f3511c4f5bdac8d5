/** A fit's method with its settings, for a reader who cannot see the controls. */
import type { ModelReply } from "../../data/replies/studio/model.ts";
import { short } from "../../plot/format.ts";
import { methodTitle } from "../state/model.ts";

export function methodText({ method, lam }: ModelReply): string {
  const settings = [
    method.name === "ols" && method.errors === "hc3" && "robust standard errors, HC3",
    lam !== null && `λ = ${short(lam, 4)}`,
    method.name === "elastic_net" && `${short(100 * method.mix, 4)}% lasso`,
  ].filter(Boolean);
  return methodTitle(method) + (settings.length ? ` (${settings.join(", ")})` : "");
}
