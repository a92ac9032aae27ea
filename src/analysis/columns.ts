// From the names in flags to a table's columns.
import { show } from "../input/errors.js";
import { columnsCalled, findName, firstRepeated } from "../input/frame/names.js";
import { lineSplitter } from "../table/formats/split-line.js";
import type { Table } from "../table/table.js";
import { UsageError } from "./flags.js";

/** The column that a flag names: by its name, or else by its number from 1. */
export function findColumn(table: Table, name: string, remedy?: string): string {
  const isNumber = /^\d+$/.test(name) && columnsCalled(table, name).length === 0;
  return (isNumber ? table.names[Number(name) - 1] : undefined) ?? findName(table, name, remedy);
}

/** `list` is a row of CSV, so a name with a comma in it goes in quotes, unless it stands alone. */
export function findColumns(table: Table, list: string | undefined, flag: string): string[] | undefined {
  if (list === undefined) return undefined;
  const names = list.includes(",") && table.names.includes(list) ? [list] : lineSplitter(",")(list);
  if (names.some((name) => !name.trim())) throw new UsageError(`${flag} has an empty name. Give names like a,b.`);
  const columns = names.map((name) => findColumn(table, name.trim()));
  const repeated = firstRepeated(columns);
  if (repeated !== undefined) throw new UsageError(`${flag} has ${show(repeated)} twice. Give each name once.`);
  return columns;
}
