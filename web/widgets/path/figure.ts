import { html, nothing, type TemplateResult } from "lit";
import type { GrowingPath, PathReply } from "../../data/replies/path.ts";
import type { ZerosReply } from "../../data/replies/zeros.ts";
import type { Sample } from "../../data/sample.ts";
import { listen } from "../../plot/gestures.ts";
import type { Plot } from "../../plot/plot.ts";
import type { Shown } from "../../runtime/requests.ts";
import type { Fold } from "../base/drawing.ts";
import { Figure } from "../base/figure.ts";
import type { FigureHost } from "../base/hosts.ts";
import type { ViewRequest } from "../base/query.ts";
import { button, slider, toggle } from "../controls/controls.ts";
import { deferred } from "../controls/deferred.ts";
import { arrangementOf } from "./arrangement.ts";
import styles from "./figure.css";
import type * as Growth from "./growing.ts";
import { LambdaBox, lambdaSlider, PULL } from "./lambda-controls.ts";
import { METHODS, type Method } from "./methods.ts";
import { orderOfEntry } from "./order.ts";
import { PATHS } from "./paths.ts";
import type { Highlight, Panel, Picture } from "./picture.ts";
import { pictureMenu } from "./picture-menu.ts";
import { type PathResult, resultOf } from "./result.ts";
import { namesOf, Scene } from "./scene.ts";
import { asGiven, matchOf, type PathState } from "./state.ts";
import { lambdaText, termsOf } from "./words.ts";
import { zerosRequest } from "./zeros-request.ts";

const EXAMPLES: [string, string][] = [
  ["sparse", "Six features, three real"],
  ["diabetes", "Diabetes"],
];

/** With more rows and more features than this, a second cross-validation must be asked for. */
const LARGE = 500;
/** The mix slider's stops are twentieths, from 1/20 to 1. */
const MIX_STOPS = 20;
const MIX_REST_MS = 250;

const ifWide = (words: string): TemplateResult => html`<span class="wide">${words}</span>`;

export class PathFigure extends Figure<PathState, PathReply, PathResult> {
  private latest?: Scene;
  private readonly highlight: Highlight & { feature?: number } = {
    set: (feature) => {
      if (feature !== this.highlight.feature) this.refresh();
      this.highlight.feature = feature;
    },
  };
  private readonly panels = { ridge: this.panelPlot("ridge"), lasso: this.panelPlot("lasso") };
  private readonly box = new LambdaBox(
    (lambda) => this.setLambda(lambda),
    () => this.refresh(),
  );
  private readonly pictures: Record<string, Picture | undefined> = { paths: PATHS };
  private readonly awaitPictures = deferred(
    async () => {
      const { otherPictures } = await import("./other-pictures.ts");
      Object.assign(this.pictures, otherPictures(this.host, this.highlight));
      return { render: () => nothing };
    },
    () => this.refresh(),
  );
  private growth?: typeof Growth;
  private readonly awaitGrowth = deferred(
    async () => {
      this.growth = await import("./growing.ts");
      return { render: () => nothing };
    },
    () => this.refresh(),
  );
  private readonly objectives = deferred(
    async () => {
      const { objectives } = await import("./objective.ts");
      return { render: () => this.scene && objectives(this.scene, this.stop) };
    },
    () => this.refresh(),
  );
  private readonly whyZeros = deferred(
    async () =>
      new (await import("./why-zeros.ts")).WhyZeros({
        store: this.host.store,
        query: this.host.answers.panel<ZerosReply>("zeros"),
        scene: () => this.scene,
        plot: (options) => this.plot(options),
      }),
    () => this.refresh(),
  );
  /** Runs while the mix slider is moving. */
  private mixing?: ReturnType<typeof setTimeout>;

  constructor(host: FigureHost<PathState, PathReply>) {
    super(host, styles);
  }

  override get position(): string {
    const { match, judged } = arrangementOf(this.state);
    return `${this.stop} ${match} ${judged}`;
  }

  override reconcile(): void {
    const { lambda } = this.state;
    if (lambda === undefined) return;
    // What a page meant by its λ still holds once another example has cleared that.
    if (matchOf(this.state) === "lambda") this.set({ match: "lambda" }, "given");
    // A partial reply does not count: another question would end the work that it is a part of.
    const stops = this.host.answers.main.partial ? undefined : this.shown?.reply.lambdas;
    if (stops?.includes(lambda) === false) this.set({ typed: lambda }, "given");
  }

  options(sample: Sample): object {
    const { mix = 1, typed, table, plot } = this.state;
    return {
      standardize: this.standardizes && undefined,
      mix: mix === 1 ? undefined : mix,
      typed,
      // Ten more elastic nets would not fit in a frame, so they wait until the slider rests.
      validate: this.mixing ? "none" : this.validated(sample),
      resample: (plot === "stability" && !this.mixing) || undefined,
      // This is what the build has stored for an example.
      brief: (!!table?.example && mix === 1 && typed === undefined) || undefined,
    };
  }

