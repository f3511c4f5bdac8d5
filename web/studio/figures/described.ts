/** How a widget shows a model whose matrix stays in Python: the table it gets, and its backend. */
import type { PointsReply } from "../../data/replies/studio/points.ts";
import type { Sample } from "../../data/sample.ts";
import type { Column, NumberColumn, Table } from "../../data/table.ts";
import { type Backend, rewriting } from "../../runtime/backend.ts";
import type { Design } from "../state/description.ts";

const NOT_DRAWN = new Float64Array();

/** Its columns have names, and no values until a snippet needs them. */
export function describedTable(backend: Backend, { model, names, response, gaps }: Design): Table {
  const column = (name: string): Column => ({ name, kind: "number", values: NOT_DRAWN });
  const spellOut = async (): Promise<NumberColumn[]> => {
    if (backend.failure) throw backend.failure;
    const caller = {};
    const state = { model };
    try {
      return (await backend.call<PointsReply>(caller, { view: "studio.points", state })).columns;
    } finally {
      backend.release(caller);
    }
  };
  return {
    columns: [...names, response].map(column),
    gaps,
    described: { model, rows: model.lines.length, spellOut },
  };
}

/** Sends the model's description, and the names of the features on show, in place of a sample. */
export const describing = (backend: Backend): Backend =>
  rewriting(backend, (job) => {
    const { sample, ...options } = job.state as { sample?: Sample };
    if (!sample?.model) return job;
    const state = { model: sample.model, figure: job.view, features: sample.names, ...options };
    return { ...job, view: "studio.figure", state };
  });
