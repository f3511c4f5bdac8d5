/** A notebook has no studio to link to. */
import { nothing } from "lit";

export class StudioLink {
  render(): typeof nothing {
    return nothing;
  }
}
