// Writes a table's rows again with more columns, in the form that they came in.
import { nameKey } from "../../input/frame/cells.js";
import type { Table } from "../../table/table.js";
import { writeText } from "../files.js";
import type { OutputFlags } from "../flags.js";
import type { Data } from "./data.js";
import { delimitedWriter } from "./write-delimited.js";
import { jsonWriter } from "./write-json.js";
import { nameTaken, type Result, type Results } from "./writer.js";

/** The new columns' names. Refuses those that the input has, so ask before any work is done. */
export function resultNames(table: Table, names: readonly string[], { prefix = "" }: OutputFlags): string[] {
  const added = names.map((name) => prefix + name);
  const keys = new Set(added.map(nameKey));
  const taken = table.names.find((name) => keys.has(nameKey(name)));
  if (taken !== undefined) throw nameTaken(table, "there is", taken);
  return added;
}

/** `numeric` lists the columns that were read as numbers, which JSON has as numbers too. */
export async function writeTable(
  table: Table,
  { added, numeric }: { added: readonly string[]; numeric: readonly string[] },
  results: AsyncIterable<Results> | Iterable<Results>,
  flags: OutputFlags,
): Promise<void> {
  const { kind } = table.format;
  const writer =
    flags.json || kind === "JSON Lines" || kind === "JSON array"
      ? jsonWriter(table, added, numeric, { asArray: kind === "JSON array" && !flags.json })
      : delimitedWriter(table, added, flags);
  async function* pieces(): AsyncGenerator<string | Uint8Array, void> {
    // The header waits for the first rows, so that a file that is refused there leaves no output.
    let { header } = writer;
    for await (const result of results) {
      const rows = writer.rows(result);
      yield header ? Buffer.concat([Buffer.from(header), Buffer.from(rows)]) : rows;
      header = "";
    }
    yield header + (writer.footer ?? "");
  }
  await writeText(flags.out, pieces());
  writer.finish?.();
}

/** Writes the rows that were fitted on. `value` gives the cell of one of the `added` columns, for a row of the frame. */
export function writeData(
  { frame, columns }: Data,
  added: readonly string[],
  value: (row: number, column: number) => Result,
  flags: OutputFlags,
): Promise<void> {
  function* results(): Generator<Results, void> {
    let end = 0;
    for (const block of frame.blocks) {
      const first = end;
      end += block.lines.length;
      yield { block, value: (row, column) => value(first + row, column) };
    }
  }
  const numeric = columns.flatMap(({ name, type }) => (type === "number" ? name : []));
  return writeTable(frame.table, { added, numeric }, results(), flags);
}