  override panelRequests(): ViewRequest[] {
    const { scene } = this;
    if (!scene || scene.names.length < 2 || !this.isOpen("zeros")) return [];
    return [zerosRequest(scene, this.stop, this.state)];
  }

  result(): PathResult {
    return resultOf(this.scene as Scene, this.stop);
  }

  protected render(): TemplateResult {
    const { scene, stop, picture } = this;
    const { methods, driver, plot } = arrangementOf(this.state);
    const standardize = toggle("Standardize", this.standardizes, (on) =>
      this.set({ standardize: on }),
    );
    const panels = html`<div class="plots paths">
      ${picture ? methods.map((method) => this.panels[method].element) : this.awaitPictures()}
    </div>`;
    const hasOrder = scene && driver === "lasso" && (plot === "paths" || plot === "stability");
    return html`<div class="row" part="toolbar">
        ${this.examplesAndUndo(EXAMPLES)} ${this.control("plot", pictureMenu(this.host.store))}
        ${this.control("standardize", standardize)}
        ${plot === "cv" ? this.choicesOfLambda() : nothing}
        ${scene?.methods.length === 1 ? this.lambdaBox(scene) : nothing}
      </div>
      ${this.growing && this.awaitGrowth()}
      ${(scene && picture?.render?.(scene, stop)) ?? panels}
      ${scene ? this.lambdaControls(scene) : nothing}
      ${hasOrder ? this.control("order", orderOfEntry(scene, stop, this.highlight)) : nothing}`;
  }

  protected sentence(): string {
    const { growing, scene } = this;
    if (growing) {
      const isOnShow = arrangementOf(this.state).methods.includes("lasso");
      return (isOnShow && this.growth?.growingSentence(growing.reply, this.namesIn(growing))) || "";
    }
    if (!scene) return "";
    const sentence = (this.picture ?? PATHS).sentence(scene, this.stop);
    const lacksValidation = this.host.answers.main.partial && this.state.plot !== "cv";
    return lacksValidation ? `Not yet cross-validated. ${sentence}` : sentence;
  }

  /** Both paths can be used while they await cross-validation. A growing one cannot. */
  protected override get shown(): Shown<PathReply> | undefined {
    const { main, shown } = this.host.answers;
    return this.growing ? undefined : ((main.partial as Shown<PathReply> | undefined) ?? shown);
  }

  protected override caveats(): unknown {
    const words = this.shown && termsOf(this.shown.sample, this.state);
    return [words ? html`<p class="changes">${words}</p>` : nothing, super.caveats()];
  }

  protected override topics(): string[] {
    const { methods } = arrangementOf(this.state);
    const unseen: string[] = METHODS.filter((method) => !methods.includes(method));
    return super.topics().filter((topic) => !unseen.includes(topic));
  }

  protected override settingsToEmbed(): Partial<PathState> {
    return asGiven(super.settingsToEmbed());
  }

  protected override folds(): Fold[] {
    const hasLasso = this.state.method !== "ridge";
    const objective = (): unknown =>
      html`${hasLasso ? this.control("mix", this.mixSlider()) : nothing}${this.objectives()}`;
    if (!hasLasso) return [{ name: "objective", label: "Objective", render: objective }];
    return [
      { name: "zeros", label: html`Why ${ifWide("lasso gives ")}zeros`, render: this.whyZeros },
      { name: "objective", label: html`Objective${ifWide(" and elastic net")}`, render: objective },
    ];
  }

  private get growing(): Shown<GrowingPath> | undefined {
    const partial = this.host.answers.main.partial as Shown<GrowingPath | PathReply> | undefined;
    return partial && "floor" in partial.reply ? (partial as Shown<GrowingPath>) : undefined;
  }

  private namesIn({ sample }: Shown<unknown>): string[] {
    return namesOf(sample.names, this.state);
  }

  private get scene(): Scene | undefined {
    const { shown, latest, state } = this;
    const arrangement = arrangementOf(state);
    const isSame = JSON.stringify(arrangement) === JSON.stringify(latest?.arrangement);
    if (shown !== latest?.shown || !isSame) {
      this.latest = shown && new Scene(shown, this.namesIn(shown), arrangement);
      this.highlight.feature = undefined;
    }
    return this.latest;
  }

  /** Undefined while its script is on the way. */
  private get picture(): Picture | undefined {
    return this.pictures[this.state.plot ?? "paths"];
  }

  /** The slider's stop. While Python works on a typed λ, it is the nearest one above. */
  private get stop(): number {
    if (!this.shown) return 0;
    const { reply } = this.shown;
    const { lambda = reply[arrangementOf(this.state).opener].start } = this.state;
    const stop = reply.lambdas.findIndex((value) => value >= lambda);
    return stop < 0 ? reply.lambdas.length - 1 : stop;
  }

  private get standardizes(): boolean {
    return this.state.standardize ?? this.state.table?.example !== "sparse";
  }

