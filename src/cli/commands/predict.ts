import type { Command } from "commander";
import { flagOf, UsageError } from "../../analysis/flags.js";
import { kindOf, kinds } from "../../kinds.js";
import type { Kind } from "../../model/kind.js";
import { checkPaths } from "../files.js";
import { addCurveFlags, addExamples, addInputFlags, addOutputFlags, addWorkerFlag } from "../flags.js";
import { readModel } from "../model-file.js";
import { scoreFile, type ScoreFlags } from "../score-table.js";

/** The outputs that are written only when their flag is given, each with its help. */
const optionalOutputs = new Map(
  Object.values<Kind>(kinds).flatMap(({ outputs }) =>
    Object.entries(outputs).flatMap(([name, { flagHelp }]) => (flagHelp ? [[name, flagHelp] as const] : [])),
  ),
);

export function define(command: Command): void {
  command
    .description('Writes each row with what the model says of it, such as its class in "predicted", or its "depth".')
    .argument("<model>", "a file from datadepth train")
    .argument("<file>", 'a table of any length with the model\'s columns, in any order; "-" is the standard input')
    .action(predict);
  for (const [name, help] of optionalOutputs) command.option(flagOf(name), help);
  addWorkerFlag(command);
  addInputFlags(command, {
    columns: "the columns that stand for the model's, in its order (default: those of the same names)",
  });
  addCurveFlags(command, { isOptional: true });
  addOutputFlags(command);
  addExamples(
    command,
    "datadepth predict model.json new.csv",
    "datadepth predict model.json new.jsonl --scores --out scored.jsonl",
    "datadepth predict model.json huge.parquet --out scored.csv",
  );
}

async function predict(modelPath: string, path: string, flags: ScoreFlags): Promise<void> {
  checkPaths([modelPath, path], flags.out);
  const model = await readModel(modelPath);
  const lacking = [...optionalOutputs.keys()].find((name) => name in flags && !(name in kindOf(model).outputs));
  if (lacking) throw new UsageError(`a ${model.kind} model has no ${lacking}. Remove ${flagOf(lacking)}.`);
  await scoreFile(path, model, flags);
}
