// Times exact halfspace depth one query at a time, to show how unevenly the cost falls.
// Usage: npm run build && node bench/exact-queries.js [filter]
import { fitDepth } from "datadepth";
import { figure, printHeader, printRow } from "./harness/report.js";
import { sample, toRows } from "./harness/samples.js";
import { leastTimes } from "./harness/timing.js";

const sizes = [
  { columns: 3, rows: 1000, central: 50 },
  { columns: 4, rows: 300, central: 50 },
  { columns: 5, rows: 100, central: 50 },
  { columns: 5, rows: 1000, central: 5 },
];

/** The quickest of a few tries, so that a pause of the machine is not taken for a slow query. */
async function timeQueries(model, points) {
  const queries = [];
  for (const point of points) {
    let depth;
    const [time] = await leastTimes([() => ([depth] = model.depth([point]))], { limit: 2 });
    queries.push({ time, depth });
  }
  return queries;
}

/** The largest ratio of a query's time to the median time of the queries within a factor of √2 of its count. */
function unevenness(queries) {
  const ratios = queries.map(({ time, depth }) => {
    const similar = queries.filter((other) => other.depth <= depth * Math.SQRT2 && other.depth >= depth / Math.SQRT2);
    const times = similar.map((other) => other.time).sort((a, b) => a - b);
    return time / times[times.length >> 1];
  });
  return Math.max(...ratios);
}

fitDepth(sample(300, 4, { shape: "scale" }), { notion: "halfspace" }).depth(sample(2000, 4, { shape: "scale" }));

printHeader("Data", "Queries", "In all, ms", "Mean, ms", "Slowest, ms", "Slowest over the median of its depth");
for (const { columns, rows, central } of sizes) {
  for (const shape of ["normal", "rounded", "scale"]) {
    const name = `${shape}, d=${columns}, n=${rows}`;
    if (!name.includes(process.argv[2] ?? "")) continue;
    const data = sample(rows, columns, { shape });
    const model = fitDepth(data, { notion: "halfspace" });
    const center = shape === "scale" ? 3 : 0;
    const nearCenter = toRows(sample(central, columns, { seed: 3 })).map((row) =>
      row.map((value) => center + Math.round(value) / 10),
    );
    const kinds = {
      "its rows": toRows(data),
      "new rows": toRows(sample(200, columns, { shape, seed: 2 })),
      "near the centre": nearCenter,
    };
    for (const [kind, points] of Object.entries(kinds)) {
      const queries = await timeQueries(model, points);
      const times = queries.map(({ time }) => time);
      const total = times.reduce((sum, time) => sum + time);
      const figures = [total, total / times.length, Math.max(...times)].map((time) => figure(time, 2));
      printRow(name, kind, ...figures, `${figure(unevenness(queries), 2)}×`);
    }
  }
}
