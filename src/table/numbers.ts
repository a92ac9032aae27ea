// Numbers as people write them: with either decimal mark, thousands separators, a currency or a percent sign.
import { type DecimalMark, isMissingNumber, numberIn, plainDecimal } from "../input/frame/cells.js";
import type { Cell } from "./format.js";

export const otherMark = (mark: DecimalMark): DecimalMark => (mark === "." ? "," : ".");

/** `numberIn`, for either decimal mark. */
export function decimalIn(text: string, mark: DecimalMark): number {
  if (mark === ".") return numberIn(text);
  const plain = plainDecimal(text, 0, text.length, mark);
  return Number.isNaN(plain) && !text.includes(".") ? numberIn(text.replace(",", ".")) : plain;
}

const GROUPED = {
  ".": /^[+\-−]?[1-9]\d{0,2}([,'’\s])\d{3}(\1\d{3})*(\.\d*)?$/,
  ",": /^[+\-−]?[1-9]\d{0,2}([.'’\s])\d{3}(\1\d{3})*(,\d*)?$/,
};
/** A sign, a currency, the digits, and a currency or a percent sign. */
const AMOUNT = /^([+\-−]?)(\p{Sc}?)\s?([+\-−]?[\d.,](?:[\d.,'’\s]*\d)?)\s?([%\p{Sc}]?)$/u;
/** Accountants write −5 as (5) or 5-. */
const ACCOUNTING_MINUS = /^(\p{Sc}?) *\((.+)\)$|^(.*\d)-$/u;
/** No number is longer, and the patterns need not try a page of text. */
const LONGEST_NUMBER = 400;

/** The number in some text, and its currency or percent sign, if any. */
function splitUnit(text: string): { digits: string; unit: string } {
  // Most files never need the patterns for amounts, which are slow to compile.
  if (/^-?[\d.,]+$/.test(text)) return { digits: text, unit: "" };
  const match = text.length <= LONGEST_NUMBER && AMOUNT.exec(text.trim().replace(ACCOUNTING_MINUS, "-$1$2$3"));
  return match ? { digits: match[1] + match[3], unit: match[2] + match[4] } : { digits: text, unit: "" };
}

function valueOf(digits: string, mark: DecimalMark): number {
  const plain = decimalIn(digits, mark);
  if (!Number.isNaN(plain)) return plain;
  const grouped = GROUPED[mark].exec(digits);
  return grouped ? decimalIn(digits.replaceAll(grouped[1], ""), mark) : NaN;
}

/** The cell's value under whichever decimal mark fits, or NaN. It serves to judge a file's form, and not as data. */
export function roughNumber(cell: Cell): number {
  if (typeof cell !== "string") return typeof cell === "number" || typeof cell === "bigint" ? Number(cell) : NaN;
  const plain = numberIn(cell);
  if (!Number.isNaN(plain) || !/\d/.test(cell)) return plain;
  const { digits } = splitUnit(cell);
  const value = valueOf(digits, ",");
  return Number.isNaN(value) ? valueOf(digits, ".") : value;
}

export const isNumber = (cell: Cell): boolean => !Number.isNaN(roughNumber(cell));

/** Whether most of the cells that are not gaps are numbers. */
export function holdsNumbers(cells: readonly Cell[]): boolean {
  const numbers = cells.filter(isNumber).length;
  return 2 * numbers > cells.length || 2 * numbers > cells.filter((cell) => !isMissingNumber(cell)).length;
}

/** How a column's numbers are written. */
export interface NumberStyle {
  /** Absent where no cell settles it: "12" and "1,234" fit both marks. */
  mark?: DecimalMark;
  /** The currency or percent sign that most of them have, or "". */
  unit: string;
}

export function findStyle(cells: readonly Cell[]): NumberStyle {
  // Most columns are plain numbers with a point, and weighing the marks in each cell is slow for a wide table.
  const isPlain = (cell: Cell): cell is string =>
    typeof cell === "string" && (!Number.isNaN(numberIn(cell)) || isMissingNumber(cell));
  if (cells.every(isPlain) && cells.some((cell) => /^-?\d+\.\d+$/.test(cell) && !GROUPED[","].test(cell)))
    return { mark: ".", unit: "" };
  if (!holdsNumbers(cells)) return { unit: "" };
  const amounts = cells.filter((cell): cell is string => typeof cell === "string" && isNumber(cell)).map(splitUnit);
  const marks = amounts.flatMap(({ digits }): DecimalMark[] => {
    if (!/[.,]/.test(digits)) return [];
    return Number.isNaN(valueOf(digits, ",")) ? ["."] : Number.isNaN(valueOf(digits, ".")) ? [","] : [];
  });
  return { mark: commonest(marks), unit: commonest(amounts.map(({ unit }) => unit)) ?? "" };
}

/** The first, on a tie. */
export function commonest<Value>(values: readonly Value[]): Value | undefined {
  const counts = new Map<Value, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  let best = values[0];
  for (const [value, count] of counts) if (count > counts.get(best)!) best = value;
  return best;
}

/**
 * Reads a column's numbers, with the `usual` mark where the style has none. `onDoubt` hears of each cell that may be
 * misread: one with the other mark than the style's, or one such as "1,234" that nothing settles.
 */
export function numberParser(
  { mark: settled, unit }: NumberStyle,
  usual: DecimalMark,
  onDoubt: (text: string) => void,
): (text: string) => number {
  const mark = settled ?? usual;
  function parseAmount(text: string): number {
    if (!/\d/.test(text)) return NaN;
    const amount = splitUnit(text);
    let value = valueOf(amount.digits, mark);
    // Among percentages, a bare 12 may mean 12% or 1,200%.
    if (amount.unit !== unit && (amount.unit !== "" || (unit === "%" && value !== 0))) return NaN;
    const other = valueOf(amount.digits, otherMark(mark));
    if (Number.isNaN(value)) {
      if (settled && !Number.isNaN(other)) onDoubt(text);
      value = other;
    } else if (!settled && amount.digits.includes(otherMark(mark)) && !Number.isNaN(other)) onDoubt(text);
    return unit === "%" ? hundredth(value) : value;
  }
  if (unit === "%") return parseAmount;
  return (text) => {
    const plain = decimalIn(text, mark);
    return Number.isNaN(plain) ? parseAmount(text) : plain;
  };
}

/** Moves the decimal point, since 1.1 / 100 is not the double that 0.011 is. */
function hundredth(value: number): number {
  const [digits, exponent] = value.toExponential().split("e");
  return Number(`${digits}e${Number(exponent) - 2}`);
}
