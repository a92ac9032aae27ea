// The tables that datadepth evaluate prints.
import type { CrossValidation } from "../classify/cross-validate.js";
import { type ClassifierChoices, methodOf } from "../classify/methods.js";
import { counted, listed } from "../input/errors.js";
import type { Training } from "../input/labels.js";
import { printable } from "./failure.js";

/** One method's result, or why it has none. */
export type Entry = { method: string; options: ClassifierChoices } & (CrossValidation | { refused: string });

const percent = (share: number): string => (Number.isNaN(share) ? "" : `${(100 * share).toFixed(2)}%`);

export function formatReport({ sample, classes }: Training, how: string, entries: readonly Entry[]): string {
  const sizes = `${counted(sample.rows, "row")}, ${counted(sample.columns, "column")}, ${classes.length} classes`;
  const results = entries.filter((entry) => "error" in entry).sort((a, b) => a.error - b.error);
  const errors = results.map(({ method, error, standardError, balancedError, auc }) => [
    method,
    ...[error, standardError, balancedError].map(percent),
    auc.toFixed(3),
  ]);
  const refusals = entries.filter((entry) => "refused" in entry);
  const paragraphs = [
    [printable(`${sizes}. ${how}.`)],
    align([["method", "error", "standard error", "balanced error", "AUC"], ...errors]),
    [`Always guessing the largest class errs on ${percent(results[0].baseline)}.`],
    entries.length === 1 ? confusionMatrix(results[0]) : [],
    entries.length === 1 ? importanceTable(results[0]) : [],
    warnings(results[0]).map(printable),
    refusals.map(({ method, refused }) => printable(`No result for ${method}: ${refused}`)),
  ];
  return paragraphs.flatMap((lines) => (lines.length > 0 ? [`${lines.join("\n")}\n`] : [])).join("\n");
}

function confusionMatrix({ classes, confusion, recall }: CrossValidation): string[] {
  const names = classes.map((label) => printable(String(label)));
  const rows = confusion.map((counts, k) => [names[k], ...counts.map(String), percent(recall[k])]);
  return align([["true \\ predicted", ...names, "recall"], ...rows]);
}

function importanceTable({ importance, features }: CrossValidation): string[] {
  if (!importance || !features) return [];
  const order = [...importance.keys()].sort((a, b) => importance[b] - importance[a]);
  return align([["column", "importance"], ...order.map((j) => [printable(features[j]), importance[j].toFixed(4)])]);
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

/** The first column to the left, the others to the right. */
export function align(rows: readonly string[][]): string[] {
  const widths = rows[0].map((_, j) => Math.max(...rows.map((row) => row[j].length)));
  return rows.map((row) =>
    row.map((cell, j) => (j === 0 ? cell.padEnd(widths[j]) : cell.padStart(widths[j]))).join("  "),
  );
}
