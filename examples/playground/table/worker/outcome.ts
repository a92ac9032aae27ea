// What each analysis takes and gives.
import type { Data } from "#datadepth/analysis/data.js";
import type { Result } from "#datadepth/analysis/write/writer.js";
import type { TableView } from "#datadepth/table/view.js";
import type { Reporter } from "../../worker-calls.js";
import type { Findings, Outline, Saved } from "../report.js";
import type { Flags, Settings } from "../settings.js";

export interface Task {
  whole: TableView;
  outline: Outline;
  settings: Settings;
  flags: Flags;
  reporter: Reporter;
}

type Text = Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

/** The items of an analysis, as they are listed. */
export interface Items {
  title: string;
  order: Int32Array;
  /** The names of the results, and one of them for an item. */
  results: string[];
  result(item: number, k: number): Result;
  /** For items that are not the rows: an item's first row, and its name. */
  rowOf?: (item: number) => number;
  nameOf?: (item: number) => string;
}

export interface Outcome {
  data: Data;
  findings: Omit<Findings, "saves">;
  items?: Items;
  saves: Partial<Record<Saved, () => Text>>;
}

/** The indices of the keys, from the greatest to the least, with NaN last. */
export function descending(keys: Float64Array): Int32Array {
  const ranks = keys.map((key) => (Number.isNaN(key) ? -Number.MAX_VALUE : key));
  return Int32Array.from(keys.keys()).sort((a, b) => ranks[b] - ranks[a] || a - b);
}

export const asJson = (value: unknown): Text => [`${JSON.stringify(value)}\n`];
