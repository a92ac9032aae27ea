// A column of cells as numbers or as a category, whichever it is.
import { isA } from "../built-in.js";
import { dateIn, isDate, isMissing, isMissingNumber, levelOf, numberIn } from "./cells.js";

export interface NumberColumn {
  name: string;
  type: "number";
  /** NaN marks a gap. It may be the user's own array: never write to it. */
  values: Float64Array;
  /** The numbers are milliseconds since 1970. */
  holdsDates?: boolean;
  /** The first cell that is neither a number nor a gap. It is an error only if the column is used. */
  stray?: { row: number; cell: unknown };
}

export interface CategoryColumn {
  name: string;
  type: "category";
  /** Each row's index in `levels`, or −1 for a gap. */
  codes: Int32Array;
  levels: string[];
  /** Some cells are lists or objects, which name no level. */
  isNested?: boolean;
}

export type Column = NumberColumn | CategoryColumn;
export type ColumnType = Column["type"];

/** Unless its `type` is given, a column holds numbers if most of the cells that are not gaps are numbers or dates. */
export function readColumn(
  name: string,
  cells: ArrayLike<unknown>,
  type?: ColumnType,
  parse: (text: string) => number = numberIn,
): Column {
  if (type === "category") return readCategory(name, cells);
  if (isA("Float64Array", cells)) return { name, type: "number", values: cells };
  const values = new Float64Array(cells.length);
  const column: NumberColumn = { name, type: "number", values };
  let numbers = 0;
  let dates = 0;
  const strays: unknown[] = [];
  for (let i = 0; i < cells.length; i++) {
    const cell = cells[i];
    let value =
      typeof cell === "number" || typeof cell === "bigint"
        ? Number(cell)
        : typeof cell === "string"
          ? parse(cell)
          : NaN;
    if (!Number.isNaN(value)) numbers++;
    else if (!Number.isNaN((value = timeOf(cell)))) dates++;
    else if (!isMissingNumber(cell)) {
      column.stray ??= { row: i, cell };
      if (2 * strays.push(cell) >= cells.length && !type) break;
    }
    values[i] = value;
  }
  if (!type && column.stray && (strays.length >= numbers + dates || areBins(strays, values)))
    return readCategory(name, cells);
  return dates > numbers ? { ...column, holdsDates: true } : column;
}

/** As in "0%", "1 - 10%", "11 - 23%": the words come again, unlike typos, and there are more kinds of them than of numbers. */
function areBins(words: unknown[], values: Float64Array): boolean {
  const kinds = new Set(words).size;
  return 2 * kinds <= words.length && kinds >= new Set(values).size;
}

function timeOf(cell: unknown): number {
  return typeof cell === "string" ? dateIn(cell) : isDate(cell) ? cell.getTime() : NaN;
}

function readCategory(name: string, cells: ArrayLike<unknown>): CategoryColumn {
  const column: CategoryColumn = { name, type: "category", codes: new Int32Array(cells.length), levels: [] };
  // Cells repeat, so each spelling is examined once. A level is itself one of its spellings.
  const known = new Map<unknown, number>();
  function codeOf(cell: unknown): number {
    if (isMissing(cell)) return -1;
    if (typeof cell === "object" && !isDate(cell)) column.isNested = true;
    const level = column.isNested ? "a list or an object" : levelOf(cell);
    return level === cell ? column.levels.push(level) - 1 : lookUp(level);
  }
  function lookUp(cell: unknown): number {
    let code = known.get(cell);
    if (code === undefined) known.set(cell, (code = codeOf(cell)));
    return code;
  }
  for (let i = 0; i < cells.length; i++) column.codes[i] = lookUp(cells[i]);
  return column;
}

export function countGaps(column: Column): number {
  let gaps = 0;
  if (column.type === "number")
    for (let i = 0, { values } = column; i < values.length; i++) gaps += +Number.isNaN(values[i]);
  else for (let i = 0, { codes } = column; i < codes.length; i++) gaps += +(codes[i] < 0);
  return gaps;
}
