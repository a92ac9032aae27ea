// Which of a file's first rows names the columns, if any does.
import { isMissingNumber } from "../input/frame/cells.js";
import { isMonotone } from "../input/frame/header-grid.js";
import { nameKey } from "../input/frame/names.js";
import { type Cell, isBlank, type Rows, textOf } from "./format.js";
import { commonest, holdsNumbers, isNumber, roughNumber } from "./numbers.js";
import type { Reading } from "./reading.js";

/** The columns are judged on so many rows. */
const JUDGED_ROWS = 100;

/** Indices among the rows. Whatever is above both is a title. */
export interface Layout {
  header?: number;
  firstData: number;
}

export function findLayout({ rows, lines }: Rows, reading: Reading): Layout {
  const { header, headerLine } = reading.options;
  const { caller } = reading;
  if (header === false) return { firstData: 0 };
  if (headerLine !== undefined) {
    const place = lines.indexOf(headerLine);
    if (place >= 0) return { header: place, firstData: place + 1 };
    throw reading.error(`no row starts on line ${headerLine}. Correct ${caller.spell("headerLine")}.`, "headerLine");
  }

  const layout = judgeLayout(rows, caller.expectedNames);
  const top = layout.header ?? layout.firstData;
  const line = lines[top];
  if (layout.header === undefined) {
    const above = top > 0 ? ", and what is above it is left out" : "";
    reading.note(
      `line ${line} is like the rows below it, so the columns are called 1, 2, 3 and so on${above}. ` +
        `If it names them, pass ${caller.spell("headerLine", line)}.`,
    );
  } else if (top > 0) reading.note(`the header is on line ${line}, and what is above it is left out.`);
  else if (rows[top].some(isNumber))
    reading.note(`line ${line} is taken as the columns' names. If it is data, pass ${caller.spell("header", false)}.`);
  return layout;
}

function judgeLayout(rows: Cell[][], expectedNames: readonly string[] = []): Layout {
  const headed = (header: number): Layout => ({ header, firstData: header + 1 });
  // The later rows are below any title.
  const later = rows.slice(rows.length >> 1).slice(-JUDGED_ROWS);
  const width = commonest(later.map((row) => row.length))!;
  const columns = Array.from({ length: width }, (_, j) => later.map((row) => row[j]));
  const used = [...columns.keys()].filter((j) => 2 * columns[j].filter(isBlank).length < later.length);
  const numeric = used.filter((j) => holdsNumbers(columns[j]));

  // A title does not have something above every column. The first of several may be an index, which has no name.
  const named = used.length > 1 ? used.filter((j) => j > 0) : used;
  const isFull = (row: Cell[]): boolean => named.every((j) => !isBlank(row[j]));
  // R's write.table puts nothing at all above the row names.
  const isOneShort = (row: Cell[]): boolean => width > 2 && row.length === width - 1 && !row.some(isBlank);
  const isData = (i: number): boolean => looksLikeData(rows[i], rows.slice(i + 1, i + 1 + JUDGED_ROWS), numeric);
  const isRemark = (i: number): boolean =>
    (textOf(rows[i][0]).startsWith("#") ||
      rows[i].slice(width).some((cell) => !isBlank(cell)) ||
      isOneShort(rows[i])) &&
    i + 2 < rows.length &&
    !isData(i + 1);
  const full = Math.max(
    0,
    rows.findIndex((row, i) => (isFull(row) || isOneShort(row)) && !isRemark(i)),
  );
  if (rows.length === 1 ? !rows[0].some(isNumber) : !isData(full)) return headed(full);
  if (hasNames(rows[full], expectedNames)) return headed(full);

  // Any rows of data above the first full one have gaps, and a header above them lacks a name or two.
  let place = full - 1;
  while (place >= 0 && rows[place].length >= width && rows[place].some(isNumber) && isData(place)) place--;
  const isHeader = place >= 0 && rows[place].length >= width - 1 && 2 * countFilled(rows[place]) >= used.length;
  return isHeader ? headed(place) : { firstData: place + 1 };
}

const countFilled = (row: Cell[]): number => row.filter((cell) => !isBlank(cell)).length;

function hasNames(row: Cell[], names: readonly string[]): boolean {
  // Such names are those of a file without a header.
  if (names.every((name) => /^\d+$/.test(name) && Number(name) <= row.length)) return false;
  const keys = new Set(row.map((cell) => nameKey(textOf(cell))));
  return names.some(isNumber) && names.every((name) => keys.has(nameKey(name)));
}

/** Whether a row is like those below it. `numeric` lists the columns of numbers. */
function looksLikeData(row: Cell[], below: Cell[][], numeric: readonly number[]): boolean {
  const filled = numeric.filter((j) => !isMissingNumber(row[j]));
  if (filled.length === 0) return repeatsBelow(row, below);
  const numbers = filled.filter((j) => isNumber(row[j]));
  const words = filled.length - numbers.length;
  return numbers.length > words && !areNumberedNames(row, below, numbers, words > 0);
}

/** Without numbers to go by, a row is data if most of its cells turn up again in their columns. */
function repeatsBelow(row: Cell[], below: Cell[][]): boolean {
  // Files that were joined have their header more than once.
  const others = below.filter((other) => other.some((cell, j) => cell !== row[j]));
  return 2 * row.filter((cell, j) => others.some((other) => other[j] === cell)).length > row.length;
}

/** A row of so many measurements is in order by chance once in 20,000 times. */
const FEWEST_ORDERED = 8;
/** A name lies beyond its column by this many times the column's range; the first row of sorted data does not. */
const FAR = 2;
/** Fewer rows say nothing of a column's range. */
const FEWEST_ROWS_BELOW = 3;

/** Years, wavelengths and pandas' 0, 1, 2 are names: they are in order, and unlike the columns below them. */
function areNumberedNames(row: Cell[], below: Cell[][], columns: readonly number[], besideWords: boolean): boolean {
  const numbersOf = (cells: Cell[]): number[] => columns.map((j) => roughNumber(cells[j]));
  const names = numbersOf(row);
  if (names.length < 2 || !isMonotone(names)) return false;
  if (besideWords) return true;
  if (below.length < FEWEST_ROWS_BELOW) return false;
  const data = below.map(numbersOf);
  if (names.length >= FEWEST_ORDERED && !data.some(isMonotone)) return true;

  const countsUp = names.every((name, k) => Number.isInteger(name) && name === names[0] + k);
  const unlike = names.filter((name, k) => {
    const values = data.map((numbers) => numbers[k]).filter((value) => !Number.isNaN(value));
    const [low, high] = [Math.min(...values), Math.max(...values)];
    if (high > low && Math.max(low - name, name - high) > FAR * (high - low)) return true;
    return countsUp && names[0] === 0 && 2 * values.filter(Number.isInteger).length < values.length;
  });
  return 2 * unlike.length > names.length;
}
