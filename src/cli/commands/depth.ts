import type { Command } from "commander";
import { COMPLETE_NUMBERS } from "../../analysis/data.js";
import { flagOf } from "../../analysis/flags.js";
import { fitDepth } from "../../depth/model.js";
import { notionOf, quickerOptions } from "../../depth/notions.js";
import { checkPaths } from "../files.js";
import { addExamples, addInputFlags, addOutputFlags, addWorkerFlag } from "../flags.js";
import { addDepthFlags, readDepthFlags } from "../library-flags.js";
import { forOtherTable, scoreData, scoreFile, type ScoreFlags } from "../score-table.js";
import { readData } from "../table/read.js";

export function define(command: Command): void {
  command
    .description('Writes each row with a column "depth": how central it is in the data, from 0 to 1.')
    .argument("<file>", 'the data; "-" is the standard input')
    .option("-p, --points <file>", "score the rows of this table, of any length, against the data")
    .action(depth);
  addWorkerFlag(command);
  addDepthFlags(command);
  addInputFlags(command);
  addOutputFlags(command);
  addExamples(
    command,
    "datadepth depth data.csv",
    "datadepth depth data.csv --notion halfspace --columns a,b",
    "datadepth depth reference.csv --points new.csv --out depths.csv",
  );
}

async function depth(path: string, flags: ScoreFlags & { points?: string }): Promise<void> {
  const choices = readDepthFlags(flags);
  checkPaths([path, flags.points], flags.out);
  const data = await readData(path, flags, { ...COMPLETE_NUMBERS, curves: notionOf(choices).takesCurves });
  const model = fitDepth(data.frame, { ...choices, ...data.options });
  const advice = adviseOn(quickerOptions(choices, data.frame.rows - model.input!.skippedRows, model.columns));
  if (flags.points === undefined) return scoreData(data, model, flags, advice);
  return scoreFile(flags.points, model, forOtherTable(flags), advice);
}

function adviseOn(changes: readonly Record<string, string>[]): string | undefined {
  const ways = changes.map((options) =>
    Object.entries(options)
      .map(([key, value]) => `${flagOf(key)} ${value}`)
      .join(" "),
  );
  if (ways.length === 0) return undefined;
  return `For a quicker answer use ${ways.join(" or ")}, or give a sample of the rows as the data and all of them as --points.`;
}
