import type { Command } from "commander";
import { UsageError } from "../failure.js";
import { checkPaths } from "../files.js";
import { addExamples, addInputFlags, addOutputFlags, addWorkerFlag, type InputFlags } from "../flags.js";
import { readModel } from "../model-file.js";
import { type ScoreFlags, scoreTable } from "../score-table.js";
import { matchFeatures } from "../table/columns.js";
import { Numbers } from "../table/numbers.js";
import { openTable } from "../table/open.js";

export function define(command: Command): void {
  command
    .description('Writes each row with its class in a column "predicted", or with its "depth" for a depth model.')
    .argument("<model>", "a file from datadepth train")
    .argument("<file>", 'a table of any length with the model\'s columns, in any order; "-" is the standard input')
    .option("--scores", 'add a column "score_<class>" for each class')
    .action(predict);
  addWorkerFlag(command);
  addInputFlags(command, "the columns that stand for the model's, in its order (default: those of the same names)");
  addOutputFlags(command);
  addExamples(
    command,
    "datadepth predict model.json new.csv",
    "datadepth predict model.json new.jsonl --scores --out scored.jsonl",
    "gunzip -c huge.csv.gz | datadepth predict model.json - --skip-invalid",
  );
}

async function predict(modelPath: string, path: string, flags: InputFlags & ScoreFlags): Promise<void> {
  checkPaths([modelPath, path], flags.out);
  const model = await readModel(modelPath);
  if (flags.scores && model.kind === "depth") throw new UsageError("a depth model has no classes. Remove --scores.");
  const input = await openTable(path, flags);
  await scoreTable(new Numbers(input, matchFeatures(input, model, flags), flags), model, flags);
}
