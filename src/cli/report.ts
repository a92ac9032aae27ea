// Reports as text for a terminal.
import type { Entry } from "../analysis/evaluate.js";
import { evaluationReport } from "../analysis/evaluation-report.js";
import type { Training } from "../input/labels.js";
import { printable } from "./failure.js";

export function formatReport(training: Training, how: string, entries: readonly Entry[]): string {
  const report = evaluationReport(training, how, entries);
  const table = (rows?: string[][]): string[] => (rows ? align(rows.map((row) => row.map(printable))) : []);
  const paragraphs = [
    [printable(report.summary)],
    table(report.errors),
    [report.baseline],
    ...(entries.length === 1 ? [table(report.confusion), table(report.importance)] : []),
    report.warnings.map(printable),
    report.refusals.map(printable),
  ];
  return paragraphs.flatMap((lines) => (lines.length > 0 ? [`${lines.join("\n")}\n`] : [])).join("\n");
}

/** The first column to the left, the others to the right. */
export function align(rows: readonly string[][]): string[] {
  const widths = rows[0].map((_, j) => Math.max(...rows.map((row) => row[j].length)));
  return rows.map((row) =>
    row.map((cell, j) => (j === 0 ? cell.padEnd(widths[j]) : cell.padStart(widths[j]))).join("  "),
  );
}
