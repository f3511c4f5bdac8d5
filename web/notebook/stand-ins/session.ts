/** In place of a worker: a client of the kernel, which holds arrays for it as a worker would. */
import { dtypeOf } from "../../data/codec.ts";
import type { OnProgress, Packed, Request } from "../../runtime/bridge.ts";
import type { SessionEvents, Session as WorkerSession } from "../../runtime/session.ts";
import { type Kernel, kernels, uniqueId } from "../kernel.ts";

/** The kernel's answer if it no longer has an array that it once named. */
const LACKING = '"lacking"';

export class Session implements Pick<WorkerSession, keyof WorkerSession> {
  readonly ready = Promise.resolve();
  private readonly client = uniqueId();
  private readonly kernel: Kernel;
  private abandon?: (cause: Error) => void;
  private hasEnded = false;

  /** A backend's `script` is the id of its kernel. */
  constructor(
    script: string,
    _cache: RequestCache,
    _memoryLimit: number | undefined,
    private readonly events: SessionEvents,
  ) {
    this.kernel = kernels.get(script) as Kernel;
  }

  call(request: Request, reportsProgress: boolean): Promise<Packed> {
    const onProgress: OnProgress = (fraction, partial) => {
      if (!this.hasEnded) this.events.onSignal({ signal: "working", fraction, partial });
    };
    return new Promise((resolve, reject) => {
      this.abandon = reject;
      this.send(request, reportsProgress ? onProgress : undefined).then(resolve, (cause) => {
        if (!this.hasEnded) this.events.onDeath(cause);
        reject(cause);
      });
    });
  }

  /** The kernel finishes what it has begun, but nobody waits for that. */
  end(cause: Error): void {
    this.hasEnded = true;
    this.abandon?.(cause);
    this.kernel.ask({ kind: "leave", client: this.client }).catch(() => {});
  }

  private async send(request: Request, onProgress?: OnProgress): Promise<Packed> {
    const { kernel, client } = this;
    const held = [...request.hold];
    const unnamed = held.filter(([, array]) => !kernel.names.has(array));
    const question = {
      ...{ kind: "call", client, view: request.view, state: request.state },
      named: held.flatMap(([key, array]) => {
        const name = kernel.names.get(array);
        return name ? [[key, name]] : [];
      }),
      hold: unnamed.map(([key, array]) => [key, dtypeOf(array), array.length]),
      // JSON has no NaN.
      patch: request.patch.map(([key, base, index, value]) => [key, base, index, String(value)]),
      release: request.release,
      progress: !!onProgress,
    };
    const arrays = unnamed.map(([, array]) => array);
    const packed = await kernel.ask(question, arrays, onProgress);
    if (packed[0] !== LACKING) return packed;
    for (const [, array] of held) kernel.names.delete(array);
    return this.send(request, onProgress);
  }
}
