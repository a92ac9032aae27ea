// Holds the user's table, and analyses it with the code that the command runs.
import { UsageError } from "#datadepth/analysis/flags.js";
import { outputForm } from "#datadepth/analysis/write/text.js";
import type { TableView } from "#datadepth/table/view.js";
import { InputError } from "datadepth";
import { type Reporter, serve } from "../../worker-calls.js";
import type { ListedRow, Report, Saved } from "../report.js";
import { type Analysis, flagsOf, type Settings, tableOptionsOf } from "../settings.js";
import { classifiers } from "./classifiers.js";
import { clusters } from "./clusters.js";
import { curves } from "./curves.js";
import { groups } from "./groups.js";
import { inFileOrder, listRow } from "./listing.js";
import type { Outcome, Task } from "./outcome.js";
import { outliers } from "./outliers.js";
import { idColumnOf, labelOf, outlineOf } from "./outline.js";
import { readFile } from "./read.js";

const analyses: Record<Analysis, (task: Task) => Outcome | Promise<Outcome>> = {
  outliers,
  classifiers,
  groups,
  clusters,
  curves,
};

/** More names than this would hide the picture. */
const MOST_NAMED = 8;

export interface Request {
  file: File;
  fileId: number;
  settings: Settings;
}

/** What the latest report was made from. */
let latest: { view: TableView; outcome?: Outcome; list(item: number): ListedRow; notes: string[] } | undefined;

function refusalOf(error: unknown): string {
  if (error instanceof InputError || error instanceof UsageError) return error.message;
  throw error;
}

async function analyse({ file, fileId, settings }: Request, reporter: Reporter): Promise<Report> {
  latest = undefined;
  const notes: string[] = [];
  let whole: TableView;
  try {
    whole = await readFile(file, fileId, tableOptionsOf(settings), notes, reporter);
  } catch (error) {
    return { notes, refusal: refusalOf(error) };
  }

  const label = labelOf(whole, settings);
  let outline = outlineOf(whole, label);
  let outcome: Outcome | undefined;
  let refusal: string | undefined;
  try {
    if (label === undefined && ["classifiers", "groups"].includes(settings.analysis))
      throw new UsageError("This needs classes. Give --label with their column.");
    outcome = await analyses[settings.analysis]({
      whole,
      outline,
      settings,
      flags: flagsOf(settings, label),
      reporter,
    });
  } catch (error) {
    refusal = refusalOf(error);
  }

  // Invalid rows may have been skipped.
  const view = outcome && outcome.data.frame.rows < whole.rows ? outcome.data.frame : whole;
  if (view !== whole) outline = outlineOf(view, label);
  if (outcome)
    outline = { ...outline, used: outcome.data.columns.map(({ name }) => name), leftOut: outcome.data.leftOut };
  const items = outcome?.items ?? inFileOrder(view);
  const list = (item: number): ListedRow => listRow(view, outline.lines, items, idColumnOf(whole), item);
  const nameOf = ({ name, line }: ListedRow): string => name ?? `${outline.lineWord.toLowerCase()} ${line}`;
  const names = outcome?.findings.flagged.slice(0, MOST_NAMED).map((item) => nameOf(list(item))) ?? [];
  latest = { view, outcome, list, notes };
  return {
    notes,
    refusal,
    outline,
    findings: outcome && { ...outcome.findings, saves: Object.keys(outcome.saves) as Saved[] },
    listing: { title: items.title, order: items.order, results: items.results, columns: [...view.table.names], names },
  };
}

/** A cancelled worker starts again with nothing, so the next call may have to repeat the analysis. */
async function recall(request: Request, reporter: Reporter): Promise<NonNullable<typeof latest>> {
  if (!latest) await analyse(request, reporter);
  return latest!;
}

async function list(
  { request, items }: { request: Request; items: number[] },
  reporter: Reporter,
): Promise<ListedRow[]> {
  const held = await recall(request, reporter);
  return items.map((item) => held.list(item));
}

async function save(
  { request, what }: { request: Request; what: Saved },
  reporter: Reporter,
): Promise<{ content: Blob; extension: string; notes: string[] }> {
  const { view, outcome, notes } = await recall(request, reporter);
  const noted = notes.length;
  const pieces: (string | Uint8Array)[] = [];
  for await (const piece of outcome!.saves[what]!()) pieces.push(piece);
  return {
    content: new Blob(pieces as BlobPart[], { type: "application/octet-stream" }),
    extension: what === "rows" ? outputForm(view.table, {}) : "json",
    notes: notes.splice(noted),
  };
}

const functions = { analyse, list, save };
export type TableFunctions = typeof functions;
serve(functions);
