/** Keeps one view's reply up with a figure's state, from a stored preview or from the backend. */
import { type Preview, previewKey, type Sample } from "../../data/sample.ts";
import { RequestController } from "../../runtime/requests.ts";

/** What to ask of a module in fitscope.views. */
export interface ViewRequest {
  view: string;
  sample: Sample;
  /** Its other keyword arguments. Those that are undefined take their defaults. */
  options: object;
  reportsProgress?: boolean;
}

export class Query<Reply> extends RequestController<Reply> {
  private previewKey = "";

  /** The reply as a snippet stores it, once it is current. */
  get preview(): Preview | undefined {
    return this.current ? { key: this.previewKey, reply: this.shown?.reply } : undefined;
  }

  pose({ view, sample, options, reportsProgress }: ViewRequest, previews: Preview[]): void {
    this.previewKey = previewKey(view, sample, options);
    this.want(
      { view, state: { ...options, sample }, reportsProgress },
      () => previews.find(({ key }) => key === this.previewKey)?.reply as Reply | undefined,
    );
  }
}
