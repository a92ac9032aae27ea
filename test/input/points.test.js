import { tableFromArrays, Table, vectorFromArray } from "apache-arrow";
import { fitClassifier, fitDepth, halfspaceDepth, InputError, spatialDepth, toPoints } from "datadepth";
import { describe, expect, test } from "vitest";

const square = [
  [0, 0],
  [2, 0],
  [2, 2],
  [0, 2],
];

describe("points", () => {
  test("may be rows of any array type, or one flat array of either precision", () => {
    for (const data of [
      square,
      square.map((row) => new Int32Array(row)),
      { data: new Float32Array(square.flat()), columns: 2 },
    ]) {
      expect([...halfspaceDepth([[1, 1]], data)]).toEqual([0.5]);
    }
  });

  test.each([
    [[1, 2], "data: row 0 is 1, not a list of numbers. Write one point as [[1, 2]]"],
    [[[1, 2], [3]], "data: row 1 has 1 value, but row 0 has 2"],
    [
      [
        [1, 2],
        [3, NaN],
      ],
      "data: row 1, column 1 is NaN. Remove that row or fill it in.",
    ],
    [
      [
        [1, 2],
        [-Infinity, 3],
      ],
      "data: row 1, column 0 is -Infinity",
    ],
    [[[1, null]], "data: row 0, column 1 is null"],
    [[[1, "2"]], 'data: row 0, column 1 is "2". Convert it to a number.'],
    [[[1, 1e200]], "Rescale that column"],
    [[[1, 2], { x: 1 }], "use toPoints"],
    [["12"], 'row 0 is "12"'],
    [[[]], "the number of columns is 0"],
    [[], "data: there are no rows"],
    [undefined, "expected a list of rows"],
    [{ data: [1, 2], columns: 2 }, "Float64Array or Float32Array"],
    [{ data: new Float64Array(3), columns: 2 }, "3 values do not fill rows of 2"],
    [{ data: new Float64Array([1, 2, 3, NaN]), columns: 2, names: ["a", "b"] }, 'data: row 1, column "b" is NaN'],
    [{ data: new Float64Array(5000), columns: 5000 }, "Give from 1 to 4,096 columns"],
  ])("that are %j are refused with the place and the remedy", (data, message) => {
    expect(() => spatialDepth([[0, 0]], data)).toThrow(InputError);
    expect(() => spatialDepth([[0, 0]], data)).toThrow(message);
  });

  test("under names that the data did not have are taken in their order", () => {
    const model = fitDepth(toPoints({ a: [1, 2, 3], b: [2, 4, 7] }, ["a", "b"]));
    expect(model.depth(toPoints({ a: [2], later: [5] }, ["a", "later"]))).toEqual(model.depth([[2, 5]]));
  });

  test("with the data's named columns in another order are refused", () => {
    const table = { a: [1, 2, 3], b: [2, 4, 7] };
    expect(() => fitDepth(toPoints(table, ["a", "b"])).depth(toPoints(table, ["b", "a"]))).toThrow(
      'in the order "a", "b"',
    );
  });
});

describe("toPoints", () => {
  const expected = { data: new Float64Array([3, 1, 4, 2]), columns: 2, names: ["b", "a"] };

  test("reads objects, columns and Arrow tables alike", () => {
    expect(
      toPoints(
        [
          { a: 1, b: 3, id: "x" },
          { a: 2, b: 4 },
        ],
        ["b", "a"],
      ),
    ).toEqual(expected);
    expect(toPoints({ a: [1, 2], b: new Float32Array([3, 4]) }, ["b", "a"])).toEqual(expected);
    expect(toPoints(tableFromArrays({ a: new BigInt64Array([1n, 2n]), b: [3, 4] }), ["b", "a"])).toEqual(expected);
  });

  test("never turns a missing value into a zero", () => {
    expect(() => toPoints(new Table({ a: vectorFromArray([1, null]) }), ["a"])).toThrow('row 1, column "a" is null');
    expect(() => toPoints([{ a: 1 }, {}], ["a"])).toThrow('row 1, column "a" is undefined');
    expect(() => toPoints({ a: [1] }, ["A"])).toThrow('there is no column "A"');
    expect(() => toPoints({ a: [1], b: [1, 2] }, ["a", "b"])).toThrow('column "b" has 2 rows');
  });
});

describe("options", () => {
  test.each([
    [{ notion: "tukey" }, 'notion is "tukey". It must be one of "spatial", "halfspace"'],
    [{ notion: "spatial", standardise: "none" }, '"standardise" is not an option here'],
    [{ notion: "spatial", standardize: true }, 'standardize is true. It must be one of "iqr"'],
    ["halfspace", "Give an object"],
  ])("%j are refused", (options, message) => {
    expect(() => fitDepth(square, options)).toThrow(message);
  });

  test("show their defaults on the model, and undefined means the default", () => {
    expect(fitDepth(square, { notion: "spatial", standardize: undefined }).options).toEqual({
      notion: "spatial",
      solver: "exact",
      standardize: "iqr",
    });
  });
});

test("a missing label is refused with its row", () => {
  expect(() => fitClassifier(square, ["a", "b", null, "a"], { method: "knn" })).toThrow("labels: row 2 is null");
  expect(() => fitClassifier(square, [1, 2, 1, NaN], { method: "knn" })).toThrow("labels: row 3 is NaN");
});

describe("nothing is ignored in silence:", () => {
  const flat = { data: new Float64Array(square.flat()), columns: 2 };

  test("not a member of flat points", () => {
    expect(() => spatialDepth(square, { ...flat, weights: [1, 2, 3, 4] })).toThrow('data: "weights" is not a member');
    expect(() => spatialDepth({ ...flat, rows: 2 }, square)).toThrow('points: "rows" is not a member');
    expect(spatialDepth(square, { ...flat, weights: undefined })).toEqual(spatialDepth(square, square));
  });

  test("not options that are no plain object", () => {
    expect(() => fitDepth(square, new Map([["notion", "halfspace"]]))).toThrow("Give an object");
  });

  test("not options to a model's method, which still serves as a callback", () => {
    const depths = fitDepth(square);
    const classifier = fitClassifier(square, [0, 0, 1, 1], { method: "knn" });
    expect(() => depths.depth(square, { solver: "exact" })).toThrow('depth: it takes no options, and got "solver"');
    expect(() => classifier.predict(square, 0.5)).toThrow("predict: it takes 1 argument, and got 0.5 too");
    expect(() => classifier.scores(square, { log: true })).toThrow('"log"');
    expect([square, flat].map(depths.depth, depths)).toEqual([depths.depth(square), depths.depth(square, {})]);
  });
});
