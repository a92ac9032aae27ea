// From the values that Parquet stores to the cells of a table.
import type { SchemaElement } from "hyparquet";
import type { Cell } from "../format.js";

export type Cells = Cell[] | Float64Array;

/** A column from its pieces. Numbers go in a typed array: among nulls in a plain one, each would be an object. */
export function joinPieces(pieces: readonly ArrayLike<Cell>[], rows: number, field: SchemaElement): Cells {
  const cells = holdsDoubles(pieces, field) ? new Float64Array(rows) : new Array<Cell>(rows);
  let row = 0;
  for (const values of pieces) {
    if (Array.isArray(cells)) for (let i = 0; i < values.length; i++) cells[row++] = values[i] ?? null;
    else for (let i = 0; i < values.length; i++) cells[row++] = Number(values[i] ?? NaN);
  }
  return cells;
}

/** Whole numbers count too, unless one is beyond 2⁵³, or they stand for something else, such as dates. */
function holdsDoubles(pieces: readonly ArrayLike<Cell>[], { type, repetition_type }: SchemaElement): boolean {
  if (repetition_type === "REPEATED") return false;
  if (type !== "INT32" && type !== "INT64") return type === "DOUBLE" || type === "FLOAT";
  return pieces.every((values) => {
    for (let i = 0; i < values.length; i++)
      if (typeof values[i] === "string" || !Number.isSafeInteger(Number(values[i] ?? 0))) return false;
    return true;
  });
}

const DAY_SECONDS = 86_400;
/** Writing a date takes ten times as long as finding it here. So many are kept, which is 27 years. */
const MOST_KEPT_DAYS = 10_000;
const writtenDays = new Map<number, string | undefined>();

/** For days since 1970. There is none beyond the range of a `Date`. */
function dateOf(days: number): string | undefined {
  if (writtenDays.size > MOST_KEPT_DAYS) writtenDays.clear();
  if (!writtenDays.has(days))
    writtenDays.set(days, (new Date(days * DAY_SECONDS * 1000).toJSON() as string | null)?.split("T")[0]);
  return writtenDays.get(days);
}

const twoDigits = (count: number): string => String(Math.floor(count)).padStart(2, "0");

/** As text, since a `Date` would drop the microseconds from the output. */
function timeParser(digits: number): (count: bigint) => string | undefined {
  const perSecond = 10 ** digits;
  const perDay = BigInt(DAY_SECONDS * perSecond);
  return (count) => {
    const sinceMidnight = ((count % perDay) + perDay) % perDay;
    const date = dateOf(Number((count - sinceMidnight) / perDay));
    const fraction = Number(sinceMidnight) % perSecond;
    const seconds = (Number(sinceMidnight) - fraction) / perSecond;
    const time = `${twoDigits(seconds / 3600)}:${twoDigits((seconds / 60) % 60)}:${twoDigits(seconds % 60)}`;
    return date && `${date}T${time}${fraction ? `.${String(fraction).padStart(digits, "0")}` : ""}`;
  };
}

const ASCII_END = 128;
/** The decoder is slow to call, which for an id or a word is most of its time. */
const LONGEST_SHORT_TEXT = 32;
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
/** A list of each length, used again and again: spreading a typed array is slow. */
const codeLists: number[][] = [];

function textIn(bytes: Uint8Array): string {
  if (bytes.length > LONGEST_SHORT_TEXT) return decoder.decode(bytes);
  const codes = (codeLists[bytes.length] ??= Array.from(bytes));
  for (let i = 0; i < codes.length; i++) if ((codes[i] = bytes[i]) >= ASCII_END) return decoder.decode(bytes);
  return String.fromCharCode(...codes);
}

export const PARSERS = {
  stringFromBytes: textIn,
  timestampFromMilliseconds: timeParser(3),
  timestampFromMicroseconds: timeParser(6),
  timestampFromNanoseconds: timeParser(9),
  dateFromDays: dateOf,
};

/** The cells as their writer would put them in a CSV file. */
export function asWritten(cells: ArrayLike<Cell>, { type, logical_type: logical }: SchemaElement): ArrayLike<Cell> {
  if (type === "FLOAT" && cells instanceof Float64Array) return cells.map(shortestSingle);
  if (logical?.type === "TIMESTAMP" && logical.isAdjustedToUTC)
    return Array.from(cells).map((cell) => (typeof cell === "string" ? `${cell}Z` : cell));
  return cells;
}

/** The largest power of ten that is an exact double. */
const LARGEST_SCALE = 1e22;

/** 5.1 for the single-precision 5.099999904632568, whose noise would break the ties in rounded data. */
function shortestSingle(value: number): number {
  if (Number.isNaN(value)) return value;
  for (let scale = 1; scale <= LARGEST_SCALE; scale *= 10) {
    const rounded = Math.round(value * scale) / scale;
    if (Math.fround(rounded) === value) return rounded;
  }
  return value;
}
