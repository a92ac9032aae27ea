// What the user can do with their table. The work is the worker's, and its results go into the state.
import { download } from "../controls.js";
import { Job, type Run } from "../job.js";
import { state, update } from "../state.js";
import { WorkerCalls } from "../worker-calls.js";
import type { Report, Saved } from "./report.js";
import { firstSettings, type Settings } from "./settings.js";
import { inPageWords } from "./wording.js";
import type { Request, TableFunctions } from "./worker/main.js";

export const PAGE_ROWS = 10;

export const job = new Job("table");
const worker = new WorkerCalls<TableFunctions>(
  () => new Worker(new URL("./worker/main.ts", import.meta.url), { type: "module" }),
);
/** Counts the files that have been opened: one that is chosen again may have been corrected. */
let fileId = 0;

const request = (): Request => ({ file: state.table.file!, fileId, settings: state.table.settings });

function analyse(): void {
  const asked = request();
  // The outline stays, for the menus of columns. The rest would no longer match them.
  const { notes = [], outline } = state.table.report ?? {};
  update("table", { report: outline && { notes, outline }, selected: undefined, listed: { first: 0, rows: [] } });
  job.request(async (run) => {
    const report = await worker.call("analyse", asked, run);
    const rows = await rowsFrom(0, report, run);
    if (asked.settings === state.table.settings) update("table", { report, listed: { first: 0, rows } });
  });
}

async function rowsFrom(first: number, { listing }: Report, run?: Run): Promise<typeof state.table.listed.rows> {
  if (!listing) return [];
  return worker.call("list", { request: request(), items: [...listing.order.subarray(first, first + PAGE_ROWS)] }, run);
}

function forgetAxes(): void {
  update("tablePicture", { x: undefined, y: undefined, logX: false, logY: false, showsAll: false });
}

/** The analysis of a file looks like a new page, so it gets an entry in the browser's history, after this one. */
const AT_START = "start";

export const shownFile = (): File | undefined => (state.table.isPutAside ? undefined : state.table.file);

export function followHistory(): void {
  update("table", { isPutAside: history.state === AT_START });
}

export function openFile(file: File | undefined, settings = firstSettings): void {
  if (!file) return;
  fileId++;
  if (!shownFile()) {
    history.replaceState(AT_START, "");
    history.pushState(null, "");
  }
  update("table", { file, settings: { ...settings }, report: undefined, isPutAside: false });
  update("tablePicture", { view: "points" });
  forgetAxes();
  analyse();
  scrollTo({ top: 0 });
}

export function changeSettings(changes: Partial<Settings>): void {
  update("table", { settings: { ...state.table.settings, ...changes } });
  analyse();
}

/** For a change that may give the table other columns. */
export function changeReading(changes: Partial<Settings>): void {
  forgetAxes();
  const [label, columns, ignore, categories, id, time, value] = [] as undefined[];
  changeSettings({ label, columns, ignore, categories, id, time, value, ...changes });
}

export function turnTo(first: number): void {
  const { report } = state.table;
  rowsFrom(first, report!).then(
    (rows) => report === state.table.report && update("table", { listed: { first, rows } }),
    // Only the end of the worker rejects, and the job that ended it says why.
    () => {},
  );
}

/** Selects an item in the picture and in the list. */
export function select(selected?: number): void {
  update("table", { selected });
  if (selected === undefined) return;
  const place = state.table.report!.listing!.order.indexOf(selected);
  const first = place - (place % PAGE_ROWS);
  if (first !== state.table.listed.first) turnTo(first);
}

export function fileName(ending: string): string {
  const { file, settings } = state.table;
  return `${file!.name.replace(/(\.\w+)?(\.gz)?$/, "")}-${settings.analysis}${ending}`;
}

export function save(what: Saved): void {
  job.request(async (run) => {
    run.onStep("Saving…");
    const { content, extension, notes } = await worker.call("save", { request: request(), what }, run);
    const name = fileName(`${what === "model" ? "-model" : ""}.${extension}`);
    download(name, content);
    const use = what === "model" ? [`To apply it to new rows: datadepth predict ${name} FILE`] : [];
    return [`Saved ${name}.`, ...notes.map((note) => inPageWords(note)), ...use].join(" ");
  });
}
