// Opens a file as the command does, and keeps it for the next analysis.
import { requireRows } from "#datadepth/analysis/data.js";
import { listOf, spell } from "#datadepth/analysis/flags.js";
import { bytesOf } from "#datadepth/table/bytes.js";
import { open } from "#datadepth/table/open.js";
import { readAll } from "#datadepth/table/read-all.js";
import { type Caller, Reading } from "#datadepth/table/reading.js";
import type { TableView } from "#datadepth/table/view.js";
import type { TableOptions } from "datadepth/table";
import type { Reporter } from "../../worker-calls.js";

/** A value is always in quotes, so that the page can tell it from the words after it. */
function spellInQuotes(option: string, value?: unknown): string {
  if (value === undefined || typeof value === "boolean") return spell(option, value);
  return `${spell(option)} ${JSON.stringify(Array.isArray(value) ? listOf(value as string[]) : (value as string).toString())}`;
}

let kept: { key: string; view: TableView; notes: string[] } | undefined;

/** `fileId` tells one choice of a file from the next. What is noted of the table from now on goes to `notes`. */
export async function readFile(
  file: File,
  fileId: number,
  options: TableOptions,
  notes: string[],
  reporter: Reporter,
): Promise<TableView> {
  const key = JSON.stringify([fileId, options]);
  const note: Caller["note"] = (message) => notes.push(message);
  // The rows that are skipped are counted as they are read, and once.
  if (kept?.key === key && !options.skipInvalid) {
    notes.push(...kept.notes);
    kept.view.table.reading.caller.note = note;
    return kept.view;
  }
  kept = undefined;
  reporter.onStep("Reading…");
  const table = await open(bytesOf(file, file.name), new Reading(file.name, options, { spell: spellInQuotes, note }));
  const view = await readAll(table, (done) => reporter.onProgress({ done, total: table.estimateRows(done) }));
  kept = { key, view: requireRows(view), notes: [...notes] };
  return view;
}
