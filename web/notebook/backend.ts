/** The worker's queue, in front of a kernel, with the replies that the kernel has sent ahead. */
import { encode, fromMessage } from "../data/codec.ts";
import type { Job } from "../runtime/backend.ts";
import { WorkerBackend } from "../runtime/worker-backend.ts";
import { type Kernel, opened, type Parcel } from "./kernel.ts";

/** A reply to a view's state. They are sent with a figure, so a busy kernel delays no picture. */
export interface SentAhead extends Parcel {
  view: string;
  state: string;
  buffers: ArrayBufferView[];
}

/** The kernel had other keys for the arrays. */
const withoutKeys = (json: string): string => json.replace(/\{"\$array":\d+\}/g, "{}");

export class KernelBackend extends WorkerBackend {
  /** `sentAhead` gives the replies for the figure as it now stands, if there are any. */
  constructor(
    kernel: Kernel,
    private readonly sentAhead: () => SentAhead[] = () => [],
  ) {
    super({ script: kernel.id });
  }

  override async call<Reply>(caller: object, job: Job): Promise<Reply> {
    const known = this.sentAhead().find(
      ({ view, state }) =>
        view === job.view && withoutKeys(state) === encode(job.state, () => ({})),
    );
    if (!known) return super.call(caller, job);
    const [json, ...arrays] = opened(known, known.buffers);
    this.abandon(caller);
    return fromMessage<{ value: Reply }>(json, arrays).value;
  }
}
