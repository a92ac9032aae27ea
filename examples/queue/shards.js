// From a table to shards for the workers, and from a scored shard to lines of CSV.
import Papa from "papaparse";

const SHARD_ROWS = 5000;
/** Starts as a spreadsheet's formula does, and is not a number. */
const FORMULA = /^(?![+-]?\d*[.,]?\d*(e[+-]?\d+)?$)\s*[=+\-@]/i;

/** Each shard has its `rows` as the file has them, and a `frame` of the model's features that JSON can carry. */
export async function* shardsOf(table, features) {
  const lacking = features.find(({ name }) => !table.names.includes(name));
  if (lacking) throw new Error(`The input has no column "${lacking.name}", which the model needs.`);

  const start = (number) => ({ number, rows: [], frame: Object.fromEntries(features.map(({ name }) => [name, []])) });
  let shard = start(0);
  for await (const { frame, lines, cells } of table) {
    for (const [i, line] of lines.entries()) {
      for (const feature of features) shard.frame[feature.name].push(asJson(frame[feature.name][i], feature, line));
      if (shard.rows.push(cells(i)) < SHARD_ROWS) continue;
      yield shard;
      shard = start(shard.number + 1);
    }
  }
  if (shard.rows.length > 0) yield shard;
}

/** A worker would refuse text among numbers too, but only here is its line known. */
function asJson(cell, { name, type }, line) {
  if (cell === null || Number.isNaN(cell)) return null;
  if (type === "category") return typeof cell === "bigint" ? String(cell) : cell;
  if (Number.isFinite(Number(cell))) return Number(cell);
  throw new Error(`Line ${line}, column "${name}" is "${cell}", not a number. Correct it, or leave it empty.`);
}

/** Parquet and JSON may have lists and objects in their cells, and Parquet has NaN for a gap among numbers. */
function asText(cell) {
  if (Number.isNaN(cell)) return null;
  if (typeof cell !== "object" || cell === null) return cell;
  return JSON.stringify(cell, (_, value) => (typeof value === "bigint" ? String(value) : value));
}

export function csvOf(rows) {
  const cells = rows.map((row) => row.map(asText));
  return `${Papa.unparse(cells, { newline: "\n", escapeFormulae: FORMULA })}\n`;
}
