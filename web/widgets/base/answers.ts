/** The replies that a figure draws, kept up with its state: its view's, and its open panels'. */
import type { ReactiveControllerHost } from "lit";
import type { Preview, Sample } from "../../data/sample.ts";
import type { Backend } from "../../runtime/backend.ts";
import type { Shown } from "../../runtime/requests.ts";
import { isSmall, smallBackend } from "../../runtime/small-backend.ts";
import { pageBackend } from "../../runtime/worker-backend.ts";
import type { Kind } from "./kind.ts";
import { Query, type ViewRequest } from "./query.ts";

/** What a figure says that it needs. */
export interface Asker {
  options(sample: Sample): object;
  reconcile(): void;
  panelRequests(): ViewRequest[];
}

export class Answers<Reply> {
  readonly main: Query<Reply>;
  /** The columns on show. While other data is loading, they are still the old ones. */
  sample?: Sample;
  /** Those of the panels that are open. */
  panels: Query<unknown>[] = [];
  /** The options that the small interpreter lacks are among those asked for. */
  private asksMore = false;
  /** While Pyodide is on its way for those, the small interpreter answers the rest. */
  private interim?: Query<Reply>;
  private readonly byView = new Map<string, Query<unknown>>();

  constructor(
    private readonly host: Pick<ReactiveControllerHost, "addController" | "requestUpdate">,
    private readonly backend: () => Backend,
    private readonly kind: Kind,
    private readonly isLoading: () => boolean,
  ) {
    this.main = new Query(host, backend);
  }

  /** The reply to draw. While Python is at work it answers a slightly earlier state. */
  get shown(): Shown<Reply> | undefined {
    return (this.isInterim && this.interim?.shown) || this.main.shown;
  }

  /** The small interpreter can answer all that is asked, so far as that is known yet. */
  get isLight(): boolean {
    return this.hasSmallData && !this.asksMore && !this.panels.length;
  }

  get stale(): boolean {
    return !!(this.shown ?? this.main.partial) && (!this.main.current || this.isLoading());
  }

  /** Fading for the instant that an answer takes would restyle the figure twice a frame. */
  get faded(): boolean {
    const { current, partial, pending, overdue } = (this.isInterim && this.interim) || this.main;
    return this.stale && (this.isLoading() || !(current || partial)) && (!pending || overdue);
  }

  /** Every reply on show, for a snippet, unless one is still awaited. */
  get previews(): Preview[] | undefined {
    const queries = [this.main, ...this.panels.filter(({ refusal }) => !refusal)];
    const previews = queries.flatMap(({ preview }) => preview ?? []);
    return previews.length === queries.length && !this.stale ? previews : undefined;
  }

  /** The query for a panel's view. */
  panel<PanelReply>(view: string): Query<PanelReply> {
    const query = this.byView.get(view) ?? new Query(this.host, this.backend);
    this.byView.set(view, query);
    return query as Query<PanelReply>;
  }

  /** Work out what the figure's state calls for, and take what the previews have of that. */
  pose(figure: Asker, sample: Sample, previews: Preview[]): void {
    const { view, reportsProgress, beyondSmall = [] } = this.kind;
    const poseMain = (): void => {
      figure.reconcile();
      const options = figure.options(sample);
      const given = Object.entries(options).filter(([, value]) => value !== undefined);
      const light = given.filter(([name]) => !beyondSmall.includes(name));
      this.asksMore = light.length < given.length;
      this.main.pose({ view, sample, options, reportsProgress }, previews);
      this.poseInterim({ view, sample, options: Object.fromEntries(light) }, previews);
    };
    const before = this.shown;
    poseMain();
    // The state may depend on the reply, and a preview has just supplied one.
    if (this.shown !== before) poseMain();
    this.panels = figure.panelRequests().map((request) => {
      const query = this.panel(request.view);
      query.pose(request, previews);
      return query;
    });
  }

  ask(): void {
    for (const query of [this.main, ...this.panels]) query.ask();
    if (this.isInterim) this.interim?.ask();
  }

  /** Stop showing replies that came from previews. */
  forgetPreviews(): void {
    for (const query of [this.main, ...this.byView.values()]) {
      if (!query.live) query.shown = undefined;
    }
  }

  private poseInterim(request: ViewRequest, previews: Preview[]): void {
    if (this.isInterim) {
      this.interim ??= new Query(this.host, () => smallBackend);
      this.interim.pose(request, previews);
    } else if (this.interim?.shown) {
      this.interim.shown = undefined;
      this.interim.release();
    }
  }

  private get hasSmallData(): boolean {
    return !!this.kind.beyondSmall && (!this.sample || isSmall(this.sample));
  }

  private get isInterim(): boolean {
    const awaitsPyodide = this.asksMore && !this.main.current && this.backend() === pageBackend;
    return awaitsPyodide && this.hasSmallData && smallBackend.phase !== "off";
  }
}
