// From rows of cells, as in CSV and workbooks, to a table: the header is taken off, and the rows' lengths are checked.
import { counted, show } from "../input/errors.js";
import { startOfNotes, withoutNotes } from "./footnotes.js";
import { type Block, type Cell, type Format, isBlank, type Rows, sliceRows, takeRows, textOf } from "./format.js";
import { findLayout } from "./header.js";
import { Names } from "./names.js";
import { commonest, isNumber, roughNumber } from "./numbers.js";
import { SPACES } from "./options.js";
import type { Reading } from "./reading.js";

/** `first` is the first of the rows, and `all` gives them all. */
export function gridFormat(
  first: Rows,
  all: (width: number) => AsyncIterable<Rows | Block> | Iterable<Rows>,
  reading: Reading,
  separator = ",",
): Omit<Format, "kind"> {
  if (first.rows.length === 0) throw reading.error("there is no table in it. Check that it was saved in full.");
  // In a table of words alone, nothing tells a note from a row.
  const mayHaveNotes = first.rows.some((row) => row.some(isNumber));
  const top = mayHaveNotes ? sliceRows(first, 0, startOfNotes(first, filledWidth(first.rows))) : first;
  const layout = findLayout(top, reading);
  const body = top.rows.slice(layout.firstData);
  const header = layout.header === undefined ? undefined : completeHeader(top.rows[layout.header].map(textOf), body);
  const width = header?.length ?? Math.min(filledWidth(body), commonest(body.map((row) => row.length))!);
  const { list: names } = new Names(reading, header ?? Array.from({ length: width }, (_, j) => String(j + 1)));
  const lastLineAbove = top.lines[layout.firstData - 1] ?? 0;

  function toBlock({ rows, lines, sources }: Rows, reject?: (row: Cell[], line: number) => void): Block {
    const kept: number[] = [];
    for (let i = 0; i < rows.length; i++) {
      if (lines[i] <= lastLineAbove) continue;
      if (rows[i].length === width) kept.push(i);
      else if (rows[i].length > width && lengthFilled(rows[i]) <= width) {
        // Spreadsheets leave separators after the last column.
        if (sources) sources[i] = "";
        kept.push(i);
      } else reject?.(rows[i], lines[i]);
    }
    const block = { lines, sources, cells: (column: number) => rows.map((row) => row[column]) };
    return kept.length === rows.length ? block : takeRows(block, kept);
  }

  function reject(row: Cell[], line: number): void {
    const start = show(row.map(textOf).join(separator === SPACES ? " " : separator));
    const problem = `line ${line} (${start}) has ${counted(row.length, "cell")}, but the table has ${counted(width, "column")}`;
    if (reading.options.skipInvalid) return reading.skip(line, () => problem);
    const hint =
      row.length < width
        ? `a missing value needs a cell too, such as NA`
        : `a cell with ${separator === SPACES ? "a space" : show(separator)} in it goes in quotes`;
    const skip = reading.caller.spell("skipInvalid", true);
    throw reading.error(`${problem}. Correct the row (${hint}), or pass ${skip}.`, "skipInvalid");
  }

  async function* blocks(): AsyncGenerator<Block, void> {
    const parts = mayHaveNotes ? withoutNotes(all(width), width, reading) : all(width);
    for await (const rows of parts) yield "cells" in rows ? rows : toBlock(rows, reject);
  }
  return { header, names, sample: toBlock(top), blocks };
}

/** Up to the last cell that holds anything. */
const lengthFilled = (row: Cell[]): number => row.findLastIndex((cell) => !isBlank(cell)) + 1;
const filledWidth = (rows: Cell[][]): number => rows.reduce((most, row) => Math.max(most, lengthFilled(row)), 0);

/** A cell for each column that holds anything. */
function completeHeader(header: string[], body: Cell[][]): string[] {
  const width = filledWidth(body);
  const cells = header.slice(0, Math.max(width, lengthFilled(header)));
  if (width !== cells.length + 1 || body.some((row) => row.length !== width)) return cells;
  // R's write.table puts nothing at all above the row names, which are distinct words or whole numbers.
  const first = body.map((row) => row[0]);
  const areNames = !first.some(isNumber) || first.every((cell, i) => roughNumber(cell) === i + 1);
  const areRising = first.length > 2 && first.every((cell, i) => i === 0 || Number(cell) > Number(first[i - 1]));
  const areRowNames = areNames || (areRising && first.every((cell) => /^\d+$/.test(textOf(cell))));
  return areRowNames && new Set(first).size === first.length ? ["", ...cells] : cells;
}
