// Screens the rows or the curves of a table, and says what was found.
import * as v from "valibot";
import { counted, grouped } from "../input/errors.js";
import { findOutliers, type Outliers } from "../outliers/find.js";
import { screeningEntries } from "../outliers/methods.js";
import type { Curves } from "./curves.js";
import type { Data, Needs } from "./data.js";
import type { WritingFlags } from "./flags.js";
import { resultNames } from "./write/text.js";
import type { Result } from "./write/writer.js";

export const screeningOptions = v.strictObject(screeningEntries);

type Choices = v.InferOutput<typeof screeningOptions>;

export const ROWS_TO_SCREEN: Needs = { numbersOnly: true, scoresGaps: true };

/** Rows with one reason are pointed out if they are at least so many, and this many times all that chance would flag. */
const FEWEST_ALIKE = 20;
const TIMES_CHANCE = 5;

export interface Screened {
  found: Outliers;
  /** The table whose rows get the results, and the names of those: the score, the verdict and the reason. */
  source: Data;
  added: string[];
  /** One of the results, for a row or a curve as `found` counts them, and for a row of the table. */
  itemValue: (item: number, column: number) => Result;
  value: (row: number, column: number) => Result;
  notes: string[];
}

export function screenData(data: Data | Curves, choices: Choices, flags: WritingFlags): Screened {
  const [source, unit] = "source" in data ? [data.source, "curve"] : [data, "row"];
  const added = resultNames(source.frame.table, ["outlier_score", "outlier", "outlier_reason"], flags);
  const groups = data.roles.by === undefined ? undefined : data.frame.cells(data.roles.by);
  const found = findOutliers(data.frame, { ...choices, ...data.options, groups, reasons: true });
  const { scores, indices, cutoff, reasons } = found;
  const reasonOf = new Map(indices.map((item, k) => [item, reasons![k]]));
  function itemValue(item: number, column: number): Result {
    if (Number.isNaN(scores[item] ?? NaN)) return null;
    return column === 0 ? scores[item] : column === 1 ? reasonOf.has(item) : (reasonOf.get(item) ?? "");
  }

  const scored = scores.reduce((count, score) => count + Number(!Number.isNaN(score)), 0);
  const notes = [
    `flagged ${grouped(indices.length)} of ${counted(scored, unit)}, with scores above ${cutoff.toFixed(2)}. ` +
      `Clean data would have about ${grouped(Math.round(choices.falseAlarmRate * scored))}.`,
    ...sharedReasons(reasons!, choices.falseAlarmRate * scored),
  ];
  const cause = groups ? "no numbers, no group, or a group with too few rows" : "no numbers";
  if (scored < scores.length)
    notes.push(`left ${counted(scores.length - scored, unit)} without a result, for having ${cause}.`);
  const value: Screened["value"] = "curveOf" in data ? (row, k) => itemValue(data.curveOf(row), k) : itemValue;
  return { found, source, added, itemValue, value, notes };
}

/** The numbers cannot tell a batch of mistakes from a second population, but their owner can. */
function sharedReasons(reasons: readonly string[], byChance: number): string[] {
  const counts = new Map<string, number>();
  for (const reason of reasons) counts.set(reason, (counts.get(reason) ?? 0) + 1);
  return [...counts]
    .filter(([, count]) => count >= Math.max(FEWEST_ALIKE, TIMES_CHANCE * byChance))
    .map(
      ([reason, count]) =>
        `${grouped(count)} of them have one reason, ${JSON.stringify(reason)}. Look for a code or another unit. ` +
        "If they are a group of their own, name the groups in a column and give it to --by.",
    );
}
