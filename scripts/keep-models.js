// Saves a model of each variant that has no file in the current version's folder yet, with its answers on a few points.
// Usage: npm run build && node scripts/keep-models.js [--refresh]
// The files of a released version stand for the models that users have saved, and are never written again. Until the
// version is released, --refresh replaces them all.
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { VERSION } from "../dist/model/format.js";
import { folderOf, keptFiles } from "../test/model/kept.js";

const folder = folderOf(VERSION);
if (parseArgs({ options: { refresh: { type: "boolean" } } }).values.refresh)
  rmSync(folder, { recursive: true, force: true });
mkdirSync(folder, { recursive: true });
for (const { file, record } of keptFiles.filter(({ file }) => !existsSync(new URL(file, folder)))) {
  writeFileSync(new URL(file, folder), `${JSON.stringify(record())}\n`);
  console.log(`Saved ${file}`);
}
