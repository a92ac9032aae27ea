import { kindOf } from "../kinds.js";
import type { Model } from "../model/format.js";
import { mapInOrder } from "../parallel/in-order.js";
import { type Progress, scoreRows, sumProgress } from "../parallel/jobs.js";
import type { OutputFlags, WorkerFlags } from "./flags.js";
import { warnIfLong, withProgress } from "./progress.js";
import { createRunner } from "./runner.js";
import type { NumericBlock, Numbers } from "./table/numbers.js";
import { resultNames, type Results, writeTable } from "./table/write.js";

export type ScoreFlags = OutputFlags & WorkerFlags;

/** What the line about a long job needs: the number of rows, if they have been counted, and the quicker ways. */
export interface LongJob {
  rows?: number;
  advice?: string;
}

/** Streams a table through a model, and writes each row with the columns of the model's outputs. */
export async function scoreTable(
  numbers: Numbers,
  model: Model,
  flags: ScoreFlags,
  { rows, advice }: LongJob = {},
): Promise<void> {
  const outputs = Object.entries(kindOf(model).outputs).filter(([name, { flagHelp }]) => !flagHelp || name in flags);
  const wanted = outputs.map(([name]) => name);
  const columns = outputs.flatMap(([name, output]) =>
    output.columns(model).map((column) => ({ output: name, column })),
  );
  const added = resultNames(
    numbers,
    columns.map(({ column }) => column.name),
    flags,
  );
  const runner = createRunner(flags);

  function run(report?: (progress: Progress) => void): Promise<void> {
    let read = 0;
    const warn = warnIfLong(advice);
    const progressOfBlock = sumProgress((done) => {
      const progress = { done, total: rows ?? numbers.input.estimateRows(read) };
      warn(progress);
      report?.(progress);
    });
    async function score(block: NumericBlock, signal: AbortSignal): Promise<Results> {
      read += block.points.rows;
      const onProgress = progressOfBlock();
      const values = await scoreRows(runner, model, block.points, wanted, { signal, onProgress });
      const sources = columns.map(({ output }) => values[output]);
      return { block, value: (row, k) => columns[k].column.cell(sources[k], row) };
    }
    return writeTable(numbers, added, mapInOrder(numbers.blocks(), score), flags);
  }
  // Rows that scroll by show progress enough, and a bar would break them up.
  return flags.out === "-" && process.stdout.isTTY ? run() : withProgress("{value} rows scored", run);
}
