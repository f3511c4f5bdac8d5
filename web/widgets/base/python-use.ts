/** Decides when a widget calls on Python, and tells the reader how that is going. */
import { nothing, type TemplateResult } from "lit";
import type { Backend } from "../../runtime/backend.ts";
import type { Problem } from "../../runtime/requests.ts";
import { relieve } from "../../runtime/small-backend.ts";
import { progressNotice, startNotice } from "../controls/notice.ts";
import type { Answers } from "./answers.ts";
import type { DataSource } from "./data-source.ts";
import type { Kind } from "./kind.ts";
import type { LoadPolicy } from "./load-policy.ts";

export class PythonUse {
  /** The figure has said what it needs. It has not while it, or its data, is missing or bad. */
  private posed = false;

  constructor(
    private readonly backend: () => Backend,
    private readonly kind: Pick<Kind, "previewSuffices">,
    private readonly policy: LoadPolicy,
    private readonly source: () => Pick<DataSource, "needsPython" | "loading">,
    private readonly answers: Answers<unknown>,
  ) {}

  /** Python has been started, or is running, on this widget's account. */
  get underWay(): boolean {
    return this.backend().phase !== "off" && this.wanted;
  }

  get problem(): Problem | undefined {
    const { refusal, failure } = this.answers.main;
    return refusal ?? (this.wanted ? failure : undefined);
  }

  /** Start Python if it is wanted. Once it is there, a widget in sight goes live for free. */
  update(posed: boolean): void {
    const backend = this.backend();
    this.posed = posed;
    if (this.wanted && backend.phase === "off") backend.start();
    const isFree = backend.phase === "ready" && this.policy.near;
    if (posed && (this.wanted || isFree)) this.answers.ask();
    if (this.wanted && this.answers.sample) relieve(backend, this.answers.sample);
  }

  notice(): TemplateResult | typeof nothing {
    const { phase, loaded } = this.backend();
    const { main } = this.answers;
    if (phase === "loading" && this.wanted) {
      return progressNotice(loaded < 1 ? "Downloading Python" : "Starting Python", loaded);
    }
    const { needsPython, loading } = this.source();
    if (needsPython && loading) return progressNotice("Reading the data");
    if (main.pending && main.overdue) {
      return progressNotice("Computing", main.progress, () => main.cancel());
    }
    const { policy } = this;
    return this.needed && !policy.mayUse(this.backend())
      ? startNotice(() => policy.touch())
      : nothing;
  }

  /** There is no picture without it. */
  private get needed(): boolean {
    return this.source().needsPython || (this.posed && !this.answers.main.current);
  }

  private get wanted(): boolean {
    const { policy, kind, answers } = this;
    if (!policy.mayUse(this.backend())) return false;
    const useful = !kind.previewSuffices || answers.panels.some(({ current }) => !current);
    return policy.eager || this.needed || (policy.near && useful);
  }
}
