// Runs cells under a progress bar, and keeps every run's result in build/, so that a long job can be done in pieces.
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { SingleBar } from "cli-progress";

const SAVE_EVERY_MS = 2000;
const folder = new URL("../build/", import.meta.url);

/** A list of results for each cell's key. Without a `name`, the record starts empty and is not kept. */
export function readRecord(name) {
  const file = new URL(`${name}.json`, folder);
  return name && existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : {};
}

/** A cell is { key, runs, measure(run) }. With `resume`, runs that the record already holds are not made again. */
export function runCells(cells, name, resume) {
  const record = readRecord(name);
  for (const { key } of cells) record[key] = (resume && record[key]) || [];
  function save() {
    if (!name) return;
    mkdirSync(folder, { recursive: true });
    writeFileSync(new URL(`${name}.partial`, folder), JSON.stringify(record));
    renameSync(new URL(`${name}.partial`, folder), new URL(`${name}.json`, folder));
  }

  const bar = new SingleBar({
    format: "{bar} {percentage}% {key}",
    clearOnComplete: true,
    linewrap: true,
    barsize: 24,
  });
  bar.start(
    cells.reduce((sum, { runs, key }) => sum + runs - record[key].length, 0),
    0,
    { key: "" },
  );
  let savedAt = performance.now();
  for (const { key, runs, measure } of cells) {
    while (record[key].length < runs) {
      record[key].push(measure(record[key].length));
      bar.increment({ key });
      if (performance.now() - savedAt < SAVE_EVERY_MS) continue;
      save();
      savedAt = performance.now();
    }
  }
  bar.stop();
  save();
  return record;
}

/** Whether a key holds every one of some words. */
export const matches = (key, words) => words.every((word) => key.toLowerCase().includes(word.toLowerCase()));

export function markdownTable(header, rows) {
  return [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}
