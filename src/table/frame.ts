// Rows of a table as a plain object of columns.
import { isMissing } from "../input/frame/cells.js";
import type { ColumnType } from "../input/frame/column.js";
import { COLUMN_ORDER } from "../input/frame/frame.js";
import type { Cell } from "./format.js";
import type { TableView } from "./view.js";

/**
 * A column for each name. Numbers are a `Float64Array` with NaN for a gap. Categories are strings and dates are `Date`s,
 * with null for a gap. A column that would lose something as numbers, such as a typo or the zeros of "007", is an array.
 */
export type TableFrame = Record<string, Float64Array | unknown[]>;

/** `types` fixes those of some columns, by their index. */
export function frameOf(view: TableView, types: readonly (ColumnType | undefined)[] = []): TableFrame {
  const frame = Object.create(null) as TableFrame;
  view.names.forEach((name, j) => (frame[name] = valuesOf(view, name, types[j])));
  return Object.defineProperty(frame, COLUMN_ORDER, { value: [...view.names] });
}

function valuesOf(view: TableView, name: string, type?: ColumnType): TableFrame[string] {
  const cells = view.cells(name);
  const column = view.table.readColumn(name, cells, type, (row) => view.place(row));
  const asGiven = (cell: Cell): Cell => (isMissing(cell) ? null : typeof cell === "string" ? cell.trim() : cell);
  if (column.type === "category") return Array.from(cells, asGiven);

  const { values, stray, holdsDates } = column;
  const parsed = (value: number, i: number): Cell => {
    if (Number.isNaN(value) || isCode(cells[i])) return asGiven(cells[i]);
    return holdsDates ? new Date(value) : value;
  };
  return stray || holdsDates || Array.prototype.some.call(cells, isCode) ? Array.from(values, parsed) : values;
}

/** Digits that a double would not give back. */
function isCode(cell: Cell): boolean {
  const isWhole = typeof cell === "bigint" || (typeof cell === "string" && /^-?\d+$/.test(cell));
  return isWhole && (/^0./.test(String(cell)) || !Number.isSafeInteger(Number(cell)));
}
