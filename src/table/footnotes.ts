// Notes below a table, such as its source: after an empty line, the last rows hold no number and fill few of the columns.
import { type Block, type Cell, isBlank, type Rows, sliceRows } from "./format.js";
import { isNumber } from "./numbers.js";
import type { Reading } from "./reading.js";

/** More such rows than this are a part of the table, and a stream does not hold them back. */
const MOST_NOTES = 100;

/** The index of the first note, or the number of rows. `lineAbove` is that of the row before these. */
export function startOfNotes({ rows, lines }: Rows, width: number, lineAbove = Infinity): number {
  const isNote = (row: Cell[]): boolean =>
    2 * row.filter((cell) => !isBlank(cell)).length <= width && !row.some(isNumber);
  const last = rows.findLastIndex((row) => !isNote(row));
  const start = lines.findIndex((line, i) => i > last && line > (lines[i - 1] ?? lineAbove) + 1);
  return start >= 0 && rows.length - start <= MOST_NOTES ? start : rows.length;
}

/** Holds back rows that look like notes, until more of the table follows or the file ends. */
export async function* withoutNotes(
  parts: AsyncIterable<Rows | Block> | Iterable<Rows>,
  width: number,
  reading: Reading,
): AsyncGenerator<Rows | Block, void> {
  let held: Rows = { rows: [], lines: [], sources: [] };
  let lineAbove = Infinity;
  for await (const part of parts) {
    // A finished block has no empty line in it.
    if ("cells" in part && held.rows.length === 0 && !(part.lines[0] > lineAbove + 1)) {
      lineAbove = part.lines.at(-1) ?? lineAbove;
      yield part;
      continue;
    }
    const all = joinRows(held, "cells" in part ? rowsOf(part, width) : part);
    const start = startOfNotes(all, width, lineAbove);
    lineAbove = all.lines[start - 1] ?? lineAbove;
    held = sliceRows(all, start);
    yield sliceRows(all, 0, start);
  }
  if (held.rows.length > 0) reading.note(`the notes below the table, from line ${held.lines[0]}, are left out.`);
}

function rowsOf(block: Block, width: number): Rows {
  const { lines, sources } = block;
  const columns = Array.from({ length: width }, (_, j) => block.cells(j));
  return { rows: lines.map((_, i) => columns.map((cells) => cells[i])), lines, sources };
}

function joinRows(first: Rows, { rows, lines, sources }: Rows): Rows {
  return {
    rows: first.rows.concat(rows),
    lines: first.lines.concat(lines),
    sources: sources && first.sources!.concat(sources),
  };
}
