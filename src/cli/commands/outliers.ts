import type { Command } from "commander";
import { UsageError } from "../../analysis/flags.js";
import { ROWS_TO_SCREEN, screenData, screeningOptions } from "../../analysis/outliers.js";
import { dataText } from "../../analysis/write/text.js";
import { counted } from "../../input/errors.js";
import { readOptions } from "../../input/options.js";
import { fitDetector } from "../../outliers/detector.js";
import { screeningEntries } from "../../outliers/methods.js";
import { asUsage, note } from "../failure.js";
import { checkPaths, writeText } from "../files.js";
import { addCurveFlags, addExamples, addInputFlags, addOutputFlags, addWorkerFlag } from "../flags.js";
import { addLibraryFlags, pick } from "../library-flags.js";
import { forOtherTable, scoreFile, type ScoreFlags } from "../score-table.js";
import { checkCurveFlags, readCurves, readData } from "../table/read.js";

type Flags = ScoreFlags & { by?: string; points?: string };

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
    : await readData(path, flags, { ...ROWS_TO_SCREEN, roles });
  if (flags.points === undefined) {
    const { source, added, value, notes } = screenData(data, choices, flags);
    await writeText(flags.out, dataText(source, added, value, flags));
    return notes.forEach(note);
  }

  const detector = fitDetector(data.frame, { ...choices, ...data.options });
  if (detector.setAside > 0) note(`set aside ${counted(detector.setAside, "gross outlier")} in the reference.`);
  return scoreFile(flags.points, detector, forOtherTable(flags));
}
