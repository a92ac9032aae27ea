// What one cell of a table means: a gap, a number, a date or a level. Frames and files follow the same rules.
import { isA } from "../built-in.js";

export type DecimalMark = "." | ",";

/** Nothing, or what R, pandas, databases and spreadsheets write for a missing value. */
const MISSING = /^(|NA|N\/A|n\/a|N\.A\.|n\.a\.|NaN|nan|NAN|NaT|<NA>|NULL|null|\\N|#N\/A|#NULL!|\?)$/;
/** Among numbers these can only mean a gap. Among categories they may be a level, as "None" often is. */
const MISSING_AMONG_NUMBERS = /^([-–—.]+|na|none|nil|missing|unknown|undefined|#DIV\/0!|#VALUE!|#NUM!)$/i;

export const isDate = (cell: unknown): cell is Date => typeof cell === "object" && isA("Date", cell);

export function isMissing(cell: unknown): boolean {
  if (typeof cell === "string") return MISSING.test(cell.trim());
  return cell === null || cell === undefined || Number.isNaN(isDate(cell) ? cell.getTime() : cell);
}

/** Whether a cell is a gap if its column holds numbers. */
export function isMissingNumber(cell: unknown): boolean {
  return isMissing(cell) || (typeof cell === "string" && MISSING_AMONG_NUMBERS.test(cell.trim()));
}

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/** NaN for anything but a decimal number. `Number` alone would take "" for 0 and "0x10" for 16. */
export function numberIn(text: string): number {
  const plain = plainDecimal(text, 0, text.length);
  if (!Number.isNaN(plain)) return plain;
  const trimmed = text.trim().replace("−", "-");
  return DECIMAL.test(trimmed) ? Number(trimmed) : NaN;
}

/** The character code of "0". */
const ZERO = 48;
/** Any whole number of so many digits is an exact double. */
const MOST_EXACT_DIGITS = 15;

/**
 * The usual cell, such as "-12.5", between two places in a text; NaN for any other. With few digits it is several times
 * as fast as `Number`: they and the power of ten are exact doubles, so their quotient is rounded once (Clinger 1990).
 */
export function plainDecimal(text: string, start: number, end: number, mark: DecimalMark = "."): number {
  const first = text[start] === "-" ? start + 1 : start;
  const markCode = mark.charCodeAt(0);
  let digits = 0;
  let divisor = 1;
  let pastMark = false;
  for (let i = first; i < end; i++) {
    const code = text.charCodeAt(i);
    if (code >= ZERO && code <= ZERO + 9) {
      digits = 10 * digits + (code - ZERO);
      if (pastMark) divisor *= 10;
    } else if (code === markCode && !pastMark) pastMark = true;
    else return NaN;
  }
  const count = end - first - Number(pastMark);
  if (count > MOST_EXACT_DIGITS) return Number(text.slice(start, end).replace(",", "."));
  return count > 0 ? (first > start ? -digits : digits) / divisor : NaN;
}

const ISO_DATE = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(?:Z|UTC|([+-]\d\d):?(\d\d)?)?)?$/;

/** Milliseconds since 1970 for an ISO 8601 date, or NaN. A time without a zone is UTC, so that every machine agrees. */
export function dateIn(text: string): number {
  const match = ISO_DATE.exec(text.trim());
  if (!match) return NaN;
  const [, day, time = "00:00", hours = "+00", minutes = "00"] = match;
  return Date.parse(`${day}T${time}${hours}:${minutes}`);
}

/** A cell that is not missing, as the name of a level. The booleans of every program become "true" and "false". */
export function levelOf(cell: unknown): string {
  if (isDate(cell)) return cell.toISOString();
  const text = String(cell).trim().normalize();
  return /^(true|false)$/i.test(text) ? text.toLowerCase() : text;
}
