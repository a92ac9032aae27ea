import type { Command } from "commander";
import { fitDepth } from "../../depth/model.js";
import { quickerOptions } from "../../depth/notions.js";
import { checkPaths } from "../files.js";
import { addExamples, addInputFlags, addOutputFlags, addWorkerFlag, type InputFlags } from "../flags.js";
import { addDepthFlags, flagOf, readDepthFlags } from "../library-flags.js";
import { type ScoreFlags, scoreTable } from "../score-table.js";
import { matchFeatures } from "../table/columns.js";
import { gatherPoints, openNumbers } from "../table/gather.js";
import { Numbers } from "../table/numbers.js";
import { openTable } from "../table/open.js";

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

async function depth(path: string, flags: InputFlags & ScoreFlags & { points?: string }): Promise<void> {
  const choices = readDepthFlags(flags);
  checkPaths([path, flags.points], flags.out);
  const data = await openNumbers(path, flags, { twice: flags.points === undefined });
  const sample = await gatherPoints(data);
  const model = fitDepth(sample, choices);
  const rows = sample.data.length / sample.columns;
  const advice = adviseOn(quickerOptions(choices, rows, sample.columns));
  if (flags.points === undefined) return scoreTable(data, model, flags, { rows, advice });
  const points = await openTable(flags.points, flags);
  return scoreTable(new Numbers(points, matchFeatures(points, model), flags), model, flags, { advice });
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
