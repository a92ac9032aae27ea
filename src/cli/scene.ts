// Reads the points that `datadepth plot` draws.
import type * as Plot from "@observablehq/plot";
import { COMPLETE_NUMBERS, type Data } from "../analysis/data.js";
import type { InputFlags } from "../analysis/flags.js";
import { namesRows } from "../analysis/ids.js";
import { Classes } from "../analysis/labels.js";
import { keepRows, readSample } from "../input/data.js";
import { counted, grouped, InputError, listed } from "../input/errors.js";
import type { Label } from "../input/labels.js";
import { evenlySpread } from "../plot/layout.js";
import { textOf } from "../table/format.js";
import { note } from "./failure.js";
import { legible, PLAIN_COLOR } from "./figure.js";
import { readData } from "./table/read.js";

export interface SceneFlags extends InputFlags {
  log?: "x" | "y" | "xy";
  names?: string;
}

/** The table, as the marks take it: the data are the rows' indices. */
export interface Scene {
  points: { data: Float64Array; columns: number; names: readonly string[] };
  rows: number[];
  /** The rows that get a dot. */
  dotted: (i: number) => boolean;
  columns: ((i: number) => number)[];
  labels: Label[];
  /** What to call each row in the figure. */
  nameRows: () => string[];
  color: Plot.ChannelValueSpec;
}

/** More dots than this would hide the shapes, and make a file that is slow to open. */
const MOST_DOTS = 5000;

export const isLog = ({ log }: SceneFlags, column: number): boolean => log?.includes("xy"[column]) ?? false;

export async function readScene(path: string, flags: SceneFlags): Promise<Scene> {
  const { label } = flags;
  const classes = label === undefined ? undefined : new Classes(flags.exactLabels);
  const data = await readData(path, flags, { ...COMPLETE_NUMBERS, classes, roles: { names: flags.names } });
  const complete = readSample(data.frame, "data", data.options, COMPLETE_NUMBERS);
  const inTable = (i: number): number => complete.frame!.keptRows?.[i] ?? i;
  const labelled = new Int32Array(complete.rows)
    .map((_, i) => i)
    .filter((i) => !classes || data.indices[inTable(i)] >= 0);

  const logged = [...complete.names!.keys()].filter((j) => isLog(flags, j));
  const kept = labelled.filter((i) => logged.every((j) => complete.data[i * complete.columns + j] > 0));
  if (kept.length < labelled.length) {
    const cause = `a value of 0 or less in ${listed(logged.map((j) => complete.names![j]))}`;
    if (kept.length === 0) throw new InputError(data.frame.subject, `every row has ${cause}. Remove --log.`);
    note(`leaving out ${counted(labelled.length - kept.length, "row")} with ${cause}, which a log axis cannot show.`);
  }

  const sample = kept.length < complete.rows ? keepRows(complete, kept) : complete;
  const points = { data: sample.data, columns: sample.columns, names: sample.names! };
  const labels = (classes?.labelsOf(kept.map((i) => data.indices[inTable(i)])) ?? []).map((name) =>
    typeof name === "string" ? legible(name) : name!,
  );
  const rows = Array.from({ length: sample.rows }, (_, i) => i);
  if (rows.length > MOST_DOTS)
    note(`all ${counted(rows.length, "row")} count, but only about ${grouped(MOST_DOTS)} are drawn as dots.`);
  return {
    points,
    rows,
    dotted: (i) => evenlySpread(i) < MOST_DOTS / rows.length,
    columns: points.names.map((_, j) => (i) => points.data[i * points.columns + j]),
    labels,
    nameRows: () => namesOf(data, kept.map(inTable)),
    color: label === undefined ? PLAIN_COLOR : { value: labels, scale: "color" },
  };
}

/** A row goes by its cell under --names, or else by its id, or else by its line. */
function namesOf({ frame, columns, roles }: Data, rows: Int32Array): string[] {
  const isDrawn = (name: string): boolean => columns.some((column) => column.name === name);
  const column = roles.names ?? frame.names.find((name) => !isDrawn(name) && holdsIds(frame, name));
  const cells = column === undefined ? [] : frame.cells(column);
  return Array.from(rows, (row) => legible(textOf(cells[row]).trim()) || frame.place(row));
}

function holdsIds(frame: Data["frame"], name: string): boolean {
  try {
    return namesRows(frame.column(name), frame.rows);
  } catch (error) {
    // Numbers with a doubtful decimal mark are no ids, and no reason to refuse a figure of other columns.
    if (error instanceof InputError) return false;
    throw error;
  }
}
