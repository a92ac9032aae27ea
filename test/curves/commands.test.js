import { crossValidate, findOutliers, fitClassifier, modifiedBandDepth } from "datadepth";
import { expect, test } from "vitest";
import { csvOf, rowsOf, workspace } from "../cli/run.js";
import { expectClose } from "../support/expect.js";
import { curveFile, growth, inLongFile, realCurves } from "./support.js";

const { output, run, save } = workspace();
const { curves, grid } = growth;
const sexes = growth.leading.map(([, sex]) => sex);
const wide = curveFile("growth");
const long = save(inLongFile(growth, ["child", "sex", "age", "height"]), "long.csv");
const lastCells = (csv) =>
  rowsOf(csv)
    .slice(1)
    .map((row) => row.at(-1));

test("evaluate gives the library's error for wide and long files, and tests on either", async () => {
  const flags = ["--label", "sex", "--curves", "--method", "lda", "--derivative", "1", "--resolution", "8", "--json"];
  const options = { curves: true, grid, method: "lda", derivative: 1, resolution: 8 };
  const found = await Promise.all(
    [[wide], [long], [wide, "--test", long]].map(
      async (files) => JSON.parse(await output(["evaluate", ...files, ...flags]))[0],
    ),
  );
  const { confusion } = crossValidate(curves, sexes, options);
  expect([found[0].confusion, found[1].confusion]).toEqual([confusion, confusion]);
  const wrong = fitClassifier(curves, sexes, options)
    .predict(curves)
    .filter((sex, i) => sex !== sexes[i]);
  expect(found[2].error).toBeCloseTo(wrong.length / curves.length, 12);
});

test("a classifier from a long file predicts wide ones, long ones, and curves with other times", async () => {
  await output(["train", long, "--label", "sex", "--curves", "--out", "sex.json"]);
  const expected = fitClassifier(curves, sexes, { curves: true, grid }).predict(curves);
  expect(lastCells(await output(["predict", "sex.json", wide]))).toEqual(expected);
  expect(lastCells(await output(["predict", "sex.json", long]))).toEqual(
    expected.flatMap((sex) => grid.map(() => sex)),
  );

  const points = (id, i, keep) => grid.flatMap((age, t) => (keep(age) ? [[id, age, curves[i][t]]] : []));
  const sparse = [
    ...points("yearly", 0, Number.isInteger),
    ...points("nearly", 50, (age) => age < 18),
    ...points("young", 1, (age) => age < 9),
  ];
  const { stdout, stderr } = await run(["predict", "sex.json", save(csvOf([["id", "age", "height"], ...sparse]))]);
  expect(
    Object.fromEntries(
      rowsOf(stdout)
        .slice(1)
        .map((row) => [row[0], row.at(-1)]),
    ),
  ).toEqual({ yearly: "boy", nearly: "girl", young: "" });
  expect(stderr).toContain("interpolated 1 of 3 curves");
  expect(stderr).toContain('extended 1 curve ("nearly") by one point');
  expect(stderr).toContain('not extending 1 curve ("young")');
});

test("depths of curves leave out the other columns, and weigh the grid under --curves", async () => {
  const found = lastCells(await output(["depth", curveFile("octane"), "--notion", "modified-band"]));
  expectClose(found.map(Number), modifiedBandDepth(realCurves.octane, realCurves.octane), 1e-12);
  await output(["train", wide, "--kind", "depth", "--curves", "--out", "depth.json"]);
  expectClose(
    lastCells(await output(["predict", "depth.json", wide])).map(Number),
    modifiedBandDepth(curves, curves, { grid }),
    1e-12,
  );
});

test("outliers gives each row its curve's verdict, in groups, and against a reference", async () => {
  const { indices, reasons } = findOutliers(curves, { method: "curves", grid, groups: sexes, reasons: true });
  const flagged = (csv) => [
    ...new Set(
      rowsOf(csv)
        .filter((row) => row.at(-2) === "true")
        .map(([id]) => id),
    ),
  ];
  const [fromWide, fromLong] = await Promise.all(
    [wide, long].map((file) => output(["outliers", file, "--curves", "--by", "sex"])),
  );
  expect(flagged(fromWide).map((id) => id.replaceAll('"', ""))).toEqual(indices.map((i) => growth.leading[i][0]));
  expect(flagged(fromLong)).toEqual(indices.map((i) => growth.leading[i][0]));
  expect(rowsOf(fromLong)).toHaveLength(1 + curves.length * grid.length);
  expect(lastCells(fromWide)[39 + 7]).toBe(reasons[indices.indexOf(39 + 7)]);

  const rows = (id, curve) => curve.flatMap((height, t) => (t < 12 || t > 22 ? [[id, grid[t], height]] : []));
  const others = [
    ...rows("usual", curves[3]),
    ...rows(
      "giant",
      curves[3].map((height) => height + 60),
    ),
  ];
  const { stdout, stderr } = await run([
    "outliers",
    wide,
    "--curves",
    "--points",
    save(csvOf([["id", "age", "height"], ...others])),
  ]);
  expect(flagged(stdout)).toEqual(["giant"]);
  expect(lastCells(stdout).at(-1)).toBe("magnitude: high");
  expect(stderr).toContain("scoring 2 curves");
});

test.each([
  [["evaluate", wide, "--label", "sex", "--time", "age"], "--time is for curves. Add --curves"],
  [["train", wide, "--kind", "depth", "--notion", "spatial", "--curves"], "--notion spatial does not take curves"],
  [["train", wide, "--kind", "depth", "--curves", "--derivative", "1"], "--derivative does not apply"],
])("refuses %j", async (args, message) => expect((await run(args)).stderr).toContain(message));
