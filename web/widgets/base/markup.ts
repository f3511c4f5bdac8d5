/** Which origin an element's attributes and children name for its table. */

import type { Store } from "../state/store.ts";
import type { Kind } from "./kind.ts";
import { exampleOrigin, fileOrigin, inlineOrigin, type Origin } from "./origins.ts";
import type { Placement } from "./placement.ts";

export class Markup {
  constructor(
    private readonly element: ParentNode,
    private readonly placement: Store<Placement>,
    private readonly kind: Pick<Kind, "view" | "defaultExample">,
  ) {}

  /** At first `src` wins, then a child element, then `example`. */
  get named(): Origin | undefined {
    const { src, example, read } = this.placement.value;
    const child = this.element.querySelector(":scope > :is(script[type]:not([type=module]), pre)");
    if (src) return fileOrigin(src, read);
    if (child) return inlineOrigin(child, read);
    return example ? this.example(example) : undefined;
  }

  example(name = this.kind.defaultExample): Origin {
    return exampleOrigin(name, this.kind.view);
  }

  /** Afterwards, the attribute that was changed last wins. */
  namedSince(before: Placement): Origin | undefined {
    const { src, example, read } = this.placement.value;
    if (src && src !== before.src) return fileOrigin(src, read);
    if (example && example !== before.example) return this.example(example);
    const reread = read !== before.read ? this.named : undefined;
    return reread?.needsPython ? reread : undefined;
  }

  /** Whether the attribute that names this origin has just been removed. */
  withdrawnSince(before: Placement, { attribute }: Origin): boolean {
    return !!attribute && !!before[attribute] && !this.placement.value[attribute];
  }
}
