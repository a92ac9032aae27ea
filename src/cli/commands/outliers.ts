import type { Command } from "commander";
import * as v from "valibot";
import { counted, grouped } from "../../input/errors.js";
import { readOptions } from "../../input/options.js";
import { fitDetector } from "../../outliers/detector.js";
import { findOutliers } from "../../outliers/find.js";
import { screeningEntries } from "../../outliers/methods.js";
import { asUsage, note, UsageError } from "../failure.js";
import { checkPaths } from "../files.js";
import { addCurveFlags, addExamples, addInputFlags, addOutputFlags, addWorkerFlag } from "../flags.js";
import { addLibraryFlags, pick } from "../library-flags.js";
import { forOtherTable, scoreFile, type ScoreFlags } from "../score-table.js";
import { checkCurveFlags, type Curves, readCurves } from "../table/curves.js";
import { type Data, readData } from "../table/data.js";
import { resultNames, writeData } from "../table/write.js";
import type { Result } from "../table/writer.js";

type Flags = ScoreFlags & { by?: string; points?: string };

const screeningOptions = v.strictObject(screeningEntries);
type Choices = v.InferOutput<typeof screeningOptions>;

export function define(command: Command): void {
  command
    .description('Writes each row with its "outlier_score", the verdict "outlier", and an "outlier_reason".')
    .argument("<file>", 'the data; "-" is the standard input')
    .option("--by <column>", "screen each group in this column by itself")
    .option("-p, --points <file>", 'judge the rows of this table, of any length, against the data, with a "p_value"')
    .action(outliers);
  addLibraryFlags(command, "Options:", { outliers: { options: screeningOptions } });
  addWorkerFlag(command);
  addInputFlags(command);
  addCurveFlags(command, { isOptional: true });
  addOutputFlags(command);
  addExamples(
    command,
    "datadepth outliers data.csv",
    "datadepth outliers data.csv --by species --false-alarm-rate 0.001 --out flagged.csv",
    "datadepth outliers reference.csv --points new.csv",
    "datadepth outliers elnino.csv --curves",
  );
}

async function outliers(path: string, flags: Flags): Promise<void> {
  const given = { ...(flags.curves && { method: "curves" }), ...pick(flags, Object.keys(screeningEntries)) };
  const choices = asUsage(() => readOptions(screeningOptions, given));
  const areCurves = choices.method === "curves";
  if (flags.curves && !areCurves)
    throw new UsageError(`--method ${choices.method} does not take curves. Remove that, or --curves.`);
  checkCurveFlags({ ...flags, curves: areCurves });
  if (flags.by !== undefined && flags.points !== undefined)
    throw new UsageError("--points judges rows against one reference. Remove --by, or give each group a file.");
  checkPaths([path, flags.points], flags.out);
  const roles = { by: flags.by };
  const data = areCurves
    ? await readCurves(path, flags, { roles, ifShort: "scored" })
    : await readData(path, flags, { numbersOnly: true, scoresGaps: true, roles });
  if (flags.points === undefined) return screenData(data, choices, flags);

  const detector = fitDetector(data.frame, { ...choices, ...data.options });
  if (detector.setAside > 0) note(`set aside ${counted(detector.setAside, "gross outlier")} in the reference.`);
  return scoreFile(flags.points, detector, forOtherTable(flags));
}

async function screenData(data: Data | Curves, choices: Choices, flags: Flags): Promise<void> {
  const [source, unit] = "source" in data ? [data.source, "curve"] : [data, "row"];
  const added = resultNames(source.frame.table, ["outlier_score", "outlier", "outlier_reason"], flags);
  const groups = data.roles.by === undefined ? undefined : data.frame.cells(data.roles.by);
  const options = { ...choices, ...data.options, groups, reasons: true };
  const { scores, indices, cutoff, reasons } = findOutliers(data.frame, options);
  const reasonOf = new Map(indices.map((row, k) => [row, reasons![k]]));
  const value = (row: number, k: number): Result =>
    Number.isNaN(scores[row] ?? NaN)
      ? null
      : k === 0
        ? scores[row]
        : k === 1
          ? reasonOf.has(row)
          : (reasonOf.get(row) ?? "");
  await writeData(source, added, "curveOf" in data ? (row, k) => value(data.curveOf(row), k) : value, flags);

  const scored = scores.reduce((count, score) => count + Number(!Number.isNaN(score)), 0);
  note(
    `flagged ${grouped(indices.length)} of ${counted(scored, unit)}, with scores above ${cutoff.toFixed(2)}. ` +
      `Clean data would have about ${grouped(Math.round(choices.falseAlarmRate * scored))}.`,
  );
  if (scored === scores.length) return;
  const cause = groups ? "no numbers, no group, or a group with too few rows" : "no numbers";
  note(`left ${counted(scores.length - scored, unit)} without a result, for having ${cause}.`);
}
