import type { Classifier } from "../classify/classifier.js";
import type { DepthModel } from "../depth/model.js";
import { mapInOrder } from "../parallel/in-order.js";
import { type Progress, scoreRows, sumProgress } from "../parallel/jobs.js";
import type { OutputFlags, WorkerFlags } from "./flags.js";
import { warnIfLong, withProgress } from "./progress.js";
import { createRunner } from "./runner.js";
import type { NumericBlock, Numbers } from "./table/numbers.js";
import { resultNames, type Results, writeTable } from "./table/write.js";

export type ScoreFlags = OutputFlags & WorkerFlags & { scores?: boolean };

/** What the line about a long job needs: the number of rows, if they have been counted, and the quicker ways. */
export interface LongJob {
  rows?: number;
  advice?: string;
}

/** Streams a table through a model, and writes each row with its depth, or with its class and perhaps its scores. */
export async function scoreTable(
  numbers: Numbers,
  model: DepthModel | Classifier,
  flags: ScoreFlags,
  { rows, advice }: LongJob = {},
): Promise<void> {
  const withScores = flags.scores;
  const classes = model.kind === "classifier" ? model.classes : undefined;
  const scoreNames = withScores && classes ? classes.map((label) => `score_${label}`) : [];
  const added = resultNames(numbers, [classes ? "predicted" : "depth", ...scoreNames], flags);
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
      const { values, winners } = await scoreRows(runner, model, block.points, { signal, onProgress, withScores });
      if (!classes) return { block, value: (row) => values[row] };
      return { block, value: (row, k) => (k === 0 ? classes[winners[row]] : values[row * classes.length + k - 1]) };
    }
    return writeTable(numbers, added, mapInOrder(numbers.blocks(), score), flags);
  }
  // Rows that scroll by show progress enough, and a bar would break them up.
  return flags.out === "-" && process.stdout.isTTY ? run() : withProgress("{value} rows scored", run);
}
