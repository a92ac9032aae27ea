// Which columns say nothing of a new row, and are left out unless the user names them.
import { nameKey } from "./names.js";
import { type CategoryColumn, type Column, countGaps, type NumberColumn } from "./column.js";

export const LEFT_OUT_REASONS = [
  "empty",
  "mostly empty",
  "an id",
  "dates",
  "free text",
  "a category",
  "the label under another name",
  "not part of the curves",
] as const;

/** Why a column is not among a model's features. */
export type LeftOutReason = (typeof LEFT_OUT_REASONS)[number];

/** In fewer rows, a measurement may count up, or a category may have a new level in most rows, by chance. */
const FEWEST_TELLING_ROWS = 10;
/** 1954, as a spreadsheet counts days. Dates such as 20240311, and Unix times, are larger still. */
const EARLIEST_SERIAL_DATE = 20_000;
/** Dates such as 1/2/2024 and Jun 12 1998. They are not read as numbers, as that takes a guess at the order or the language. */
const WRITTEN_DATE =
  /^(\d{1,4}([-/.])(\d\d?|\p{L}{3})\2\d{1,4}|(\p{L}{3,9}\.? \d\d?,?|\d\d?\.? \p{L}{3,9}\.?) (19|20)\d\d)\b/u;

/** `labels` are the rows' classes, if a classifier is to be fitted, with −1 for none. */
export function reasonToLeaveOut(column: Column, rows: number, labels?: Int32Array): LeftOutReason | undefined {
  const present = rows - countGaps(column);
  if (present === 0) return "empty";
  if (isNamedAsId(column.name)) return "an id";
  return column.type === "number" ? reasonForNumbers(column) : reasonForCategory(column, present, labels);
}

/** "id", "patient_id" and "PassengerId", and what R and pandas call the row names that they write. */
export function isNamedAsId(name: string): boolean {
  return (
    /^(|unnamed: \d+|row ?names?|index level \d+)$|(^|[ -])(uu)?id$|^id /.test(nameKey(name)) ||
    /\p{Ll}I[Dd]$/u.test(name)
  );
}

function reasonForNumbers({ name, values, holdsDates }: NumberColumn): LeftOutReason | undefined {
  const isNamedAsDate = /^day$|\b(date|timestamp)\b/.test(nameKey(name));
  if (holdsDates || (isNamedAsDate && !values.some((value) => value < EARLIEST_SERIAL_DATE))) return "dates";
  return countsRows(values) ? "an id" : undefined;
}

/** Whether the values are whole numbers that count up by one, in any order of the rows. */
export function countsRows(values: Float64Array): boolean {
  const { length, 0: first } = values;
  if (length < FEWEST_TELLING_ROWS || !Number.isInteger(first)) return false;
  // A fraction, or a value too far from the first, has no place here. So most columns fail within a few rows.
  const seen = new Uint8Array(2 * length);
  return (
    values.every((value) => seen[length + (value - first)]++ === 0) && seen.lastIndexOf(1) - seen.indexOf(1) < length
  );
}

function reasonForCategory(column: CategoryColumn, present: number, labels?: Int32Array): LeftOutReason | undefined {
  const { levels, isNested } = column;
  if (isNested) return "free text";
  if (levels.every((level) => WRITTEN_DATE.test(level))) return "dates";
  // Where most rows have a level of their own, a new row will too.
  if (2 * levels.length > present && levels.length >= Math.min(FEWEST_TELLING_ROWS, column.codes.length))
    return levels.some((level) => level.includes(" ")) ? "free text" : "an id";
  return labels && matchesOneToOne(column, labels) ? "the label under another name" : undefined;
}

function matchesOneToOne({ codes, levels }: CategoryColumn, labels: Int32Array): boolean {
  const classOf = new Int32Array(levels.length).fill(-1);
  for (let i = 0; i < codes.length; i++) {
    if (codes[i] < 0 || labels[i] < 0) continue;
    if (classOf[codes[i]] >= 0 && classOf[codes[i]] !== labels[i]) return false;
    classOf[codes[i]] = labels[i];
  }
  const matched = classOf.filter((label) => label >= 0);
  return matched.length > 1 && new Set(matched).size === matched.length;
}
