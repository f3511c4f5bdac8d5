/** A cell's Embed panel. Its snippet must run on any page, so it takes along all that the cell needs. */
import type { TemplateResult } from "lit";
import type { Sample } from "../../data/sample.ts";
import { levelText } from "../../data/table.ts";
import { plural } from "../../plot/format.ts";
import { SnippetForm } from "../embedding/form.ts";
import { completeRows } from "../state/columns.ts";
import type { Cell } from "./cell.ts";
import type { CellHost } from "./host.ts";

const MOST_LENGTH = 200_000;
/** In pixels: a line of code, wide and narrow, and the buttons with room for some output. */
const [WIDE_LINE, NARROW_LINE, AROUND] = [21, 25, 260];

const rowsOf = (sample: Sample): number[] =>
  Array.from(completeRows(sample).y).flatMap((value, row) => (Number.isNaN(value) ? [] : row));

/** Python that defines what a figure lends. JSON's lists of numbers and strings are Python's too. */
function assignments(sample: Sample): string {
  const { names, columns, y, weights, group } = sample;
  const rows = rowsOf(sample);
  const array = (at: (row: number) => unknown, type: string): string =>
    `np.array(${JSON.stringify(rows.map(at))}, ${type})`;
  const numbers = (values: Float64Array): string => array((row) => values[row], "float");
  return [
    "import numpy as np\n",
    `names = ${JSON.stringify(names)}`,
    ...(columns.length === 1
      ? [`x = ${numbers(columns[0])}`, "X = np.column_stack([x])"]
      : ["X = np.column_stack([", ...columns.map((column) => `    ${numbers(column)},`), "])"]),
    `y = ${numbers(y)}`,
    `weights = ${weights ? numbers(weights.values) : "None"}`,
    `groups = ${group ? array((row) => levelText(group, group.values[row]), "str") : "None"}`,
  ].join("\n");
}

export class CellEmbedPanel {
  private readonly form: SnippetForm;
  private gathering = false;
  private trouble?: string;

  constructor(
    private readonly host: CellHost,
    private readonly cell: Cell,
  ) {
    this.form = new SnippetForm(host);
  }

  render(): TemplateResult {
    const cells = this.cell.lineage.filter((cell) => !!cell);
    const lacksData = cells.some(({ figureId, link }) => figureId && !link.data);
    if (lacksData || cells.length < this.cell.lineage.length) {
      this.gather();
      return this.form.render(undefined, this.trouble ?? "The snippet waits for the data.");
    }
    const lent = cells.map((cell, i) =>
      cell.takesData(cells.slice(0, i)) ? cell.link.data?.sample : undefined,
    );
    const samples = lent.filter((sample) => !!sample);
    const cellCount = samples.reduce((sum, { y, names }) => sum + y.length * (names.length + 1), 0);
    const partsOf = ({ draft }: Cell, i: number): string[] =>
      lent[i] ? [assignments(lent[i]), draft.code] : [draft.code];
    const code = cellCount <= MOST_LENGTH ? cells.flatMap(partsOf).join("\n\n") : undefined;
    if (code === undefined || code.length > MOST_LENGTH) {
      return this.form.render(undefined, "This is too much code and data for a snippet.");
    }
    return this.form.render(this.captured(code), contents(cells.length - 1, samples));
  }

  private captured(code: string) {
    const { hide, timeLimit } = this.host.store.value;
    const lines = code.split("\n").length;
    const attributes = Object.entries({ hide, "time-limit": timeLimit }).flatMap(
      ([name, value]): [string, string][] => (value ? [[name, String(value)]] : []),
    );
    const heights: [number, number] = [AROUND + lines * WIDE_LINE, AROUND + lines * NARROW_LINE];
    return { tag: this.host.element.localName, attributes, code, sentence: "", heights };
  }

  private async gather(): Promise<void> {
    if (this.gathering) return;
    this.gathering = true;
    const before = this.trouble;
    this.trouble = await this.cell.gather().then(
      () => undefined,
      (error: Error) => error.message,
    );
    this.gathering = false;
    if (!this.trouble || this.trouble !== before) this.host.requestUpdate();
  }
}

function contents(above: number, samples: Sample[]): string {
  const rows = samples.reduce((sum, sample) => sum + rowsOf(sample).length, 0);
  return [
    `The snippet contains this code${above ? `, after that of the ${plural(above, "cell")} that it builds on` : ""}.`,
    samples.length
      ? `It has no figure, and so contains the data: ${plural(rows, "row")} of the columns in use. Anyone who can see the cell can read them.`
      : "",
  ].join(" ");
}
