// From the names in flags and models to a table's columns.
import { InputError, listed, show } from "../input/errors.js";
import { nameKey } from "../input/frame/cells.js";
import { lineSplitter } from "../table/formats/split-line.js";
import type { Table } from "../table/table.js";
import { UsageError } from "./flags.js";

/** Those with exactly this name, or else with it in another letter case or spelling of spaces, or in single quotes. */
export function columnsCalled({ names }: Table, name: string): string[] {
  if (names.includes(name)) return [name];
  const key = nameKey(name);
  return names.filter((other) => nameKey(other.replace(/^'(.*)'$/, "$1")) === key);
}

export function onlyColumn(table: Table, name: string, found: readonly string[], remedy: string): string {
  if (found.length === 1) return found[0];
  throw new InputError(
    table.name,
    found.length === 0
      ? `there is no column ${show(name)}, only ${listed(table.names)}. ${remedy}`
      : `${show(name)} could be any of ${listed(found)}. Spell it exactly as the file does.`,
  );
}

/** The column that a flag names: by its name, or else by its number from 1. */
export function findColumn(table: Table, name: string, remedy = "Check the spelling."): string {
  const found = columnsCalled(table, name);
  const numbered = /^\d+$/.test(name) ? table.names[Number(name) - 1] : undefined;
  return onlyColumn(table, name, found.length === 0 && numbered !== undefined ? [numbered] : found, remedy);
}

/** `list` is a row of CSV, so a name with a comma in it goes in quotes, unless it stands alone. */
export function findColumns(table: Table, list: string | undefined, flag: string): string[] | undefined {
  if (list === undefined) return undefined;
  const names = list.includes(",") && table.names.includes(list) ? [list] : lineSplitter(",")(list);
  if (names.some((name) => !name.trim())) throw new UsageError(`${flag} has an empty name. Give names like a,b.`);
  const columns = names.map((name) => findColumn(table, name.trim()));
  const repeated = columns.find((column, i) => columns.indexOf(column) < i);
  if (repeated !== undefined) throw new UsageError(`${flag} has ${show(repeated)} twice. Give each name once.`);
  return columns;
}
