import { type Curves, curvesIn, type ModelGrid } from "../analysis/curves.js";
import type { Data } from "../analysis/data.js";
import type { CurveFlags, InputFlags, OutputFlags } from "../analysis/flags.js";
import { dataText, resultNames, tableText } from "../analysis/write/text.js";
import type { Results } from "../analysis/write/writer.js";
import { counted } from "../input/errors.js";
import { columnsCalled } from "../input/frame/names.js";
import { kindOf } from "../kinds.js";
import type { Model } from "../model/format.js";
import type { Values } from "../model/kind.js";
import { mapInOrder } from "../parallel/in-order.js";
import { type Progress, scoreRows, sumProgress } from "../parallel/jobs.js";
import type { Block } from "../table/format.js";
import { note } from "./failure.js";
import { writeText } from "./files.js";
import type { WorkerFlags } from "./flags.js";
import { warnIfLong, withProgress } from "./progress.js";
import { createRunner } from "./runner.js";
import { openTable } from "./table/open.js";
import { Queries } from "./table/queries.js";
import { readRows } from "./table/read.js";

export type ScoreFlags = InputFlags & CurveFlags & OutputFlags & WorkerFlags;

/** The flags for a second table, in which the fitted columns are found by name. */
export function forOtherTable<Flags extends InputFlags>(flags: Flags): Flags {
  return { ...flags, columns: undefined, ignore: undefined, isBesideData: true };
}

/** Streams a file through a model, and writes each row with the model's outputs. `advice` is for a job that runs long. */
export async function scoreFile(path: string, model: Model, flags: ScoreFlags, advice?: string): Promise<void> {
  const table = await openTable(path, flags, { isLive: true, expectedNames: model.names });
  const onto = gridOf(model);
  if (onto && flags.columns === undefined && onto.names.some((name) => columnsCalled(table, name).length === 0)) {
    const ifShort = kindOf(model).scoresGaps ? "scored" : "skipped";
    return scoreCurves(curvesIn(await readRows(table), { ...flags, grid: undefined }, { onto, ifShort }), model, flags);
  }
  const queries = new Queries(table, model, flags);
  const total = (read: number): number => table.estimateRows(read);
  queries.note(await scoreBlocks(queries, model, flags, { blocks: table.blocks(), total, advice }));
}

/** The same for the rows that the model was fitted on. */
export async function scoreData({ frame }: Data, model: Model, flags: ScoreFlags, advice?: string): Promise<void> {
  const queries = new Queries(frame.table, model, {});
  await scoreBlocks(queries, model, flags, { blocks: frame.blocks, total: () => frame.rows, advice });
}

/** The grid of a model that was fitted on curves, onto which curves with other times can be put. */
function gridOf({ names, options }: Model): ModelGrid | undefined {
  const { grid } = options as { grid?: number[] };
  return names && grid?.length === names.length && grid[0] < grid[1] ? { names, positions: grid } : undefined;
}

/** Writes each of the table's rows with the outputs for its curve. */
async function scoreCurves({ source, values, curveOf }: Curves, model: Model, flags: ScoreFlags): Promise<void> {
  const { wanted, names, cellsOf } = outputsOf(model, flags);
  const added = resultNames(source.frame.table, names, flags);
  const { data, rows, columns } = values;
  const points = { data, rows, columns, subject: source.frame.subject, mayHaveGaps: true };
  const cell = cellsOf(await scoreRows(createRunner(flags), model, points, wanted, {}));
  await writeText(
    flags.out,
    dataText(source, added, (row, k) => (curveOf(row) < 0 ? null : cell(curveOf(row), k)), flags),
  );
}

interface Outputs {
  wanted: string[];
  /** The columns that they add to a table. */
  names: string[];
  /** Gives a row's cell in one of those, which is null if the row has no result. */
  cellsOf: (values: Record<string, Values>) => Results["value"];
}

function outputsOf(model: Model, flags: ScoreFlags): Outputs {
  const outputs = Object.entries(kindOf(model).outputs).filter(([name, { flagHelp }]) => !flagHelp || name in flags);
  const columns = outputs.flatMap(([name, output]) =>
    output.columns(model).map((column) => ({ output: name, column, width: output.width?.(model) ?? 1 })),
  );
  return {
    wanted: outputs.map(([name]) => name),
    names: columns.map(({ column }) => column.name),
    cellsOf(values) {
      const sources = columns.map(({ output }) => values[output]);
      return (row, k) =>
        Number.isNaN(sources[k][row * columns[k].width]) ? null : columns[k].column.cell(sources[k], row);
    },
  };
}

interface Job {
  blocks: AsyncIterable<Block> | Iterable<Block>;
  /** About how many rows there are, when so many have been read. */
  total(read: number): number;
  advice?: string;
}

/** Counts among every `step`-th value. */
function countWhere(values: Values, test: (value: number) => boolean, step = 1): number {
  let count = 0;
  for (let i = 0; i < values.length; i += step) count += +test(values[i]);
  return count;
}

/** Returns the number of rows that got no result. */
async function scoreBlocks(queries: Queries, model: Model, flags: ScoreFlags, job: Job): Promise<number> {
  const { wanted: written, names, cellsOf } = outputsOf(model, flags);
  const warnings = Object.entries(kindOf(model).outputs).flatMap(([name, { warning }]) =>
    warning?.appliesTo(model) ? [{ ...warning, name, rows: 0 }] : [],
  );
  const wanted = [...new Set([...written, ...warnings.map(({ name }) => name)])];
  const added = resultNames(queries.table, names, flags);
  const runner = createRunner(flags);
  let unanswered = 0;

  function run(report?: (progress: Progress) => void): Promise<void> {
    let read = 0;
    const warn = warnIfLong(job.advice);
    const progressOfBlock = sumProgress((done) => {
      const progress = { done, total: job.total(read) };
      warn(progress);
      report?.(progress);
    });
    async function score(block: Block, signal: AbortSignal): Promise<Results> {
      const { view, points } = queries.read([block]);
      read += points.rows;
      const values = await scoreRows(runner, model, points, wanted, { signal, onProgress: progressOfBlock() });
      const first = values[written[0]];
      unanswered += countWhere(first, Number.isNaN, first.length / points.rows);
      for (const warning of warnings)
        warning.rows += countWhere(values[warning.name], (value) => value < warning.below);
      return { block: view.blocks[0], value: cellsOf(values) };
    }
    return writeText(
      flags.out,
      tableText(queries.table, { added, numeric: queries.numeric }, mapInOrder(job.blocks, score), flags),
    );
  }
  // Rows that scroll by show progress enough, and a bar would break them up.
  await (flags.out === "-" && process.stdout.isTTY ? run() : withProgress("{value} rows scored", run));
  for (const warning of warnings)
    if (warning.rows > 0)
      note(`${queries.table.subject}: ${warning.describe(counted(warning.rows, "row is", "rows are"))}`);
  return unanswered;
}
