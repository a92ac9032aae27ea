import type { Cell } from "./cells.js";

/** Some rows of a table. None is blank. */
export interface Block {
  rows: Cell[][];
  /** The line of the file on which each row starts, from 1. */
  lines: number[];
  /** In JSON Lines, each row as it was written. */
  sources?: string[];
}

/** How a delimited file was written, and so how its result is. */
export interface Dialect {
  separator: string;
  newline: string;
  byteOrderMark: string;
}

/** What the start of a file shows of the table in it. */
export interface Format {
  /** The columns' names, cleaned of spaces; "" where there is none. */
  names: string[];
  /** The first rows. */
  sample: Cell[][];
  /** Absent for JSON Lines. */
  dialect?: Dialect;
  /** The header's cells as they were written. Absent if the file has no such line. */
  header?: string[];
  /** Makes a reader for one pass over the file's text. */
  reader(): Reader;
}

/** Reads the whole rows in `text`, and says how much of it they took. With `last`, there is no more text to come. */
export type Reader = (text: string, last: boolean) => { block: Block; used: number };
