// Saves a model of each kind that has no file in test/fixtures/models-v1 yet, with its answers on a few points.
// Files that exist are never written again: they stand for the models that users have saved.
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { answers, folder, kinds, points } from "../test/model/kinds.js";

mkdirSync(folder, { recursive: true });
for (const { file, fit } of kinds.filter(({ file }) => !existsSync(new URL(file, folder)))) {
  const model = fit();
  writeFileSync(new URL(file, folder), `${JSON.stringify({ model, points, ...answers(model, points) })}\n`);
  console.log(`Saved ${file}`);
}
