// CSV and its kin, and tables aligned with spaces.
import type { ParseResult } from "papaparse";
import { type Block, type Format, isBlank, type Parser, type Rows } from "../format.js";
import { gridFormat } from "../grid.js";
import { isNumber } from "../numbers.js";
import { SPACES } from "../options.js";
import type { Reading } from "../reading.js";
import type { Text } from "../text.js";
import { Papa } from "../vendor/papaparse.js";
import { plainLines } from "./plain-lines.js";
import { findSeparator } from "./separator.js";
import { escaped, lineSplitter } from "./split-line.js";

type LineBreak = "\r" | "\n";

export function delimitedFormat(text: Text, reading: Reading): Format {
  const { head, byteOrderMark } = text;
  // A line break inside a quoted name may be of another kind than the file's.
  const newline = (/\r\n|\n|\r/.exec(head.replace(/"[^"]*"/g, '""')) ?? /\r\n|\n|\r/.exec(head))?.[0] ?? "\n";
  // A file may mix "\n" with "\r\n", so both are split at "\n".
  const lineBreak = newline === "\r" ? "\r" : "\n";
  const separator = reading.options.separator ?? findSeparator(head, lineBreak);

  let hasNoted = false;
  function onStrayQuote(line: number): void {
    if (!hasNoted)
      reading.note(`the quote on line ${line} is taken as part of its cell, since the lines after it look like rows.`);
    hasNoted = true;
  }
  const parser = (width?: number): Parser<Rows | Block> =>
    separator === SPACES ? spacesParser(lineBreak) : csvParser(separator, lineBreak, reading, onStrayQuote, width);
  return {
    ...gridFormat(text.parseHead(parser()) as Rows, (width) => text.parse(parser(width)), reading, separator),
    kind: "delimited",
    dialect: { separator, newline, byteOrderMark },
  };
}

const withoutReturn = (line: string): string => (line.endsWith("\r") ? line.slice(0, -1) : line);

function addRow(parsed: Required<Rows>, row: string[], line: number, source = ""): void {
  if (row.every(isBlank)) return;
  parsed.rows.push(row);
  parsed.lines.push(line);
  parsed.sources.push(source);
}

function spacesParser(lineBreak: LineBreak): Parser {
  const split = lineSplitter(SPACES);
  let line = 0;
  return (text, last) => {
    const written = text.split(lineBreak);
    const used = text.length - (last ? 0 : written.pop()!.length);
    const parsed: Required<Rows> = { rows: [], lines: [], sources: [] };
    // NumPy and gnuplot write the header as a comment.
    for (const source of written) addRow(parsed, split(source.trim().replace(/^#\s+/, "")), ++line, source.trimEnd());
    return { ...parsed, used };
  };
}

/** Once the table's `width` is known, lines that need no checks may come as a finished block. */
function csvParser(
  separator: string,
  lineBreak: LineBreak,
  reading: Reading,
  onStrayQuote: (line: number) => void,
  width?: number,
): Parser<Rows | Block> {
  const parser = new Papa.Parser({ delimiter: separator, newline: lineBreak });
  const split = lineSplitter(separator);
  const spaceBeforeQuote = new RegExp(`(^|${escaped(separator)}) +"`);
  let firstLine = 1;
  return (text, last) => {
    // The first text holds the header.
    const plain = width && firstLine > 1 && !last && plainLines(text, { separator, lineBreak, width }, firstLine);
    if (plain) {
      firstLine += plain.lines.length;
      return plain;
    }

    const { data, errors, meta } = parser.parse(text, 0, !last) as ParseResult<string[]>;
    const hasQuotes = text.includes('"');
    const written = text.split(lineBreak);
    const parsed: Required<Rows> = { rows: [], lines: [], sources: [] };
    let place = 0;
    for (let i = 0; i < data.length; i++) {
      const row = data[i];
      const line = firstLine + place;
      if (i === errors[0]?.row) {
        const remedy = 'Close it, and write a quote inside a quoted cell twice ("").';
        throw reading.error(`line ${line} has a quoted cell that does not end properly. ${remedy}`);
      }
      const end = row.length - 1;
      if (!hasQuotes || !written[place].includes('"')) {
        row[end] = withoutReturn(row[end]);
        addRow(parsed, row, line, withoutReturn(written[place++]));
        continue;
      }

      const own = written.slice(place, (place += countLines(row, lineBreak)));
      // A carriage return inside quotes belongs to the cell.
      if ((separator + own.at(-1)!).endsWith(separator + row[end])) row[end] = withoutReturn(row[end]);
      const apart = own.length > 1 || spaceBeforeQuote.test(own[0]) ? own.map(withoutReturn).map(split) : [row];
      if (apart.length > 1 && !lookLikeRows(apart)) addRow(parsed, row, line);
      else {
        if (apart.length > 1) onStrayQuote(line);
        apart.forEach((cells, k) => addRow(parsed, cells, line + k));
      }
    }
    firstLine += place;
    return { ...parsed, used: data.length > 0 ? meta.cursor : 0 };
  };
}

function countLines(row: readonly string[], lineBreak: LineBreak): number {
  let lines = 1;
  for (const cell of row) if (cell.includes(lineBreak)) lines += cell.split(lineBreak).length - 1;
  return lines;
}

/**
 * Whether the lines of one quoted cell are really rows, swallowed between two stray quotes such as inch marks. They are
 * if the first and another have the same length and a number in the same place, or if three or more all have one length.
 */
function lookLikeRows([first, ...rest]: string[][]): boolean {
  const alike = rest.filter((row) => row.length === first.length);
  if (first.length < 2) return false;
  if (first.some(isNumber)) return alike.some((row) => row.some((cell, j) => isNumber(cell) && isNumber(first[j])));
  return alike.length > 1 && alike.length === rest.length;
}
