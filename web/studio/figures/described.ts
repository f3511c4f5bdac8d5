/** How a widget shows a model whose matrix stays in Python: the table it gets, and its backend. */
import type { PointsReply } from "../../data/replies/studio/points.ts";
import type { Sample } from "../../data/sample.ts";
import type { Column, NumberColumn, Table } from "../../data/table.ts";
import { type Backend, rewriting } from "../../runtime/backend.ts";
import type { Design } from "../state/description.ts";

const NOT_DRAWN = new Float64Array();

/** Of the design's `features` and its response, only the columns that are `drawn` have values. */
export function describedTable(
  backend: Backend,
  { model, names, response, gaps }: Design,
  features: number[],
  drawn: Column[],
): Table {
  const column = (name: string): Column =>
    drawn.find((each) => each.name === name) ?? { name, kind: "number", values: NOT_DRAWN };
  const spellOut = async (): Promise<NumberColumn[]> => {
    if (backend.failure) throw backend.failure;
    const caller = {};
    const state = { model, columns: [...features, names.length] };
    try {
      return (await backend.call<PointsReply>(caller, { view: "studio.points", state })).columns;
    } finally {
      backend.release(caller);
    }
  };
  return {
    columns: [...features.map((j) => names[j]), response].map(column),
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
