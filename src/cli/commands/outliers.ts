import type { Command } from "commander";
import { counted, grouped } from "../../input/errors.js";
import { readOptions } from "../../input/options.js";
import { findOutliers, outlierOptions } from "../../summary/outliers.js";
import { asUsage, note } from "../failure.js";
import { checkPaths } from "../files.js";
import { addExamples, addInputFlags, addOutputFlags, type InputFlags, type OutputFlags } from "../flags.js";
import { addLibraryFlags, pick } from "../library-flags.js";
import { gatherPoints, openNumbers } from "../table/gather.js";
import { resultNames, type Results, writeTable } from "../table/write.js";

export function define(command: Command): void {
  command
    .description('Writes each row with its robust distance from the bulk, "outlier_score", and the verdict, "outlier".')
    .argument("<file>", 'the data; "-" is the standard input')
    .action(outliers);
  addLibraryFlags(command, "Options:", { outliers: { options: outlierOptions } });
  addInputFlags(command);
  addOutputFlags(command);
  addExamples(
    command,
    "datadepth outliers data.csv",
    "datadepth outliers data.csv --columns a,b,c --false-alarm-rate 0.001 --out flagged.csv",
  );
}

async function outliers(path: string, flags: InputFlags & OutputFlags): Promise<void> {
  const options = asUsage(() => readOptions(outlierOptions, pick(flags, Object.keys(outlierOptions.entries))));
  checkPaths([path], flags.out);
  const data = await openNumbers(path, flags, { twice: true });
  const added = resultNames(data, ["outlier_score", "outlier"], flags);
  const { scores, indices, cutoff } = findOutliers(await gatherPoints(data), options);

  async function* results(): AsyncGenerator<Results, void> {
    let first = 0;
    for await (const block of data.blocks()) {
      const own = scores.subarray(first, (first += block.points.rows));
      yield { block, value: (row, column) => (column === 0 ? own[row] : own[row] > cutoff) };
    }
  }
  await writeTable(data, added, results(), flags);
  const byChance = grouped(Math.round(options.falseAlarmRate * scores.length));
  note(
    `flagged ${grouped(indices.length)} of ${counted(scores.length, "row")}, with scores above ${cutoff.toFixed(2)}. ` +
      `Clean normal data would have about ${byChance}.`,
  );
}
