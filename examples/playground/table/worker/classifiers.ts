import { type ClassifierOptions, type CrossValidation, fitClassifier, type Label } from "datadepth";
import { dataIn } from "#datadepth/analysis/data.js";
import { compareMethods, describePlan, entriesAsJson } from "#datadepth/analysis/evaluate.js";
import { evaluationReport } from "#datadepth/analysis/evaluation-report.js";
import { Classes } from "#datadepth/analysis/labels.js";
import { readValidation, readValidationOptions } from "#datadepth/classify/cross-validate.js";
import { methodOf, type MethodName, methods, readClassifierOptions } from "#datadepth/classify/methods.js";
import { validate } from "#datadepth/parallel/jobs.js";
import { onThisThread } from "#datadepth/parallel/tasks.js";
import { commandLine } from "../settings.js";
import { asJson, descending, type Items, type Outcome, type Task } from "./outcome.js";

const takesPriors = (method: MethodName): boolean =>
  "priors" in methodOf(readClassifierOptions({ method })).options.entries;

/** Each row with the class that scored highest when it was held out. The surest mistakes come first. */
function heldOut({ classes, scores }: CrossValidation, truth: (Label | null)[]): { items: Items; flagged: number[] } {
  const scoresOf = (row: number): Float64Array =>
    scores.data.subarray(row * classes.length, (row + 1) * classes.length);
  const winners = truth.map((_, row) => scoresOf(row).indexOf(Math.max(...scoresOf(row))));
  const leads = Float64Array.from(truth, (label, row) => {
    const own = classes.indexOf(label!);
    return Math.max(...scoresOf(row).filter((_, k) => k !== own)) - scoresOf(row)[own];
  });
  const order = descending(leads);
  return {
    items: {
      title: "Rows, the surest mistakes first",
      order,
      results: ["predicted when held out"],
      result: (row) => classes[winners[row]] ?? null,
    },
    flagged: Array.from(order).filter((row) => leads[row] > 0),
  };
}

export async function classifiers({ whole, settings, flags, reporter }: Task): Promise<Outcome> {
  const { method, priors } = settings;
  const classes = new Classes(flags.exactLabels);
  const data = dataIn(whole, flags, { classes });
  const labels = classes.labelsOf(data.indices);
  const { training, subjects } = readValidation(data.frame, labels, data.options);
  const designs = (method ? [method] : (Object.keys(methods) as MethodName[])).map((method) =>
    readValidationOptions({ method, ...(takesPriors(method) && { priors }) }),
  );
  reporter.onStep("Cross-validating…");
  const entries = await compareMethods(designs, reporter.onProgress, (design, job) =>
    validate(onThisThread, { ...design, training, subjects }, job),
  );

  const report = evaluationReport(training, describePlan(designs[0], subjects?.count ?? training.sample.rows), entries);
  const { best } = report;
  const { items, flagged } = heldOut(best, labels);
  const options = { ...best.options, ...data.options } as ClassifierOptions;
  return {
    data,
    items,
    findings: {
      headline: `${method ? "" : "The best method, "}“${best.method}”${method ? "" : ","} errs on ${report.errors[1][1]} of new rows.`,
      details: [report.baseline, report.summary, ...report.warnings, ...report.refusals],
      tables: [
        { title: "Methods", rows: report.errors },
        { title: `What “${best.method}” predicted`, rows: report.confusion },
      ],
      command: commandLine("evaluate", whole.subject, { ...flags, method: method ?? "all", priors }),
      flagged,
      caption: `The rows that “${best.method}” got wrong when they were held out are ringed.`,
    },
    saves: {
      report: () => [entriesAsJson(entries)],
      model: () => asJson(fitClassifier(data.frame, labels, options)),
    },
  };
}
