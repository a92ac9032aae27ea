// The tables that datadepth evaluate prints.
import type { CrossValidation } from "../classify/cross-validate.js";
import type { ClassifierChoices } from "../classify/methods.js";
import { counted } from "../input/errors.js";
import type { Training } from "../input/labels.js";
import { printable } from "./failure.js";

/** One method's result, or why it has none. */
export type Entry = { method: string; options: ClassifierChoices } & (CrossValidation | { refused: string });

const percent = (share: number): string => `${(100 * share).toFixed(2)}%`;

export function formatReport({ sample, classes }: Training, how: string, entries: readonly Entry[]): string {
  const sizes = `${counted(sample.rows, "row")}, ${counted(sample.columns, "column")}, ${classes.length} classes`;
  const results = entries.filter((entry) => "error" in entry).sort((a, b) => a.error - b.error);
  const errors = results.map(({ method, error, standardError }) => [method, percent(error), percent(standardError)]);
  const refusals = entries.filter((entry) => "refused" in entry);
  const paragraphs = [
    [printable(`${sizes}. ${how}.`)],
    align([["method", "error", "standard error"], ...errors]),
    entries.length === 1 ? confusionMatrix(results[0]) : [],
    refusals.map(({ method, refused }) => printable(`No result for ${method}: ${refused}`)),
  ];
  return paragraphs.flatMap((lines) => (lines.length > 0 ? [`${lines.join("\n")}\n`] : [])).join("\n");
}

function confusionMatrix({ classes, confusion }: CrossValidation): string[] {
  const names = classes.map((label) => printable(String(label)));
  return align([["true \\ predicted", ...names], ...confusion.map((counts, k) => [names[k], ...counts.map(String)])]);
}

/** The first column to the left, the others to the right. */
function align(rows: readonly string[][]): string[] {
  const widths = rows[0].map((_, j) => Math.max(...rows.map((row) => row[j].length)));
  return rows.map((row) =>
    row.map((cell, j) => (j === 0 ? cell.padEnd(widths[j]) : cell.padStart(widths[j]))).join("  "),
  );
}
