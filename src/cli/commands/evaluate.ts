import type { Command } from "commander";
import { type CrossValidation, planOptions, readValidationOptions } from "../../classify/cross-validate.js";
import { methods } from "../../classify/methods.js";
import { Totals } from "../../classify/validation/totals.js";
import { readQuerySample } from "../../input/data.js";
import { counted, InputError } from "../../input/errors.js";
import { compareLabels, type Label, type Training } from "../../input/labels.js";
import { readTraining } from "../../input/training.js";
import { fitModel, type JobOptions, scoreRows, validate } from "../../parallel/jobs.js";
import type { Runner } from "../../parallel/tasks.js";
import { asUsage, UsageError } from "../failure.js";
import { checkPaths, nameOf, writeText } from "../files.js";
import { addExamples, addInputFlags, addLabelFlags, addWorkerFlag } from "../flags.js";
import type { InputFlags, LabelFlags, WorkerFlags } from "../flags.js";
import { addClassifierFlags, flagOf, pick, readClassifierFlags } from "../library-flags.js";
import { withProgress } from "../progress.js";
import { type Entry, formatReport } from "../report.js";
import { createRunner } from "../runner.js";
import { gatherLabelled, type NamedPoints } from "../table/gather.js";
import { Classes } from "../table/labels.js";

type Flags = InputFlags & LabelFlags & WorkerFlags & { method?: string; test?: string; json?: boolean };
type Design = ReturnType<typeof readValidationOptions>;

export function define(command: Command): void {
  command
    .description("Estimates a classifier's error on new rows, by stratified cross-validation or on a test file.")
    .argument("<file>", 'the labelled data; "-" is the standard input')
    .option("-t, --test <file>", "train on all of the data, and test on this table")
    .option("--json", "print the result as JSON")
    .action(evaluate);
  addLabelFlags(command, { required: true });
  addWorkerFlag(command);
  addClassifierFlags(command, 'one classifier, several to compare (a,b), or "all"', {
    splits: { options: planOptions },
  });
  addInputFlags(command);
  addExamples(
    command,
    "datadepth evaluate iris.csv --label class",
    "datadepth evaluate iris.csv --label class --method lda,qda,max-depth --folds 5 --repeats 10",
    "datadepth evaluate train.csv --label class --test test.csv --method max-depth --notion halfspace --json",
  );
}

async function evaluate(path: string, flags: Flags): Promise<void> {
  const designs = readDesigns(flags);
  checkPaths([path, flags.test]);
  const classes = new Classes(flags.exactLabels);
  const data = await gatherLabelled(path, flags, classes);
  const test = flags.test === undefined ? undefined : await gatherLabelled(flags.test, flags, classes, data.x);
  const training = readTraining(data.x, classes.labelsOf(data.indices));
  const runner = createRunner(flags);

  const entries: Entry[] = [];
  await withProgress("evaluating", async (report) => {
    for (const design of designs) {
      const job: JobOptions = {
        onProgress: ({ done, total }) => report({ done: entries.length + done / total, total: designs.length }),
      };
      const { method } = design.choices;
      try {
        const result = test
          ? await testOn(runner, training, design, test.x, classes.labelsOf(test.indices), job)
          : await validate(runner, { ...design, training }, job);
        entries.push({ method, options: design.choices, ...result });
      } catch (error) {
        // In a comparison, one method that does not suit the data should not hide the others.
        const isLastHope = entries.length === designs.length - 1 && entries.every((entry) => "refused" in entry);
        if (!(error instanceof InputError) || isLastHope) throw error;
        entries.push({ method, options: design.choices, refused: error.message });
      }
    }
  });

  const how = test
    ? `Tested on ${counted(test.indices.length, "row")} of ${nameOf(flags.test!)}`
    : describePlan(designs[0], training);
  await writeText("-", [
    flags.json
      ? `${JSON.stringify(entries.map((entry) => ({ ...entry, scores: undefined })))}\n`
      : formatReport(training, how, entries),
  ]);
}

function readDesigns(flags: Flags): Design[] {
  const planKeys = Object.keys(planOptions.entries);
  const plan = pick(flags, planKeys);
  const needless = Object.keys(plan).find((key) => key !== "seed");
  if (flags.test !== undefined && needless)
    throw new UsageError(`--test fixes the split, so ${flagOf(needless)} does not apply. Remove one of them.`);
  const names = flags.method === "all" ? Object.keys(methods) : flags.method?.split(",").map((name) => name.trim());
  return readClassifierFlags(flags, names ?? [undefined], planKeys).map((options) =>
    asUsage(() => readValidationOptions({ ...options, ...plan })),
  );
}

/** A class that only the test rows have gets a row in the confusion matrix, all of it errors. */
async function testOn(
  runner: Runner,
  training: Training,
  { choices }: Design,
  x: NamedPoints,
  labels: readonly Label[],
  job: JobOptions,
): Promise<CrossValidation> {
  const model = await fitModel(runner, "classifier", { training, choices }, {});
  const points = readQuerySample({ ...x, names: undefined }, model);
  const { predict, scores } = await scoreRows(runner, model, points, ["predict", "scores"], job);

  const classes = [...new Set([...training.classes, ...labels])].sort(compareLabels);
  const places = new Map(classes.map((label, k) => [label, k]));
  const own = training.classes.map((label) => places.get(label)!);
  const widened = new Float64Array(labels.length * classes.length);
  scores.forEach(
    (score, cell) => (widened[Math.floor(cell / own.length) * classes.length + own[cell % own.length]] = score),
  );
  const totals = new Totals(
    classes,
    Int32Array.from(labels, (label) => places.get(label)!),
  );
  const rows = Int32Array.from(labels.keys());
  totals.add({ index: 0, rows, winners: predict.map((winner) => own[winner] ?? NaN), scores: widened });
  return totals.summarize({ rows: labels.length, designEffect: 1 });
}

function describePlan({ plan }: Design, { sample }: Training): string {
  const { folds, testShare, repeats } = plan;
  if (testShare !== undefined) return `${counted(repeats, "random split")}, testing on ${testShare} of the rows`;
  return `${Math.min(folds, sample.rows)}-fold cross-validation${repeats > 1 ? `, ${repeats} times over` : ""}`;
}
