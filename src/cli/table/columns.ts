// Which columns of a table to use.
import Papa from "papaparse";
import { counted, InputError, listed, show } from "../../input/errors.js";
import { checkColumnCount } from "../../input/points.js";
import type { Columns } from "../../model/format.js";
import { note, UsageError } from "../failure.js";
import type { InputFlags } from "../flags.js";
import { type Cell, countsRows, isBlank, isMissing, isNumber, nameKey, numberIn, textOf } from "./cells.js";
import type { Input } from "./open.js";

/** Fewer rows than this may count up by chance. */
const FEWEST_COUNTED_ROWS = 10;
/** 1954 as a spreadsheet counts days. Dates such as 20240311, and Unix times, are larger still. */
const EARLIEST_SERIAL_DATE = 20_000;
const DATE = /^\d{1,4}[-/.]\d\d?[-/.]\d{1,4}\b/;
/** "$5" and "12 kg" are measurements that need cleaning, so a column of them is refused and not left out. */
const AMOUNT = /^\P{L}*\p{Nd}/u;

/** A column as a message names it. */
export function columnLabel({ names }: Input, column: number): string {
  return `column ${names[column] === "" ? column + 1 : show(names[column])}`;
}

/** By its exact name, or else in any letter case and spelling of spaces, or else by its number from 1. */
export function findColumn(input: Input, name: string, remedy = "Check the spelling."): number {
  const where = (test: (other: string, j: number) => boolean): number[] =>
    input.names.flatMap((other, j) => (test(other, j) ? [j] : []));
  const key = nameKey(name);
  let found = where((other) => other === name);
  if (found.length === 0) found = where((_, j) => input.keys[j] === key);
  if (found.length === 0) found = where((other, j) => other === "" && String(j + 1) === name);
  if (found.length === 1) return found[0];
  throw new InputError(
    input.name,
    found.length === 0
      ? `there is no column ${show(name)}, only ${listed(input.names)}. ${remedy}`
      : `columns ${found.map((j) => j + 1).join(" and ")} are each called ${show(name)}. Rename all but one.`,
  );
}

/** `list` is a row of CSV, so a name with a comma in it goes in quotes. */
function findColumns(input: Input, list: string, flag: string): number[] {
  const names = Papa.parse<string[]>(list, { delimiter: "," }).data[0]?.map(textOf) ?? [];
  if (names.length === 0 || names.includes("")) throw new UsageError(`${flag} has an empty name. Give names like a,b.`);
  const columns = names.map((name) => findColumn(input, name));
  const repeated = columns.findIndex((column, i) => columns.indexOf(column) < i);
  if (repeated >= 0) throw new UsageError(`${flag} has ${show(names[repeated])} twice. Give each name once.`);
  return columns;
}

/** The columns to fit on. Unless they were listed, it says which they are. */
export function chooseFeatures(input: Input, flags: InputFlags, label?: number): number[] {
  if (flags.columns !== undefined) {
    const columns = findColumns(input, flags.columns, "--columns");
    if (columns.some((column) => column === label))
      throw new UsageError(`${columnLabel(input, label!)} holds the labels. Take it out of --columns.`);
    return columns;
  }
  const ignored = flags.ignore === undefined ? [] : findColumns(input, flags.ignore, "--ignore");
  const features: number[] = [];
  const leftOut: string[] = [];
  for (const column of input.names.keys()) {
    if (column === label || ignored.includes(column)) continue;
    const reason = reasonToLeaveOut(input, column);
    if (reason) leftOut.push(`${columnLabel(input, column)} (${reason})`);
    else features.push(column);
  }
  if (features.length === 0) {
    const remedy = "Check the file, or give --separator or --columns.";
    throw new InputError(input.name, `no column of numbers is left to use among ${listed(input.names)}. ${remedy}`);
  }
  checkColumnCount(features.length, input.name);
  // Refuses a name that two columns have, by which a model could not find its own.
  for (const column of features) findColumn(input, input.names[column]);
  const used = listed(features.map((column) => input.names[column]));
  note(`${input.name}: using ${used}${leftOut.length > 0 ? `; not ${leftOut.join(", ")}` : ""}.`);
  return features;
}

/** Refuses a column that may or may not be a measurement. */
function reasonToLeaveOut(input: Input, column: number): string | undefined {
  const name = input.names[column];
  const cells = input.sample.filter((row) => row.length === input.names.length).map((row) => row[column]);
  const present = cells.filter((cell) => !isMissing(cell)).map(textOf);
  if (name === "" && cells.every(isBlank)) return "empty";
  if (present.length > 0 && present.every((text) => DATE.test(text))) return "dates";
  if (!present.some(isNumber) && !present.every((text) => AMOUNT.test(text))) return "text";
  if ((name === "" && column === 0) || /^(unnamed: \d+|row ?names?)$/.test(nameKey(name))) return "an index";
  if (/^id$|[\s_.]id$/i.test(name) || /\p{Ll}I[Dd]$/u.test(name)) return "an id";

  const ignore = `--ignore ${name === "" ? column + 1 : show(name)}`;
  if (name === "")
    throw new InputError(input.name, `${columnLabel(input, column)} has no name. Give it one, or pass ${ignore}.`);
  const doubt = doubtAbout(input.keys[column], cells);
  if (!doubt) return undefined;
  const remedy = `Pass ${ignore}, or list it in --columns if it is a measurement.`;
  throw new InputError(input.name, `${columnLabel(input, column)} ${doubt}. ${remedy}`);
}

function doubtAbout(key: string, cells: readonly Cell[]): string | undefined {
  if (cells.length >= FEWEST_COUNTED_ROWS && countsRows(cells)) return "counts the rows, as an id does";
  const areDates = cells.length > 0 && cells.every((cell) => numberIn(cell, ".") >= EARLIEST_SERIAL_DATE);
  return areDates && /^day$|\b(date|timestamp)\b/.test(key) ? "seems to hold dates written as numbers" : undefined;
}

/** The columns that stand for those of a model, in the model's order. */
export function matchFeatures(input: Input, model: Columns, flags: InputFlags = {}): number[] {
  const { names } = model;
  if (names && flags.columns === undefined) {
    if (flags.ignore !== undefined) throw new UsageError("the model names its own columns. Remove --ignore.");
    const remedy = `The model needs ${listed(names)}: rename the columns, or list their stand-ins in --columns.`;
    return distinct(
      input,
      names.map((name) => findColumn(input, name, remedy)),
    );
  }
  const columns = chooseFeatures(input, flags);
  if (columns.length !== model.columns) {
    const needed = `${counted(model.columns, "column")}${names ? ` (${listed(names)})` : ""}`;
    throw new InputError(input.name, `the model needs ${needed}, not ${columns.length}. List them in --columns.`);
  }
  const keys = names?.map(nameKey) ?? [];
  if (columns.some((column, j) => input.keys[column] !== keys[j] && keys.includes(input.keys[column])))
    throw new UsageError(`--columns must follow the model's order: ${listed(names!)}.`);
  return columns;
}

function distinct(input: Input, columns: number[]): number[] {
  const repeated = columns.find((column, j) => columns.indexOf(column) < j);
  if (repeated === undefined) return columns;
  const remedy = "Spell the names exactly as the model does.";
  throw new InputError(input.name, `${columnLabel(input, repeated)} fits two of the model's columns. ${remedy}`);
}
