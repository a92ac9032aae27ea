// datadepth/table: reads CSV and its kin, JSON, Parquet and Excel workbooks, in Node and in browsers.
import { readOptions } from "../input/options.js";
import { bytesOf, type TableSource } from "./bytes.js";
import { frameOf, type TableFrame } from "./frame.js";
import { open } from "./open.js";
import { type TableOptions, tableOptions } from "./options.js";
import { readAll } from "./read-all.js";
import { Reading } from "./reading.js";
import type { Table } from "./table.js";
import { TableView } from "./view.js";

export { TableError } from "./reading.js";
export type { TableFrame, TableOptions, TableSource };

/** Rows of a table. */
export interface TableRows {
  /** The columns, ready for any function that takes a frame. */
  frame: TableFrame;
  /** The columns' names, in the file's order. */
  names: string[];
  /** The line of the file on which each row starts, from 1; in Parquet and workbooks, the row's number. */
  lines: readonly number[];
  /** A row's cells as the file has them, in the order of `names`. Rows count from 0. */
  cells(row: number): unknown[];
}

/** A whole table. */
export interface WholeTable extends TableRows {
  /** What the reader decided that the user should know, such as that there is no header. */
  notes: string[];
}

/** A table of any length, whose rows come a block at a time. It can be iterated once. */
export interface TableStream extends AsyncIterable<TableRows> {
  /** The columns' names, in the file's order. */
  names: readonly string[];
  /** What the reader decided that the user should know. More may be added until the last block has come. */
  notes: string[];
}

/** Reads a whole table into memory. */
export async function readTable(source: TableSource, options?: TableOptions): Promise<WholeTable> {
  const { table, notes } = await openSource(source, options, { isLive: false });
  const view = await readAll(table);
  table.reading.noteSkipped();
  return { ...rowsOf(view, frameOf(view)), notes };
}

/** Reads the start of a table, and then its rows as they are asked for, in memory that does not grow with the file. */
export async function streamTable(source: TableSource, options?: TableOptions): Promise<TableStream> {
  const { table, notes } = await openSource(source, options, { isLive: !("size" in Object(source)) });
  async function* blocks(): AsyncGenerator<TableRows, void> {
    // A category stays one in a block where all its levels happen to be numbers.
    const start = new TableView(table, [table.format.sample]);
    const types = table.names.map((name) => (start.column(name).type === "category" ? "category" : undefined));
    for await (const block of table.blocks()) {
      const view = new TableView(table, [block]);
      yield rowsOf(view, frameOf(view, types));
    }
    table.reading.noteSkipped();
  }
  const once = blocks();
  return { names: table.names, notes, [Symbol.asyncIterator]: () => once };
}

async function openSource(
  source: TableSource,
  given: TableOptions | undefined,
  { isLive }: { isLive: boolean },
): Promise<{ table: Table; notes: string[] }> {
  const options = readOptions(tableOptions, given);
  const name = options.name ?? (source as Partial<File> | undefined)?.name ?? "table";
  const notes: string[] = [];
  const reading = new Reading(name, options, {
    spell: (option, value) => (value === undefined ? option : `${option}: ${JSON.stringify(value)}`),
    note: (message) => notes.push(message),
    isLive,
  });
  return { table: await open(bytesOf(source, name), reading), notes };
}

function rowsOf(view: TableView, frame: TableFrame): TableRows {
  return { frame, names: [...view.names], lines: view.lines, cells: (row) => view.cellsOfRow(row) };
}
