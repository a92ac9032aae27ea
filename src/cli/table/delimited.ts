// CSV and its kin: finds the separator and the header from the start of the file, and reads the rows below.
import Papa from "papaparse";
import { InputError, show } from "../../input/errors.js";
import { note } from "../failure.js";
import type { InputFlags } from "../flags.js";
import { type Cell, countsRows, isBlank, isMissing, isNumber, textOf } from "./cells.js";
import type { Block, Dialect, Format, Reader } from "./format.js";

/** In order of preference: where commas and semicolons both fit, the commas are decimal marks. */
const SEPARATORS = ["\t", ";", "|", ","];
const SNIFFED_ROWS = 100;

export function delimitedFormat(name: string, head: string, whole: boolean, flags: InputFlags): Format {
  const newline = /\r\n|\n|\r/.exec(head)?.[0] ?? "\n";
  const separator = flags.separator ?? findSeparator(head, newline);
  const dialect = { separator, newline, byteOrderMark: head.startsWith("\uFEFF") ? "\uFEFF" : "" };

  const top = rowReader(name, dialect, 0, Infinity)(head, whole).block;
  if (top.rows.length === 0) throw new InputError(name, "there is no table in it. Check that it was saved in full.");
  const place = flags.header === false ? -1 : findHeader(name, top, flags.headerLine);
  if (place > 0 && !flags.headerLine)
    note(`${name}: the header is on line ${top.lines[place]}, and what is above it is left out.`);

  const body = top.rows.slice(place + 1);
  const header = place < 0 ? undefined : completeHeader(top.rows[place] as string[], body);
  const names = header?.map((cell) => textOf(cell).normalize()) ?? body[0].map((_, j) => String(j + 1));
  const sample = body.map((row) => withoutBlankEnd(row, names.length));
  return {
    names,
    sample,
    dialect,
    header,
    reader: () => rowReader(name, dialect, top.lines[place] ?? 0, names.length),
  };
}

/** A file may mix "\n" with "\r\n", so both are split at "\n". */
const lineEnd = (newline: string): "\r" | "\n" => (newline === "\r" ? "\r" : "\n");

/** The one that sets the most numbers apart. papaparse's own guess goes by even row lengths, which a title upsets. */
function findSeparator(head: string, newline: string): string {
  const tries = SEPARATORS.map((delimiter) => {
    const { data } = Papa.parse<string[]>(head, { delimiter, newline: lineEnd(newline), preview: SNIFFED_ROWS });
    const split = data.filter((row) => row.length > 1);
    return { delimiter, score: split.length + split.flat().filter(isNumber).length };
  });
  return tries.reduce((best, next) => (next.score > best.score ? next : best), { delimiter: ",", score: 0 }).delimiter;
}

/** Reads the rows below `headerLine`. */
function rowReader(name: string, { separator, newline }: Dialect, headerLine: number, width: number): Reader {
  const lineBreak = lineEnd(newline);
  const parser = new Papa.Parser({ delimiter: separator, newline: lineBreak });
  let line = 1;
  return (text, last) => {
    const start = line === 1 && text.startsWith("\uFEFF") ? 1 : 0;
    const { data, errors, meta } = parser.parse(text.slice(start), 0, !last) as Papa.ParseResult<string[]>;
    const quoted = text.includes('"');
    const block: Block = { rows: [], lines: [] };
    for (const [i, row] of data.entries()) {
      if (i === errors[0]?.row) {
        const remedy = 'Close it, and write a quote inside a quoted cell twice ("").';
        throw new InputError(name, `line ${line} has a quoted cell that does not end properly. ${remedy}`);
      }
      const end = row.length - 1;
      if (row[end].endsWith("\r")) row[end] = row[end].slice(0, -1);
      if (line > headerLine && !row.every(isBlank)) {
        block.rows.push(withoutBlankEnd(row, width));
        block.lines.push(line);
      }
      line++;
      if (quoted) for (const cell of row) if (cell.includes(lineBreak)) line += cell.split(lineBreak).length - 1;
    }
    return { block, used: data.length > 0 ? start + meta.cursor : 0 };
  };
}

/** Spreadsheets leave separators after the last column. */
function withoutBlankEnd<Value extends Cell>(row: Value[], width: number): Value[] {
  let end = row.length;
  while (end > width && isBlank(row[end - 1])) end--;
  return end === row.length ? row : row.slice(0, end);
}

/** The index of the header among the rows: the first with something above every column, which a title does not have. */
function findHeader(name: string, { rows, lines }: Block, givenLine?: number): number {
  if (givenLine !== undefined) {
    if (lines.includes(givenLine)) return lines.indexOf(givenLine);
    throw new InputError(name, `no row starts on line ${givenLine}. Correct --header-line.`);
  }
  const used = usedColumns(rows.slice(rows.length >> 1));
  // The first of several columns may be an index, which has no name.
  const named = used.length > 1 ? used.filter((j) => j > 0) : used;
  const full = Math.max(
    0,
    rows.findIndex((row) => named.every((j) => !isBlank(row[j]))),
  );
  const holdsData = (row: Cell[]): boolean => row.some(isNumber) && !namesNumbers(row, rows.at(-1)!);

  // Any rows of data above the first full one had gaps, and the header above them lacks a name or two.
  let place = full;
  while (place >= 0 && holdsData(rows[place])) place--;
  if (place === full || (place >= 0 && rows[place].length >= rows[full].length - 1)) return place;
  throw new InputError(
    name,
    `line ${lines[place + 1]} holds numbers, such as ${show(textOf(rows[place + 1].find(isNumber)))}, where the columns' ` +
      `names should be. Add a header, or pass --no-header; if these are the names, pass --header-line ${lines[place + 1]}.`,
  );
}

/** Whether a row with numbers in it, such as years, is still a header: it has words above most columns of numbers. */
function namesNumbers(row: Cell[], data: Cell[]): boolean {
  const above = row.filter((cell, j) => isNumber(data[j]) && !isMissing(cell));
  return above.filter(isNumber).length < above.length / 2;
}

/** The columns that most of the rows fill. */
function usedColumns(rows: Cell[][]): number[] {
  const filled: number[] = [];
  for (const row of rows.slice(-SNIFFED_ROWS))
    row.forEach((cell, j) => (filled[j] = (filled[j] ?? 0) + Number(!isBlank(cell))));
  return [...filled.keys()].filter((j) => filled[j] > Math.min(rows.length, SNIFFED_ROWS) / 2);
}

/** A cell for each column that holds anything. */
function completeHeader(header: string[], body: Cell[][]): string[] {
  const width = body.reduce((most, row) => Math.max(most, withoutBlankEnd(row, 0).length), 0);
  const cells = withoutBlankEnd(header, width);
  if (width !== cells.length + 1 || body.some((row) => row.length !== width)) return cells;
  // R's write.table puts nothing at all above the row names.
  const first = body.map((row) => row[0]);
  const areRowNames = countsRows(first) || (!first.some(isNumber) && new Set(first).size === first.length);
  return areRowNames ? ["", ...cells] : cells;
}
