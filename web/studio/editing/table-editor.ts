/** The table as the grid may change it, with what to tell the user of each change. */
import { html, nothing } from "lit";
import { type Column, levelText } from "../../data/table.ts";
import { plural, whole } from "../../plot/format.ts";
import { button, menu } from "../../widgets/controls/controls.ts";
import type { Cell, CellEditor, News, Offer } from "../controls/cell-box.ts";
import { type Edit, type FileTable, lineageOf, type Work } from "../state/work.ts";
import { EditRefused, HOLDS, type Kind, typedText } from "./columns.ts";
import { edited } from "./edited-work.ts";
import { newLines } from "./edits.ts";
import {
  blockIn,
  entering,
  hasDecimalComma,
  mayBeSeveralColumns,
  NAMES,
  unusedName,
  withDecimalPoint,
} from "./entry.ts";

interface Props {
  work: Work;
  replaceTable(work: Work): void;
  openText(text: string): void;
}

const MOST_CATEGORIES = 60;

const typedWithCommas = new WeakSet<object>();

/** Someone who has typed 0,25 into a table means the comma of 1,003 in the same way. */
function inTheUsersNotation(table: FileTable, typed: string): string {
  const lineage = lineageOf(table);
  if (!hasDecimalComma(typed))
    return typedWithCommas.has(lineage) ? withDecimalPoint(typed) : typed;
  typedWithCommas.add(lineage);
  return typed;
}

/** A slip of the finger in a column of categories makes a new one, so that is always said. */
function remarkOn(before: Column, after: Column, row: number): string {
  if (after.kind !== before.kind) return `${after.name} now holds ${HOLDS[after.kind]}.`;
  if (after.kind !== "text" || after.values[row] < 0 || after.ends.length > MOST_CATEGORIES)
    return "";
  const level = after.values[row];
  const isNew = after.values.indexOf(level) === after.values.lastIndexOf(level);
  return isNew ? `“${levelText(after, level)}” is a new category of ${after.name}.` : "";
}

export class TableEditor implements CellEditor {
  /** `order` is the places of the columns, as the grid shows them. */
  constructor(
    private readonly props: Props,
    private readonly order: number[],
    private readonly listsAllRows: boolean,
  ) {}

  textAt({ row, column }: Cell): string {
    const { columns, lines } = this.props.work.table;
    if (row === NAMES) return columns[column].name;
    return row < lines.length ? typedText(columns[column], row) : "";
  }

  /** `asCategory` first makes the column one of categories. */
  type(cell: Cell, typed: string, asCategory = false): News {
    const { work } = this.props;
    const before = work.table.columns[cell.column];
    const isNumber = cell.row !== NAMES && before.kind === "number" && !asCategory;
    const text = isNumber ? inTheUsersNotation(work.table, typed) : typed;
    if (text === this.textAt(cell)) return { message: "" };
    const retype: Edit[] = [{ do: "retype", column: before.name, kind: "text" }];
    const edits = (): Edit[] => [...(asCategory ? retype : []), ...this.entering(cell, [[text]])];
    const remark = ({ table }: Work): string => {
      if (text !== typed) return `“${typed}” is taken as ${text}, like your other commas.`;
      return cell.row === NAMES ? "" : remarkOn(before, table.columns[cell.column], cell.row);
    };
    return this.make(edits, remark, ({ column }) =>
      column ? [[`Let ${column} hold categories`, () => this.type(cell, typed, true)]] : [],
    );
  }

  paste(cell: Cell, text: string, isOneColumn = false): News {
    const { work, openText } = this.props;
    const asFile = (): News => {
      openText(text);
      return { message: "" };
    };
    const offers: Offer[] = [["Open the cells as a new table", asFile]];
    let block: string[][] = [];
    const edits = (): Edit[] => {
      block = blockIn(text);
      if (block.length > 1 && !this.listsAllRows) throw new EditRefused("List all rows first.");
      if (!isOneColumn && this.startsNewRows(cell) && mayBeSeveralColumns(block)) {
        offers.push(["Paste them as one column", () => this.paste(cell, text, true)]);
        throw new EditRefused(`“${block[0][0].slice(0, 40)}” could be one cell or several.`);
      }
      return this.entering(cell, block);
    };
    const remark = ({ table }: Work): string => {
      const added = table.lines.length - work.table.lines.length;
      const retyped = table.columns
        .filter(({ kind }, at) => kind !== (work.table.columns[at]?.kind ?? "number"))
        .map(({ name, kind }) => `${name} holds ${HOLDS[kind]}.`);
      const size = `Pasted ${plural(block.length, "line")}${added ? `, adding ${plural(added, "row")}` : ""}.`;
      return [size, ...retyped].join(" ");
    };
    const news = this.make(edits, remark, () => offers);
    return news.isRefusal ? { ...news, message: `Nothing was pasted. ${news.message}` } : news;
  }

  tools(cell: Partial<Cell>, tell: (news: News) => void): unknown {
    const { table } = this.props.work;
    const line = table.lines[cell.row ?? NAMES];
    const { name, kind } = table.columns[cell.column ?? -1] ?? {};
    const act = (edit: Edit, remark: string, goTo?: Cell): void => {
      const news = this.make(
        () => [edit],
        () => remark,
      );
      tell(news.isRefusal ? news : { ...news, goTo });
    };
    const addColumn = (): void => {
      const column = unusedName(table.columns.map((each) => each.name));
      act({ do: "add column", column }, "", { row: NAMES, column: table.columns.length });
    };
    const rowName = `row ${whole((cell.row ?? 0) + 1)}`;
    const insertRow = (): void => {
      const first = { row: cell.row ?? 0, column: this.order[0] };
      const edit: Edit = { do: "add rows", lines: newLines(table, 1), above: line };
      act(edit, "", this.listsAllRows ? first : undefined);
    };
    const removeRow = (): void => act({ do: "remove row", line }, `Removed ${rowName}.`);
    const removeColumn = (): void => act({ do: "remove column", column: name }, `Removed ${name}.`);
    const retype = (kind: Kind): void => act({ do: "retype", column: name, kind }, "");
    const kinds = Object.entries(HOLDS).map(([kind, what]): [Kind, string] => [
      kind as Kind,
      `holds ${what}`,
    ]);
    return html`${button("Insert a row", insertRow, !!line)} ${button("Remove the row", removeRow, !!line)}
      ${button("Add a column", addColumn)} ${button("Remove the column", removeColumn, !!name)}
      ${name ? html`<label><span>${name}</span>${menu(`What ${name} holds`, kinds, kind, retype)}</label>` : nothing}`;
  }

  /** There, a block that has one column would leave the rest of its rows empty. */
  private startsNewRows({ row }: Cell): boolean {
    return Math.max(row, 0) >= this.props.work.table.lines.length;
  }

  private entering({ row, column }: Cell, block: string[][]): Edit[] {
    const { table } = this.props.work;
    const columns = this.order.slice(this.order.indexOf(column)).map((at) => table.columns[at]);
    return entering(table, { row, columns }, block);
  }

  private make(
    edits: () => Edit[],
    remark: (after: Work) => string,
    offers?: (refusal: EditRefused) => Offer[],
  ): News {
    try {
      const wanted = edits();
      if (!wanted.length) return { message: "" };
      const after = edited(this.props.work, wanted);
      this.props.replaceTable(after);
      return { message: remark(after) };
    } catch (error) {
      if (!(error instanceof EditRefused)) throw error;
      return { message: error.message, isRefusal: true, offers: offers?.(error) };
    }
  }
}
