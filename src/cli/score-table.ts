import { counted } from "../input/errors.js";
import { kindOf } from "../kinds.js";
import type { Model } from "../model/format.js";
import { mapInOrder } from "../parallel/in-order.js";
import { type Progress, scoreRows, sumProgress } from "../parallel/jobs.js";
import type { Block } from "../table/format.js";
import { note } from "./failure.js";
import type { InputFlags, OutputFlags, WorkerFlags } from "./flags.js";
import { warnIfLong, withProgress } from "./progress.js";
import { createRunner } from "./runner.js";
import type { Data } from "./table/data.js";
import { openTable } from "./table/open.js";
import { Queries } from "./table/queries.js";
import { resultNames, writeTable } from "./table/write.js";
import type { Results } from "./table/writer.js";

export type ScoreFlags = InputFlags & OutputFlags & WorkerFlags;

/** The flags for a second table, in which the fitted columns are found by name. */
export function forOtherTable<Flags extends InputFlags>(flags: Flags): Flags {
  return { ...flags, columns: undefined, ignore: undefined, isBesideData: true };
}

/** Streams a file through a model, and writes each row with the model's outputs. `advice` is for a job that runs long. */
export async function scoreFile(path: string, model: Model, flags: ScoreFlags, advice?: string): Promise<void> {
  const table = await openTable(path, flags, { isLive: true, expectedNames: model.names });
  const queries = new Queries(table, model, flags);
  const total = (read: number): number => table.estimateRows(read);
  queries.note(await scoreBlocks(queries, model, flags, { blocks: table.blocks(), total, advice }));
}

/** The same for the rows that the model was fitted on. */
export async function scoreData({ frame }: Data, model: Model, flags: ScoreFlags, advice?: string): Promise<void> {
  const queries = new Queries(frame.table, model, {});
  await scoreBlocks(queries, model, flags, { blocks: frame.blocks, total: () => frame.rows, advice });
}

interface Job {
  blocks: AsyncIterable<Block> | Iterable<Block>;
  /** About how many rows there are, when so many have been read. */
  total(read: number): number;
  advice?: string;
}

/** Returns the number of rows that got no result. */
async function scoreBlocks(queries: Queries, model: Model, flags: ScoreFlags, job: Job): Promise<number> {
  const outputs = Object.entries(kindOf(model).outputs).filter(([name, { flagHelp }]) => !flagHelp || name in flags);
  const warnings = Object.entries(kindOf(model).outputs).flatMap(([name, { warning }]) =>
    warning?.appliesTo(model) ? [{ ...warning, name, rows: 0 }] : [],
  );
  const wanted = [...new Set([...outputs.map(([name]) => name), ...warnings.map(({ name }) => name)])];
  const columns = outputs.flatMap(([name, output]) =>
    output.columns(model).map((column) => ({ output: name, column, width: output.width?.(model) ?? 1 })),
  );
  const names = columns.map(({ column }) => column.name);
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
      const sources = columns.map(({ output }) => values[output]);
      const lacks = (row: number, k: number): boolean => Number.isNaN(sources[k][row * columns[k].width]);
      for (let row = 0; row < points.rows; row++) if (lacks(row, 0)) unanswered++;
      for (const warning of warnings)
        for (const value of values[warning.name]) warning.rows += Number(value < warning.below);
      return {
        block: view.blocks[0],
        value: (row, k) => (lacks(row, k) ? null : columns[k].column.cell(sources[k], row)),
      };
    }
    return writeTable(queries.table, { added, numeric: queries.numeric }, mapInOrder(job.blocks, score), flags);
  }
  // Rows that scroll by show progress enough, and a bar would break them up.
  await (flags.out === "-" && process.stdout.isTTY ? run() : withProgress("{value} rows scored", run));
  for (const warning of warnings)
    if (warning.rows > 0)
      note(`${queries.table.name}: ${warning.describe(counted(warning.rows, "row is", "rows are"))}`);
  return unanswered;
}
