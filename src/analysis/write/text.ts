// A table's rows again with more columns, in the form that they came in.
import { nameKey } from "../../input/frame/names.js";
import { SPACES } from "../../table/options.js";
import type { Table } from "../../table/table.js";
import type { Data } from "../data.js";
import type { WritingFlags } from "../flags.js";
import { delimitedWriter } from "./delimited.js";
import { jsonWriter } from "./json.js";
import { nameTaken, type Result, type Results } from "./writer.js";

/** The new columns' names. Refuses those that the input has, so ask before any work is done. */
export function resultNames(table: Table, names: readonly string[], { prefix = "" }: WritingFlags): string[] {
  const added = names.map((name) => prefix + name);
  const keys = new Set(added.map(nameKey));
  const taken = table.names.find((name) => keys.has(nameKey(name)));
  if (taken !== undefined) throw nameTaken(table, "there is", taken);
  return added;
}

/** The form that a table's results are written in, by its usual extension. */
export function outputForm({ format: { kind, dialect } }: Table, { json }: WritingFlags): string {
  if (json || kind === "JSON Lines") return "jsonl";
  if (kind === "JSON array") return "json";
  return dialect?.separator === "\t" ? "tsv" : dialect?.separator === SPACES ? "txt" : "csv";
}

export type Text = AsyncGenerator<string | Uint8Array, void>;

/** `numeric` lists the columns that were read as numbers, which JSON has as numbers too. */
export async function* tableText(
  table: Table,
  { added, numeric }: { added: readonly string[]; numeric: readonly string[] },
  results: AsyncIterable<Results> | Iterable<Results>,
  flags: WritingFlags,
): Text {
  const form = outputForm(table, flags);
  const writer = form.startsWith("json")
    ? jsonWriter(table, added, numeric, { asArray: form === "json" })
    : delimitedWriter(table, added, flags);
  // The header waits for the first rows, so that a file that is refused there leaves no output.
  let { header } = writer;
  for await (const result of results) {
    const rows = writer.rows(result);
    if (header) yield header;
    yield rows;
    header = "";
  }
  yield header + (writer.footer ?? "");
  writer.finish?.();
}

/** The rows that were fitted on. `value` gives the cell of one of the `added` columns, for a row of the frame. */
export function dataText(
  { frame, columns }: Data,
  added: readonly string[],
  value: (row: number, column: number) => Result,
  flags: WritingFlags,
): Text {
  function* results(): Generator<Results, void> {
    let end = 0;
    for (const block of frame.blocks) {
      const first = end;
      end += block.lines.length;
      yield { block, value: (row, column) => value(first + row, column) };
    }
  }
  const numeric = columns.flatMap(({ name, type }) => (type === "number" ? name : []));
  return tableText(frame.table, { added, numeric }, results(), flags);
}
