import { isA } from "./built-in.js";
import { columnName, counted, InputError, show } from "./errors.js";
import type { FrameOrigin } from "./frame/features.js";

/** Points as one flat array, which is the quickest form. */
export interface FlatPoints {
  /** The values, row after row. */
  data: Float64Array | Float32Array;
  /** The number of values in a row. */
  columns: number;
  /** A name for each column. Messages use them, and models keep them. */
  names?: readonly string[];
}

/** A list of rows, or one flat row-major array. A single point is `[[x, y]]`. */
export type Points = readonly ArrayLike<number>[] | FlatPoints;

/** Row-major results. */
export interface Table {
  /** The values, row after row: row i, column j is `data[i * columns + j]`. */
  data: Float64Array;
  /** The number of values in a row. */
  columns: number;
}

/** Points that have been checked. `data` may be the user's own array: never write to it, and copy it to keep it. */
export interface Sample extends Table {
  rows: number;
  names?: readonly string[];
  /** What messages call it: "data", or `class "setosa"`. */
  subject: string;
  /** Its cells are a frame's: NaN for a gap, and for a category the index of its level. */
  mayHaveGaps?: boolean;
  /** How it was taken from a frame, if it is to be fitted on. */
  frame?: FrameOrigin;
}

/** Larger values would overflow when they are multiplied. */
export const LARGEST_VALUE = 1e100;
/** A covariance matrix of this width takes 128 MiB. */
export const MOST_COLUMNS = 4096;
/** A gibibyte of doubles, which leaves the kernels room to work. */
export const MOST_CELLS = 2 ** 27;

interface SizeLimit {
  cells: number;
  remedy: string;
}

export const FITTED: SizeLimit = { cells: MOST_CELLS, remedy: "Fit on a random subset of the rows." };
/** Points are scored a block at a time, so only the length of a typed array limits them. */
const SCORED: SizeLimit = { cells: 2 ** 31, remedy: "Give the rows in several batches." };

/** Checks the data that a model is to be fitted on. */
export function readData(points: Points, subject: string): Sample {
  const sample = readPoints(points, subject, FITTED);
  if (sample.rows === 0) throw new InputError(subject, "there are no rows. Give at least one.");
  return sample;
}

/** Checks points that are to be scored against data with the given columns. There may be none. */
export function readQueries(
  points: Points,
  fitted: { columns: number; names?: readonly string[] },
  subject = "points",
): Sample {
  const sample = readPoints(points, subject);
  if (sample.rows === 0) return { ...sample, columns: fitted.columns };
  if (sample.columns !== fitted.columns) {
    throw new InputError(
      subject,
      `rows have ${counted(sample.columns, "column")}, but ${fitted.columns} are expected. Give the same columns as the data, in the same order.`,
    );
  }
  const misplaced = sample.names?.findIndex((name, j) => name !== fitted.names?.[j] && fitted.names?.includes(name));
  if (misplaced !== undefined && misplaced >= 0) {
    throw new InputError(
      subject,
      `${columnName(sample, misplaced)} is not where the data had it. Give the columns in the order ${fitted.names?.map(show).join(", ")}.`,
    );
  }
  return sample;
}

export function readPoints(points: Points, subject: string, limit = SCORED): Sample {
  return Array.isArray(points) ? readRows(points, subject, limit) : readFlat(points as FlatPoints, subject, limit);
}

/** Comes before any copy, so that a refusal takes no time or memory. */
export function checkSize(cells: number, subject: string, limit = SCORED): void {
  if (cells <= limit.cells) return;
  throw new InputError(
    subject,
    `${counted(cells, "value")} are over the limit of ${counted(limit.cells, "value")}. ${limit.remedy}`,
  );
}

function readRows(rows: readonly unknown[], subject: string, limit: SizeLimit): Sample {
  const columns = rows.length > 0 ? checkColumnCount(asRow(rows, 0, subject).length, subject) : 1;
  checkSize(rows.length * columns, subject, limit);
  const sample = { data: new Float64Array(rows.length * columns), rows: rows.length, columns, subject };
  const { data } = sample;
  for (let i = 0; i < rows.length; i++) {
    const row = asRow(rows, i, subject);
    if (row.length !== columns) {
      throw new InputError(
        subject,
        `row ${i} has ${counted(row.length, "value")}, but row 0 has ${columns}. Give every row the same columns.`,
      );
    }
    for (let j = 0; j < columns; j++) data[i * columns + j] = checkCell(row[j], sample, i, j);
  }
  return sample;
}

function asRow(rows: readonly unknown[], i: number, subject: string): ArrayLike<unknown> {
  const row = rows[i];
  if (typeof row === "object" && row !== null && "length" in row) return row as ArrayLike<unknown>;
  const remedy =
    typeof row === "number"
      ? "Write one point as [[1, 2]], and one column as [[1], [2]]."
      : "Give each row as an array of numbers, or use toPoints for rows that are objects.";
  throw new InputError(subject, `row ${i} is ${show(row)}, not a list of numbers. ${remedy}`);
}

