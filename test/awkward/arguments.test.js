import { DateMillisecond, Decimal, makeData, makeVector, Table, vectorFromArray } from "apache-arrow";
import * as datadepth from "datadepth";
import { describe, expect, test } from "vitest";
import { calls as allCalls, argumentsFor } from "../support/calls.js";
import { ordinary } from "./inputs.js";

const { fitClassifier, InputError, regressionDepth, spatialDepth, toPoints } = datadepth;
const x = ordinary(2, 8);
const labels = x.map((_, i) => i % 2);

/** Good arguments for every public function. Most come from the library's tables, under their first variant. */
const calls = {
  ...Object.fromEntries(
    allCalls
      .toReversed()
      .map((call) => [
        call.method,
        argumentsFor({ ...call, options: call.options ?? {} }, { data: call.columns ? ordinary(call.columns, 8) : x }),
      ]),
  ),
  toPoints: [{ a: [1] }, ["a"]],
  loadModel: [datadepth.fitDepth(x).toJSON()],
};

const sparse = (length, entries) => Object.assign(new Array(length), entries);
const neverRight = [
  null,
  NaN,
  "ab",
  true,
  1n,
  Symbol(),
  () => 1,
  [[]],
  [null],
  [{}],
  [[Symbol()]],
  sparse(4e9, [x[0]]),
];
const sometimesRight = [undefined, 0, [], [1, 2], {}, { length: -1 }, { a: { length: -1 } }, Object.create(null)];

test("every public function is an operation or a kind's fit, but for those that compute nothing", () => {
  expect([...Object.keys(calls), "InputError", "useCompiledModule"].sort()).toEqual(Object.keys(datadepth).sort());
});

test.each(Object.entries(calls))("%s meets a wrong argument with an InputError", (name, good) => {
  function failure(args) {
    try {
      datadepth[name](...args);
    } catch (error) {
      return error;
    }
  }
  for (const place of good.keys()) {
    for (const [k, wrong] of neverRight.entries())
      expect(failure(good.with(place, wrong)), `argument ${place}, value ${k}`).toBeInstanceOf(InputError);
    for (const odd of sometimesRight) expect(failure(good.with(place, odd))?.name ?? "InputError").toBe("InputError");
  }
  expect(failure(good)).toBeUndefined();
});

test.each(Object.entries(calls))("%s names an option or a member of points that it does not know", (name, good) => {
  const leading = good.slice(0, allCalls.find(({ method }) => method === name)?.parameters.length);
  expect(() => datadepth[name](...leading, { weights: [1] })).toThrow('"weights"');
  for (const [place, rows] of leading.entries()) {
    if (!Array.isArray(rows[0])) continue;
    const weighted = { data: new Float64Array(rows.flat()), columns: rows[0].length, weights: [1] };
    expect(() => datadepth[name](...leading.with(place, weighted))).toThrow('"weights"');
  }
});

test("useCompiledModule refuses bytes that have not been compiled", () => {
  expect(() => datadepth.useCompiledModule(new Uint8Array(8))).toThrow("takes a WebAssembly.Module");
});

test("a hole in an array is a missing value", () => {
  expect(() => spatialDepth(x, sparse(3, { 0: [1, 2], 2: [3, 4] }))).toThrow("row 1 is undefined");
  expect(() => spatialDepth([sparse(2, [1])], x)).toThrow("row 0, column 1 is undefined");
  expect(() => fitClassifier(x, sparse(8, [0, 1]))).toThrow("labels: row 2 is undefined");
  expect(() => spatialDepth(x, { data: new Float64Array(4), columns: 2, names: sparse(2, ["a"]) })).toThrow("names");
});

describe("toPoints", () => {
  const read = (column) => [...toPoints(new Table({ a: column }), ["a"]).data];

  test("reads Arrow's decimals as the numbers that were typed", () => {
    const words = new Uint32Array(new BigInt64Array([110n, 0n, -256n, -1n, 0n, 1n]).buffer);
    const decimals = makeVector(makeData({ type: new Decimal(2, 38, 128), length: 3, data: words }));
    expect(read(decimals)).toEqual([1.1, -2.56, Number("184467440737095516.16")]);
  });

  test("reads dates as milliseconds, and refuses an invalid one", () => {
    const date = new Date(1.7e12);
    expect(read(vectorFromArray([date], new DateMillisecond()))).toEqual([1.7e12]);
    expect([...toPoints([{ a: date }], ["a"]).data]).toEqual([1.7e12]);
    expect(() => toPoints([{ a: new Date("never") }], ["a"])).toThrow('row 0, column "a" is NaN');
  });

  test("tells a misspelt name from a missing value, and that from one to convert", () => {
    expect(() => toPoints([{ a: 1 }], ["A"])).toThrow('there is no column "A"');
    expect(() => toPoints([{}, { a: 1 }], ["a"])).toThrow("is undefined. Remove that row");
    expect(() => toPoints([{ a: true }], ["a"])).toThrow("is true. Convert it");
  });
});

test("an Arrow vector serves as a column, as labels and as responses", () => {
  expect([...toPoints({ a: vectorFromArray([1, 2]) }, ["a"]).data]).toEqual([1, 2]);
  const names = labels.map((label) => "ab"[label]);
  const fit = (given) => fitClassifier(x, given, { method: "knn", k: 1 });
  expect(fit(vectorFromArray(names)).predict(x)).toEqual(names);
  expect(() => fit(vectorFromArray(names.with(3, null)))).toThrow("row 3 is null");
  expect([...regressionDepth([[0, 1]], [[1], [2]], vectorFromArray([1, 2]))]).toEqual([1]);
});

test("a fit that is far too steep for the units of y has no regression depth", () => {
  const y = [1e-99, 3e-99, 2e-99, 4e-99];
  expect([...regressionDepth([[0, 1e100]], [[1e99], [2e99], [3e99], [4e99]], y)]).toEqual([0]);
  expect([
    ...regressionDepth(
      [[0, 1e100]],
      [[1e99], [2e99], [3e99], [4e99]],
      y.map((value) => value * 1e-99),
    ),
  ]).toEqual([0]);
});
