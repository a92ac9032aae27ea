// What the reader of each format gives.
import type { DecimalMark } from "../input/frame/cells.js";

/** Text from a delimited file, or a value from JSON, Parquet or a workbook. */
export type Cell = unknown;

/** Some rows of a table, each with a cell for every column. */
export interface Block {
  /** The line of the file on which each row starts, from 1; in Parquet and workbooks, the row's number. */
  lines: number[];
  cells(column: number): ArrayLike<Cell>;
  /** A shortcut to a column's numbers, with NaN for a gap. It gives nothing if a cell is neither, or needs more care. */
  numbers?(column: number, mark: DecimalMark): Float64Array | undefined;
  /** Each row as it was written, or "" where it cannot be written back so. */
  sources?: string[];
  /** Given if the block holds its cells as one piece of text, of this length. */
  characters?: number;
}

/** How a delimited file was written, and so how its result is. */
export interface Dialect {
  separator: string;
  newline: string;
  byteOrderMark: string;
}

/** An open table, of which only the start has been read. */
export interface Format {
  kind: "delimited" | "JSON Lines" | "JSON array" | "Parquet" | "workbook";
  /** The columns' names as they were written, unless the file has none. */
  header?: string[];
  /** Distinct, and cleaned of spaces. A JSON key that first appears in a later block is added then. */
  names: string[];
  dialect?: Dialect;
  /** The first rows. */
  sample: Block;
  /** All the rows, once. */
  blocks(): AsyncIterable<Block> | Iterable<Block>;
  /** How many rows there are, if the file says. */
  rows?: number;
}

/** Rows as a parser finds them: the header may be among them, and their lengths may differ. None is blank. */
export interface Rows {
  rows: Cell[][];
  lines: number[];
  sources?: string[];
}

/** Parses the whole rows in `text`, and says how much of it they took. With `last`, there is no more text to come. */
export type Parser<Parsed extends { lines: number[] } = Rows> = (
  text: string,
  last: boolean,
) => Parsed & { used: number };

/** Enough rows that the cost of a block is in its rows, and few enough that they stay in the processor's cache. */
export const BLOCK_ROWS = 4096;

/** A cell as a delimited file would hold it. */
export function textOf(cell: Cell): string {
  if (typeof cell === "string") return cell;
  if (cell === undefined || cell === null || Number.isNaN(cell)) return "";
  return typeof cell === "object" ? jsonOf(cell) : (cell as number | bigint | boolean).toString();
}

/** `JSON.stringify`, which also takes the big integers that Parquet has. */
export function jsonOf(cell: Cell): string {
  if (typeof cell === "bigint") return String(cell);
  if (typeof cell !== "object" || cell === null) return JSON.stringify(cell ?? null);
  if (Array.isArray(cell) || ArrayBuffer.isView(cell)) return `[${Array.from(cell as Cell[], jsonOf).join()}]`;
  if (cell instanceof Date) return JSON.stringify(cell);
  const members = Object.entries(cell).map(([key, value]) => `${JSON.stringify(key)}:${jsonOf(value)}`);
  return `{${members.join()}}`;
}

export const isBlank = (cell: Cell): boolean => textOf(cell).trim() === "";

/** Some of a block's rows, by their indices. */
export function takeRows(block: Block, kept: readonly number[]): Block {
  const take = <Item>(items: ArrayLike<Item>): Item[] => kept.map((i) => items[i]);
  const { lines, sources } = block;
  return { lines: take(lines), cells: (column) => take(block.cells(column)), sources: sources && take(sources) };
}

export function sliceRows({ rows, lines, sources }: Rows, start: number, end?: number): Rows {
  return { rows: rows.slice(start, end), lines: lines.slice(start, end), sources: sources?.slice(start, end) };
}