function readFlat(points: FlatPoints | undefined, subject: string, limit: SizeLimit): Sample {
  if (!(points && (isA("Float64Array", points.data) || isA("Float32Array", points.data)))) {
    throw new InputError(
      subject,
      "expected a list of rows, or { data, columns } with a Float64Array or Float32Array. For named columns, use toPoints.",
    );
  }
  checkMembers(points, subject);
  const { names } = points;
  const columns = checkColumnCount(points.columns, subject);
  checkSize(points.data.length, subject, limit);
  if (points.data.length % columns !== 0) {
    throw new InputError(
      subject,
      `${counted(points.data.length, "value")} do not fill rows of ${columns}. Check columns, and the last row.`,
    );
  }
  if (names !== undefined && !(areNames(names) && names.length === columns)) {
    throw new InputError(
      subject,
      `names must be ${counted(columns, "string")}, one for each column. Correct them or leave them out.`,
    );
  }
  const data = isA("Float64Array", points.data) ? points.data : new Float64Array(points.data);
  const sample = { data, rows: data.length / columns, columns, names, subject };
  const bad = firstUnusable(data);
  if (bad >= 0) checkCell(data[bad], sample, Math.floor(bad / columns), bad % columns);
  return sample;
}

/** A member such as `weights` would otherwise have no effect, and nothing would say so. */
function checkMembers(points: FlatPoints, subject: string): void {
  const { rows } = points as Partial<Sample>;
  for (const key in points) {
    if (key === "data" || key === "columns" || key === "names") continue;
    // A `Sample` may be read again.
    if ((key === "rows" || key === "subject") && rows === points.data.length / points.columns) continue;
    if (points[key as keyof FlatPoints] === undefined) continue;
    throw new InputError(
      subject,
      `${show(key)} is not a member of points. Remove it; they have data, columns and names.`,
    );
  }
}

export function areNames(names: unknown): names is string[] {
  // Unlike `every`, this visits the holes of a sparse array.
  return Array.isArray(names) && names.findIndex((name) => typeof name !== "string") < 0;
}

function firstUnusable(data: Float64Array): number {
  const { length } = data;
  const { abs } = Math;
  let cell = 0;
  // Four at a time is over twice as fast, and for the cheapest depths this check is much of the cost.
  while (
    cell + 4 <= length &&
    abs(data[cell]) + abs(data[cell + 1]) + abs(data[cell + 2]) + abs(data[cell + 3]) <= LARGEST_VALUE
  )
    cell += 4;
  for (; cell < length; cell++) if (!(abs(data[cell]) <= LARGEST_VALUE)) return cell;
  return -1;
}

export function checkColumnCount(columns: number, subject: string): number {
  if (Number.isInteger(columns) && columns >= 1 && columns <= MOST_COLUMNS) return columns;
  throw new InputError(
    subject,
    `the number of columns is ${show(columns)}. Give from 1 to ${counted(MOST_COLUMNS, "column")}.`,
  );
}

export function checkCell(
  value: unknown,
  sample: Pick<Sample, "subject" | "names">,
  row: number,
  column: number,
): number {
  if (typeof value === "number" && Math.abs(value) <= LARGEST_VALUE) return value;
  if (typeof value === "bigint") return checkCell(Number(value), sample, row, column);
  const isMissing = value === undefined || value === null || typeof value === "number";
  let remedy = isMissing ? "Remove that row or fill it in." : "Convert it to a number.";
  if (Number.isFinite(value)) remedy = `Rescale that column to within ±${LARGEST_VALUE}.`;
  throw new InputError(sample.subject, `row ${row}, ${columnName(sample, column)} is ${show(value)}. ${remedy}`);
}

/** A copy of the chosen rows, in the order given, written to `data` if that is given too. */
export function takeRows(
  sample: Sample,
  rows: ArrayLike<number>,
  data: Float64Array = new Float64Array(rows.length * sample.columns),
): Sample {
  const { columns, data: source } = sample;
  for (let i = 0, cell = 0; i < rows.length; i++) {
    for (let from = rows[i] * columns, end = from + columns; from < end; from++) data[cell++] = source[from];
  }
  return { ...sample, data, rows: rows.length };
}

/** Up to `count` rows from `first` on, without a copy. */
export function sliceRows(sample: Sample, count: number, first = 0): Sample {
  const data = sample.data.subarray(first * sample.columns, (first + count) * sample.columns);
  return { ...sample, data, rows: data.length / sample.columns };
}

/** The sample with only the `chosen` columns, which are in rising order. */
export function takeColumns(sample: Sample, chosen: readonly number[]): Sample {
  const { data, rows, columns } = sample;
  if (chosen.length === columns) return sample;
  const taken = new Float64Array(rows * chosen.length);
  chosen.forEach((column, k) => {
    for (let i = 0; i < rows; i++) taken[i * chosen.length + k] = data[i * columns + column];
  });
  return { ...sample, data: taken, columns: chosen.length };
}
