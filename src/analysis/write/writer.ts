// What the writers of delimited text and of JSON share.
import { InputError, show } from "../../input/errors.js";
import type { Label } from "../../input/labels.js";
import type { Block } from "../../table/format.js";
import type { Table } from "../../table/table.js";

/** null or NaN where a row has no result. */
export type Result = Label | null;

export interface Results {
  block: Block;
  /** What goes in one of the new columns, for one row of the block. */
  value(row: number, column: number): Result;
}

export interface Writer {
  header: string;
  rows(results: Results): Uint8Array;
  footer?: string;
  finish?(): void;
}

export function nameTaken(table: Table, where: string, name: string): InputError {
  const remedy = "Rename it, or give the results other names with --prefix, such as --prefix new_.";
  return new InputError(table.subject, `${where} already a column ${show(name)}. ${remedy}`);
}
