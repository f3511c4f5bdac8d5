/** The element of a widget that holds code, and no table. Its result is that of the reader's last run. */
import type { FrameState } from "../state/shared.ts";
import { type Contents, Frame } from "./frame.ts";

export abstract class ProgramFrame<
  State extends FrameState,
  Content extends Contents & { draw(): void },
> extends Frame<State, Content> {
  private delivered: object | null = null;

  abstract get result(): object | null;

  protected override updated(): void {
    const { result } = this;
    this.figure?.draw();
    this.reflect("status", this.status);
    const fresh = result !== this.delivered;
    this.delivered = result;
    if (fresh && result) this.emit("fitscope-result", result);
  }
}
