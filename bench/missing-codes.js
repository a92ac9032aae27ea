// Times exact halfspace depth with codes for missing values in 5% of the cells, beside the same rows without them.
// The queries are the sample's first rows, coded ones included.
// Usage: npm run build && node bench/missing-codes.js [filter]
import { halfspaceDepth } from "datadepth";
import { ordinarySample, withCodes } from "../test/support/ordinary.js";
import { duration, figure, printHeader, printRow } from "./harness/report.js";
import { leastTimes } from "./harness/timing.js";

const codes = [-999, 9999, 99999, 9999999, 9.97e36];
const sizes = [
  { rows: 100_000, columns: 2, queries: 5000 },
  { rows: 20_000, columns: 3, queries: 200 },
  { rows: 5000, columns: 4, queries: 200 },
  { rows: 1000, columns: 5, queries: 200 },
  ...["ratings", "counts", "flags"].flatMap((kind) =>
    [2, 3, 4, 5].map((columns) => ({ kind, rows: 1000, columns, queries: 100 })),
  ),
];

printHeader("Data", "Clean, a point", ...codes.map((code) => `With ${code}`));
for (const { kind = "normal", rows, columns, queries } of sizes) {
  const name = `${kind}, d=${columns}, n=${rows}`;
  if (!name.includes(process.argv[2] ?? "")) continue;
  const { x } = ordinarySample(kind, rows, columns);
  const samples = [x, ...codes.map((code) => withCodes(x, code, 0.05))];
  const runs = samples.map((data) => () => halfspaceDepth(data.slice(0, queries), data));
  const [clean, ...coded] = await leastTimes(runs, { rounds: 2 });
  printRow(name, duration(clean / queries), ...coded.map((time) => `${figure(time / clean, 2)}×`));
}
