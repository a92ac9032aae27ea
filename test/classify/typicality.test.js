import { fitClassifier, loadModel } from "datadepth";
import { expect, test } from "vitest";
import { csvOf, workspace } from "../cli/run.js";
import { dataSet, fixture, mean } from "../support/data.js";
import { kindsWhere, ordinaryKinds, ordinarySample } from "../support/ordinary.js";

const { save, run } = workspace();

const shareBelow = (pValues, level) => mean(Array.from(pValues, (p) => Number(p < level)));

function freshShares(kind, rows, level) {
  return mean(
    Array.from({ length: 12 }, (_, seed) => {
      const train = ordinarySample(kind, rows, 5, { seed: seed + 1, shift: 1 });
      const fresh = ordinarySample(kind, 1000, 5, { seed: seed + 100, shift: 1 });
      return shareBelow(fitClassifier(train.x, train.labels, { method: "knn", k: 1 }).typicality(fresh.x), level);
    }),
  );
}

const varied = kindsWhere(
  ({ source, label, columns }, name) => !source && !label && !columns && !name.startsWith("one code"),
);

test.each(varied)("is below 0.01 for 0.3 to 2% of fresh rows, or fewer where they tie: %s", (kind) => {
  // A class of 50 rows often lacks a code in some column, and a fresh row with it is then rightly unlike that class.
  for (const rows of ordinaryKinds[kind].coded ? [1000] : [100, 1000]) {
    const share = freshShares(kind, rows, 0.01);
    expect(share, `${rows} rows`).toBeLessThan(0.02);
    if (rows > 100 && kind !== "flags") expect(share).toBeGreaterThan(0.003);
  }
});

test.each([0.1, 0.5])("is below %d for about that share of fresh rows", (level) => {
  expect(freshShares("normal", 400, level) / level).toSatisfy((ratio) => ratio > 0.6 && ratio < 1.1);
});

test.each([1000, 2000, 4000])("knows every level of a column that repeats with a period, in %i rows", (rows) => {
  const { x, labels } = ordinarySample("normal", rows, 2, { shift: 1 });
  const withLevels = x.map((row, i) => [...row, ...[0, 1, 2, 3].map((level) => Number(i % 5 === level))]);
  const pValues = fitClassifier(withLevels, labels, { method: "lda" }).typicality(withLevels);
  expect(shareBelow(pValues, 1e-4)).toBeLessThan(0.002);
});

const iris = dataSet("iris");
const model = fitClassifier(iris.x, iris.labels, { method: "lda" });

test("is near 0 for wrong units and for a row of zeros, though a class is all but certain", () => {
  const wrong = [
    [0, 0, 0, 0],
    ...[0, 1, 2].flatMap((j) => [10, 1e-3].map((factor) => iris.x[60].with(j, factor * iris.x[60][j]))),
  ];
  expect(Math.max(...model.typicality(wrong))).toBeLessThan(0.01);
  expect(Math.max(...model.typicality([iris.x[60].map((value) => 10 * value), [0, 0, 0, 0]]))).toBeLessThan(1e-4);
});

test("is low for cells that are each ordinary but do not go together", () => {
  const { plain, labels } = ordinarySample("normal", 600, 3, { shift: 1 });
  const x = plain.map(([a, b, c]) => [a, a + 0.2 * b, c]);
  const [usual, odd] = fitClassifier(x, labels, { method: "lda" }).typicality([
    [1, 1, 0],
    [1, -0.5, 0],
  ]);
  expect(usual).toBeGreaterThan(0.2);
  expect(odd).toBeLessThan(0.01);
});

test("a model of version 1 says to fit again, and still predicts", async () => {
  const { model: saved, points } = fixture("models-v1/method-lda");
  expect(() => loadModel(saved).typicality(points)).toThrow("Fit it again");
  const file = save(csvOf([saved.names ?? ["a", "b"], ...points]));
  expect((await run(["predict", save(JSON.stringify(saved)), file])).code).toBe(0);
});

test("predict counts the rows that are unlike anything in training, and --typicality shows them", async () => {
  const names = ["a", "b", "c", "d"];
  const named = fitClassifier({ data: new Float64Array(iris.x.flat()), columns: 4, names }, iris.labels, {
    method: "lda",
  });
  const rows = [iris.x[0], [51, 35, 14, 2], iris.x[70], [0, 0, 0, 0]];
  const args = ["predict", save(JSON.stringify(named)), save(csvOf([names, ...rows]))];
  const plain = await run(args);
  expect(plain.stderr).toContain("2 rows are unlike anything in training");
  expect(plain.stdout).not.toContain("typicality");
  const { stdout } = await run([...args, "--typicality"]);
  expect(
    stdout
      .trim()
      .split("\n")
      .map((line) => line.split(",").at(-1)),
  ).toEqual(["typicality", ...Array.from(named.typicality(rows), String)]);
});
