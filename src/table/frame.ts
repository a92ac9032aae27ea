// Rows of a table as a plain object of columns.
import { isMissing } from "../input/frame/cells.js";
import type { ColumnType } from "../input/frame/column.js";
import { COLUMN_ORDER } from "../input/frame/frame.js";
import type { Block, Cell } from "./format.js";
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
  const column = view.column(name, type);
  const asGiven = (cell: Cell): Cell => (isMissing(cell) ? null : typeof cell === "string" ? cell.trim() : cell);
  if (column.type === "category") return Array.from(view.cells(name)).map(asGiven);

  const { values, stray, holdsDates } = column;
  const hasCodes = (block: Block): boolean => Array.prototype.some.call(block.cells(view.table.indexOf(name)), isCode);
  if (!stray && !holdsDates && !view.blocks.some(hasCodes)) return values;
  const cells = view.cells(name);
  const parsed = (value: number, i: number): Cell => {
    if (Number.isNaN(value) || isCode(cells[i])) return asGiven(cells[i]);
    return holdsDates ? new Date(value) : value;
  };
  return Array.from(values, parsed);
}

/** Digits that a double would not give back: with a 0 in front, or beyond 2⁵³, which has 16. */
function isCode(cell: Cell): boolean {
  if (typeof cell === "bigint") return !Number.isSafeInteger(Number(cell));
  if (typeof cell !== "string" || !/^(0\d+|-?\d{16,})$/.test(cell)) return false;
  return cell.startsWith("0") || !Number.isSafeInteger(Number(cell));
}
