// A comparison of classifiers, as sentences and as tables with their headings first.
import type { CrossValidation } from "../classify/cross-validate.js";
import { methodOf } from "../classify/methods.js";
import { counted, listed } from "../input/errors.js";
import type { Training } from "../input/labels.js";
import type { Entry } from "./evaluate.js";

export interface EvaluationReport {
  /** The method with the least error, of which `confusion`, `importance` and `warnings` speak. */
  best: Entry & CrossValidation;
  summary: string;
  errors: string[][];
  baseline: string;
  confusion: string[][];
  importance?: string[][];
  warnings: string[];
  refusals: string[];
}

const percent = (share: number): string => (Number.isNaN(share) ? "" : `${(100 * share).toFixed(2)}%`);

export function evaluationReport(
  { sample, classes }: Training,
  how: string,
  entries: readonly Entry[],
): EvaluationReport {
  const sizes = `${counted(sample.rows, "row")}, ${counted(sample.columns, "column")}, ${classes.length} classes`;
  const results = entries.filter((entry) => "error" in entry).sort((a, b) => a.error - b.error);
  const errors = results.map(({ method, error, standardError, balancedError, auc }) => [
    method,
    ...[error, standardError, balancedError].map(percent),
    auc.toFixed(3),
  ]);
  const [best] = results;
  return {
    best,
    summary: `${sizes}. ${how}.`,
    errors: [["method", "error", "standard error", "balanced error", "AUC"], ...errors],
    baseline: `Always guessing the largest class errs on ${percent(best.baseline)}.`,
    confusion: confusionMatrix(best),
    importance: importanceTable(best),
    warnings: warnings(best),
    refusals: entries.flatMap((entry) => ("refused" in entry ? `No result for ${entry.method}: ${entry.refused}` : [])),
  };
}

function confusionMatrix({ classes, confusion, recall }: CrossValidation): string[][] {
  const names = classes.map(String);
  const rows = confusion.map((counts, k) => [names[k], ...counts.map(String), percent(recall[k])]);
  return [["true \\ predicted", ...names, "recall"], ...rows];
}

function importanceTable({ importance, features }: CrossValidation): string[][] | undefined {
  if (!importance || !features) return undefined;
  const order = [...importance.keys()].sort((a, b) => importance[b] - importance[a]);
  return [["column", "importance"], ...order.map((j) => [features[j], importance[j].toFixed(4)])];
}

/** A class of which no more is found is as good as ignored. */
const LOW_RECALL = 0.1;

/** Scores that order the classes this well can be cut at a better place. */
const USEFUL_AUC = 0.6;

/** What the best result's error alone would hide. */
function warnings({
  method,
  options,
  error,
  standardError,
  baseline,
  auc,
  recall,
  classes,
}: Entry & CrossValidation): string[] {
  const equalPriors = `To weigh the classes alike, pass ${"priors" in methodOf(options).options.entries ? "" : "--method auto "}--priors equal.`;
  const isEqual = "priors" in options && options.priors === "equal";
  const lines: string[] = [];
  if (error + standardError >= baseline && !(isEqual && auc >= USEFUL_AUC)) {
    const remedy = method === "auto" ? "These columns say little of the label." : "Try --method auto.";
    lines.push(
      `${method} is no better than guessing. ${auc >= USEFUL_AUC ? `Its scores do tell the classes apart. ${equalPriors}` : remedy}`,
    );
  }
  const ignored = classes.filter((_, k) => recall[k] <= LOW_RECALL);
  if (ignored.length > 0)
    lines.push(
      `${method} almost never finds ${ignored.length > 1 ? "the classes" : "class"} ${listed(ignored)}.${isEqual || lines[0]?.endsWith(equalPriors) ? "" : ` ${equalPriors}`}`,
    );
  return lines;
}
