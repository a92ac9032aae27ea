// What one cell means: a number, nothing, or a name.
import { NULL } from "../../engine/pointers.js";

/** Text from a delimited file, or any value from JSON Lines. */
export type Cell = unknown;

export type DecimalMark = "." | ",";

/** Without the spaces around it, or the quotes that a space before them hid from the parser. */
export function textOf(cell: Cell): string {
  if (typeof cell !== "string") return cell === undefined || cell === null ? "" : JSON.stringify(cell);
  const text = cell.trim();
  return cell[0] === " " && /^".*"$/.test(text) ? text.slice(1, -1).trim() : text;
}

export const isBlank = (cell: Cell): boolean => textOf(cell) === "";

/** Blank, or what R, pandas, databases and spreadsheets write for a missing value. */
export const isMissing = (cell: Cell): boolean => /^(|NA|N\/A|n\/a|NaN|nan|NULL|null|\\N|#N\/A|\?)$/.test(textOf(cell));

const DECIMALS = { ".": /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i, ",": /^[+-]?(\d+(,\d*)?|,\d+)(e[+-]?\d+)?$/i };

/** NaN for anything but a decimal number. `Number` alone would take "" for 0 and "0x10" for 16. */
export function numberIn(cell: Cell, mark: DecimalMark): number {
  if (typeof cell === "number") return cell;
  const short = typeof cell === "string" ? shortDecimal(cell, mark.charCodeAt(0)) : NaN;
  if (!Number.isNaN(short)) return short;
  const text = textOf(cell).replace("−", "-");
  return DECIMALS[mark].test(text) ? Number(text.replace(",", ".")) : NaN;
}

const ZERO = 48;
const MOST_EXACT_DIGITS = 15;

/**
 * The usual cell, such as "-12.5", several times as fast as `Number` reads it; NaN for any other. The digits and the
 * power of ten are both exact doubles, so their quotient is rounded once, and rightly (Clinger 1990).
 */
function shortDecimal(text: string, mark: number): number {
  const start = text[0] === "-" ? 1 : 0;
  if (text.length - start > MOST_EXACT_DIGITS) return NaN;
  let digits = 0;
  let divisor = 1;
  let pastMark = false;
  for (let i = start; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code >= ZERO && code <= ZERO + 9) {
      digits = 10 * digits + (code - ZERO);
      if (pastMark) divisor *= 10;
    } else if (code === mark && !pastMark) pastMark = true;
    else return NaN;
  }
  const hasDigits = text.length > start + Number(pastMark);
  return hasDigits ? (start ? -digits : digits) / divisor : NaN;
}

/** With either decimal mark. */
export const isNumber = (cell: Cell): boolean =>
  !Number.isNaN(numberIn(cell, ".")) || !Number.isNaN(numberIn(cell, ","));

/** Whether the cells count up by one, as row numbers do. */
export function countsRows(cells: readonly Cell[]): boolean {
  const first = numberIn(cells[0], ".");
  return Number.isInteger(first) && cells.every((cell, i) => numberIn(cell, ".") === first + i);
}

/** The same for "Sepal Length", "sepal_length" and "Sepal.Length". */
export function nameKey(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_.]+/g, " ")
    .trim();
}
