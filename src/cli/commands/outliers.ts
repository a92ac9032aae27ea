import type { Command } from "commander";
import { readSample } from "../../input/data.js";
import { counted, grouped } from "../../input/errors.js";
import { readOptions } from "../../input/options.js";
import { findOutliers, outlierOptions } from "../../summary/outliers.js";
import { asUsage, note } from "../failure.js";
import { checkPaths } from "../files.js";
import { addExamples, addInputFlags, addOutputFlags, type InputFlags, type OutputFlags } from "../flags.js";
import { addLibraryFlags, pick } from "../library-flags.js";
import { COMPLETE_NUMBERS, readData } from "../table/data.js";
import { resultNames, writeData } from "../table/write.js";
import type { Result } from "../table/writer.js";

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
  const data = await readData(path, flags, COMPLETE_NUMBERS);
  const added = resultNames(data.frame.table, ["outlier_score", "outlier"], flags);
  const { frame, ...sample } = readSample(data.frame, "data", data.options, COMPLETE_NUMBERS);
  const { scores, indices, cutoff } = findOutliers(
    { data: sample.data, columns: sample.columns, names: sample.names },
    options,
  );

  const byRow = new Float64Array(data.frame.rows).fill(NaN);
  scores.forEach((score, i) => (byRow[frame!.keptRows?.[i] ?? i] = score));
  const value = (row: number, k: number): Result =>
    Number.isNaN(byRow[row]) ? null : k === 0 ? byRow[row] : byRow[row] > cutoff;
  await writeData(data, added, value, flags);
  const byChance = grouped(Math.round(options.falseAlarmRate * scores.length));
  note(
    `flagged ${grouped(indices.length)} of ${counted(scores.length, "row")}, with scores above ${cutoff.toFixed(2)}. ` +
      `Clean normal data would have about ${byChance}.`,
  );
}
