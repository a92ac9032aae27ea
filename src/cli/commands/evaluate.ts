import type { Command } from "commander";
import { findColumn } from "../../analysis/columns.js";
import type { Observations } from "../../analysis/curves.js";
import { compareMethods, describePlan, type Design, entriesAsJson } from "../../analysis/evaluate.js";
import { type CurveFlags, flagOf, type InputFlags, UsageError } from "../../analysis/flags.js";
import { Classes, noteUnlabelled } from "../../analysis/labels.js";
import {
  type CrossValidation,
  planOptions,
  readValidation,
  readValidationOptions,
} from "../../classify/cross-validate.js";
import { methods } from "../../classify/methods.js";
import { Totals } from "../../classify/validation/totals.js";
import { counted, InputError, show } from "../../input/errors.js";
import { featureOf } from "../../input/frame/features.js";
import { compareLabels, type Label, type Training } from "../../input/labels.js";
import { type Sample, takeRows } from "../../input/points.js";
import { fitModel, type JobOptions, scoreRows, validate } from "../../parallel/jobs.js";
import type { Runner } from "../../parallel/tasks.js";
import { asUsage } from "../failure.js";
import { checkPaths, nameOf, writeText } from "../files.js";
import { addCurveFlags, addExamples, addInputFlags, addWorkerFlag, type WorkerFlags } from "../flags.js";
import { addClassifierFlags, pick, readClassifierFlags } from "../library-flags.js";
import { withProgress } from "../progress.js";
import { formatReport } from "../report.js";
import { createRunner } from "../runner.js";
import { forOtherTable } from "../score-table.js";
import { openTable } from "../table/open.js";
import { Queries } from "../table/queries.js";
import { readCurves, readObservations, readRows } from "../table/read.js";

type Flags = InputFlags &
  CurveFlags &
  WorkerFlags & { method?: string; test?: string; groups?: string; json?: boolean };
type Test = { points: Sample; indices: Int32Array };

export function define(command: Command): void {
  command
    .description("Estimates a classifier's error on new rows, by stratified cross-validation or on a test file.")
    .argument("<file>", 'the labelled data; "-" is the standard input')
    .option("-t, --test <file>", "train on all of the data, and test on this table")
    .option("--groups <column>", "hold out together the rows that agree in this column, such as a patient's")
    .option("--json", "print the result as JSON")
    .action(evaluate);
  addWorkerFlag(command);
  addClassifierFlags(command, 'one classifier, several to compare (a,b), or "all"', {
    splits: { options: planOptions },
  });
  addInputFlags(command, { classes: "required", categories: true });
  addCurveFlags(command, { isOptional: true, classifies: true });
  addExamples(
    command,
    "datadepth evaluate iris.csv --label class",
    "datadepth evaluate iris.csv --label class --method lda,qda,max-depth --folds 5 --repeats 10",
    "datadepth evaluate train.csv --label class --test test.csv --method max-depth --notion halfspace --json",
    "datadepth evaluate growth.csv --label sex --curves",
  );
}

async function evaluate(path: string, flags: Flags): Promise<void> {
  const designs = readDesigns(flags);
  checkPaths([path, flags.test]);
  const classes = new Classes(flags.exactLabels);
  const data = await readObservations(path, flags, { classes, roles: { groups: flags.groups } });
  const readOther = flags.curves ? readTestCurves : readTest;
  const test = flags.test === undefined ? undefined : await readOther(flags.test, data, classes, flags);
  const { groups } = data.roles;
  const { training, subjects } = readValidation(data.frame, classes.labelsOf(data.indices), {
    ...data.options,
    curves: flags.curves,
    groups: groups === undefined ? undefined : data.frame.cells(groups),
  });
  const runner = createRunner(flags);
  if (flags.curves) for (const design of designs) design.choices = { ...design.choices, grid: data.options.grid };

  const entries = await withProgress("evaluating", (report) =>
    compareMethods(designs, report, (design, job) =>
      test
        ? testOn(runner, training, design, test.points, classes.labelsOf(test.indices) as Label[], job)
        : validate(runner, { ...design, training, subjects }, job),
    ),
  );

  const how = test
    ? `Tested on ${counted(test.indices.length, "row")} of ${nameOf(flags.test!)}`
    : describePlan(designs[0], subjects?.count ?? training.sample.rows) +
      (groups === undefined ? "" : `, by ${show(groups)}`);
  await writeText("-", [flags.json ? entriesAsJson(entries) : formatReport(training, how, entries)]);
}

function readDesigns(flags: Flags): Design[] {
  const planKeys = Object.keys(planOptions.entries);
  const plan = pick(flags, planKeys);
  const needless = Object.keys(pick(flags, [...planKeys, "groups"])).find((key) => key !== "seed");
  if (flags.test !== undefined && needless)
    throw new UsageError(`--test fixes the split, so ${flagOf(needless)} does not apply. Remove one of them.`);
  const names = flags.method === "all" ? Object.keys(methods) : flags.method?.split(",").map((name) => name.trim());
  return readClassifierFlags(flags, names ?? [undefined], planKeys).map((options) =>
    asUsage(() => readValidationOptions({ ...options, ...plan })),
  );
}

/** The labelled rows of a test file, in the columns of the data. */
async function readTest(path: string, { columns }: Observations, classes: Classes, flags: Flags): Promise<Test> {
  const features = columns.map(featureOf);
  const names = features.map(({ name }) => name);
  const table = await openTable(path, flags, { expectedNames: names });
  const label = findColumn(table, flags.label!, "Give the test file the same columns as the data.");
  const queries = new Queries(table, { columns: names.length, names, features }, forOtherTable(flags));
  const { view, points } = queries.read((await readRows(table)).blocks);
  const indices = classes.read(view, label);
  queries.note();
  noteUnlabelled(view, label, indices);
  return labelledRows(points, indices);
}

/** The same for curves, on the grid of the data. */
async function readTestCurves(path: string, data: Observations, classes: Classes, flags: Flags): Promise<Test> {
  const onto = { names: data.frame.names, positions: data.options.grid! };
  const { values, indices } = await readCurves(path, forOtherTable(flags), { classes, onto, ifShort: "skipped" });
  return labelledRows({ ...values, subject: nameOf(path), mayHaveGaps: true }, indices);
}

function labelledRows(points: Sample, indices: Int32Array): Test {
  const labelled = indices.map((_, i) => i).filter((i) => indices[i] >= 0);
  if (labelled.length === 0) throw new InputError(points.subject, "no row is left to test on. Give rows with labels.");
  return { points: takeRows(points, labelled), indices: labelled.map((i) => indices[i]) };
}

/** A class that only the test rows have gets a row in the confusion matrix, all of it errors. */
async function testOn(
  runner: Runner,
  training: Training,
  { choices }: Design,
  points: Sample,
  labels: readonly Label[],
  job: JobOptions,
): Promise<CrossValidation> {
  const model = await fitModel(runner, "classifier", { training, choices }, {});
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