  /** What to cross-validate, unless it is both methods. */
  private validated({ names, y }: Sample): Method | "none" | undefined {
    const { table, plot } = this.state;
    // An example's cross-validation is quick, or already paid for in its preview.
    if (table?.example || plot === "cv") return undefined;
    if (!this.shows("cv")) return "none";
    const isLarge = Math.min(names.length, table?.described?.rows ?? y.length) > LARGE;
    return isLarge ? arrangementOf(this.state).judged : undefined;
  }

  private moveTo(stop: number): void {
    this.setLambda(this.scene?.reply.lambdas[stop]);
  }

  private setLambda(lambda?: number, match = this.state.match): void {
    this.box.forgetTypo();
    this.set({ lambda, chosen: lambda, match });
    // Even if λ stays as it was, the slider's thumb must go back to it.
    this.refresh();
  }

  private panelPlot(method: Method): Plot {
    const panel = (): Panel | undefined => {
      const { scene, stop } = this;
      const [highlighted, isMixing] = [this.highlight.feature, !!this.mixing];
      return scene && { plot, method, scene, stop, highlighted, isMixing };
    };
    const plot = this.plot({
      paint: () => {
        const [shown, { growing }] = [panel(), this];
        if (growing) this.growth?.paintGrowing(plot, growing.reply, this.namesIn(growing), method);
        if (shown) this.picture?.paint?.(shown);
        if (method === shown?.scene.driver) this.alignSlider(plot);
      },
      describe: () =>
        `${this.scene?.title(method) ?? method}: ${this.picture?.subject} against ${this.scene?.rulers[method].label ?? "λ"}. ${this.sentence()}`,
    });
    listen(plot, {
      scrub: ({ x }) =>
        this.scene && this.moveTo(this.scene.stopAt(method, plot.x.invert(x), PULL)),
      hover: (at, reach) => {
        const shown = panel();
        this.highlight.set(at && shown && this.picture?.featureAt?.(shown, at, reach));
        return "ew-resize";
      },
    });
    return plot;
  }

  private alignSlider({ area }: Plot): void {
    const aligned = this.host.root.querySelector<HTMLElement>(".aligned");
    aligned?.style.setProperty("--axis-start", `${area.left}px`);
  }

  private choicesOfLambda(): TemplateResult {
    const { judged, driver } = arrangementOf(this.state);
    const cv = this.shown?.reply[judged].cv;
    const match = judged === driver ? undefined : "lambda";
    return html`<span class="row">
      ${button("λ-min", () => this.setLambda(cv?.lambda_min, match), !!cv)}
      ${button("λ-1se", () => this.setLambda(cv?.lambda_1se, match), !!cv)}
    </span>`;
  }

  private lambdaBox(scene: Scene): unknown {
    const { reply, methods, driver, match } = scene;
    const lambda = reply.lambdas[this.stop];
    const isOwn = methods.length > 1 && match === "fit";
    return this.control(
      "lambda",
      html`<span class="typed ${isOwn ? driver : ""}">
      ${isOwn ? html`<span class="whose">${scene.title(driver)}’s</span>` : nothing} λ =
      ${this.box.render(lambda, lambda === this.state.typed)}
    </span>`,
    );
  }

  /** The slider stands under the lasso, which leaves the room under ridge for how the two relate. */
  private lambdaControls(scene: Scene): unknown {
    const { stop } = this;
    const aligned = this.control(
      "lambda",
      lambdaSlider(scene, stop, (to) => this.moveTo(to)),
    );
    if (scene.methods.length === 1) return html`<div class="lambda">${aligned}</div>`;
    // Switching keeps the λ on show, which may not have been set yet.
    const same = toggle("Same λ", scene.match === "lambda", (on) =>
      this.setLambda(scene.reply.lambdas[stop], on ? "lambda" : "fit"),
    );
    const ridge = html`<span class="ridge computed">Ridge’s λ = ${lambdaText(scene.fits("ridge").lambdas[stop])}</span>`;
    return html`<div class="lambda of-two">
      <div class="row">
        ${this.control("match", same)}
        ${scene.match === "fit" ? this.control("lambda", ridge) : nothing} ${this.lambdaBox(scene)}
      </div>
      ${aligned}
    </div>`;
  }

  private mixTo(mix: number): void {
    // While a path grows there is no stop, and the reader's λ stays as it was.
    if (this.scene) this.moveTo(this.stop);
    this.set({ mix });
    clearTimeout(this.mixing);
    this.mixing = setTimeout(() => {
      this.mixing = undefined;
      this.refresh();
    }, MIX_REST_MS);
  }

  private mixSlider(): TemplateResult {
    const { mix = 1 } = this.state;
    return html`<div class="row">${slider({
      label: "Lasso's share",
      last: MIX_STOPS - 1,
      stop: Math.round(mix * MIX_STOPS) - 1,
      text: mix.toFixed(2),
      hue: "lasso",
      set: (stop) => this.mixTo((stop + 1) / MIX_STOPS),
    })}</div>`;
  }
}
