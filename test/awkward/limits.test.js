// What docs/limits.md promises.
import { execFileSync } from "node:child_process";
import { fitClassifier, fitDepth } from "datadepth";
import { describe, expect, test } from "vitest";
import { featuresFor } from "./features.js";
import { ordinary, probes } from "./inputs.js";
import { END, startingAt } from "./memory.js";

/** Calls, each with its refusal. The flat arrays are never written to, so they take no memory. */
const refusals = {
  "fitDepth(listed(2 ** 15 + 1, 4096))": "134,221,824 values are over the limit of 134,217,728",
  "fitDepth({ data: new Float32Array(2 ** 27 + 1), columns: 1 })": "over the limit of 134,217,728",
  "fitDepth([[1]]).depth(listed(2 ** 19 + 1, 4096))": "several batches",
  "fitDepth(flat(1, 4097))": "from 1 to 4,096 columns",
  "toPoints({}, Array.from({ length: 4097 }, String))": "from 1 to 4,096 columns",
  "fitClassifier(flat(1001, 1), classes(1001, 1001))": "more than 1,000 classes",
  'fitClassifier(flat(202, 1), classes(202, 101), { method: "rdepth" })': "limited to 100 classes",
  'fitClassifier(flat(202, 1), classes(202, 101), { method: "dd" })': "limited to 100 classes",
  'fitClassifier(flat(9, 99), classes(9, 2), { method: "hdepth", degree: 2 })': "limit of 5,000 terms",
  'fitClassifier(flat(9, 4096), classes(9, 2), { method: "hdepth", degree: 10 })': "limit of 5,000 terms",
  'fitClassifier(flat(9, 4096), classes(9, 2), { method: "qda" })': "needs more than 5 rows",
  'fitClassifier(flat(9, 4096), classes(9, 2), { method: "knn", prescale: "mcd" })': "needs more than 9 rows",
  "mahalanobisDepth([], flat(9, 4096))": "needs more than 9 rows",
  'mahalanobisDepth([], flat(1e5, 201), { estimator: "mcd" })': "up to 200 columns",
  'findOutliers(flat(1e5, 201), { method: "mcd" })': "up to 200 columns",
  "zonoidDepth([], flat(1e5, 101))": "up to 100 columns",
  'fitDepth(flat(3e5, 101), { notion: "zonoid" })': "up to 100 columns",
  "halfspaceDepth([], flat(2e6 + 1, 3))": "limited to 2,000,000 rows",
  'fitDepth(flat(3e6, 9), { notion: "halfspace" })': "limited to 8 columns",
  "regressionDepth([], flat(50_001, 3), classes(50_001, 2))": "limited to 50,000 rows",
  "fitRegression(flat(300, 257), classes(300, 2))": "up to 256 columns",
  "fitClusters(flat(99, 2), { clusters: 51 })": "from 1 to 50",
  "simplicialDepth([], flat(63_246, 3))": "out of reach",
  "majorityDepth([], flat(44_720, 2))": "out of reach",
  'simplicialDepth([], flat(99, 31), { solver: "sampled" })': "limited to 30 columns",
  'majorityDepth([], flat(99, 30), { solver: "sampled", samples: 1e7 })': "Take at most 56,968",
  "projectionDepth([], flat(9, 4096), { directions: 4097 })": "room for 4,096 directions",
  "linearSeparation(flat(1e4, 2), flat(1e4, 2))": "limited to 10,000,000 pairs",
};

test("past each limit the refusal comes before any large copy", () => {
  const script = `
    import * as datadepth from "datadepth";
    Object.assign(globalThis, datadepth);
    const flat = (rows, columns) => ({ data: new Float64Array(rows * columns), columns });
    const listed = (rows, columns) => new Array(rows).fill(new Float64Array(columns));
    const classes = (rows, count) => Array.from({ length: rows }, (_, i) => i % count);
    const messages = [${Object.keys(refusals).map((call) => `() => ${call}`)}].map((call) => {
      try { call(); } catch (error) { return error.message; }
    });
    console.log(JSON.stringify({ messages, kilobytes: process.resourceUsage().maxRSS }));`;
  const caps = ["--wasm-max-mem-pages=256", "--max-old-space-size=64"];
  const output = execFileSync(process.execPath, [...caps, "--input-type=module", "--eval", script]);
  const { messages, kilobytes } = JSON.parse(output);
  expect(messages).toEqual(Object.values(refusals).map((text) => expect.stringContaining(text)));
  expect(kilobytes).toBeLessThan(200_000);
});

test("a model too large for JSON says so", () => {
  const model = fitDepth({ data: new Float64Array(20_000_002), columns: 2 }, { notion: "zonoid" });
  expect(() => JSON.stringify(model)).toThrow("20,000,002 numbers are over the limit of 20,000,000 for JSON");
});

test.each(["max-depth", "lda", "qda", "knn"])("%s tells 1,000 classes apart", (method) => {
  const labels = Array.from({ length: 4000 }, (_, i) => i >> 2);
  const x = labels.map((label, i) => [20 * (label % 32) + (i & 1), 20 * (label >> 5) + (i & 2)]);
  expect(fitClassifier(x, labels, { method }).predict(x)).toEqual(labels);
});

test.each(["auto", "hdepth", "dd", "max-depth", "knn"])("%s tells classes apart in 4,096 columns", (method) => {
  const x = ordinary(4096, 22, "normal");
  const labels = x.map((_, i) => i % 2);
  expect(fitClassifier(x.slice(2), labels.slice(2), { method }).predict(x.slice(0, 2))).toEqual([0, 1]);
});

const large = ordinary(2, 20_000, "normal");

// The checked build would write to all that these tests reserve.
describe.skipIf(process.env.DATADEPTH_CHECKED).each(featuresFor(2).map((feature) => [feature.name, feature]))(
  "%s",
  (name, { run }) => {
    const data = ordinary(2);
    const call = () => run(data, probes(data));

    test("gives the same across the 2 GiB line, and either that or a clear error as memory runs out", () => {
      const expected = call();
      expect(startingAt(2 ** 31 - 512, call)).toEqual(expected);
      expect(() => startingAt(END - 128, call)).toThrow("ran out of WebAssembly memory");
      for (let room = 512; room < 2 ** 23; room *= 4) {
        try {
          expect(startingAt(END - room, call)).toEqual(expected);
          break;
        } catch (error) {
          if (!error.message.startsWith("datadepth ran out of WebAssembly memory")) throw error;
        }
      }
      expect(call()).toEqual(expected);
    });

    // These keep every pair of rows, or several models.
    test.skipIf(/:exact$|^majority(Depth)?$|^linearSeparation$|^crossValidate/.test(name))(
      "needs at most 16 times the memory of its data, and 2 MiB",
      () => {
        for (const rows of [large.slice(0, large.length / 10), large]) {
          // The radial basis solves for up to 4,000 centres at once, whatever the number of rows.
          const room =
            16 * (8 * rows.length * 2) +
            2 ** 21 +
            (/^auto|:radial$/.test(name) ? 2 * Math.min(rows.length, 4000) ** 2 : 0);
          expect(() => startingAt(END - room, () => run(rows, data.slice(0, 2)))).not.toThrow();
        }
      },
    );
  },
);
