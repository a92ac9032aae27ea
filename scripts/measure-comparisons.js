// Prints how often compareGroups rejects at 5%, for docs/comparing-groups.md.
import { alike, different, rejections } from "../test/compare/cases.js";

const RUNS = 2000;

for (const [name, sample] of Object.entries({ ...alike, ...different }))
  console.log(`${name}: ${(100 * rejections(sample, RUNS).overall).toFixed(1)}%`);
