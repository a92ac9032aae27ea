import { expect, test } from "vitest";
import { csvOf, iris, objectsOf, rowsOf, workspace } from "../cli/run.js";

const { save, output, run } = workspace();
const lines = rowsOf(iris);
// A setosa with the petals of a versicolor, and a row with a gap and a slipped decimal point.
const spoilt = [...lines, ["5.9", "2.8", "4.3", "1.3", lines[1][4]], ["51", "", "1.4", "0.2", lines[1][4]]];
const file = save(spoilt.map((cells) => cells.join(",")).join("\n"), "spoilt.csv");

test("--by finds a row that is odd only in its own group, and a reason names the column", async () => {
  const [whole, grouped] = await Promise.all(
    [[], ["--by", "class"]].map(async (by) => objectsOf(await output(["outliers", file, "--json", ...by]))),
  );
  expect([whole[150].outlier, grouped[150].outlier]).toEqual([false, true]);
  expect(grouped[150].outlier_reason).toContain("petal_length high");
  expect([whole[151].outlier_reason, whole[0].outlier_reason]).toEqual(["sepal_length high", ""]);
});

test("--points gives what a saved detector does", async () => {
  const reference = save(iris, "reference.csv");
  const direct = await output(["outliers", reference, "--points", file]);
  await output(["train", reference, "--kind", "detector", "--out", "detector.json"]);
  expect(await output(["predict", "detector.json", file])).toBe(direct);
  expect(rowsOf(direct)[0].slice(5)).toEqual(["outlier_score", "p_value", "outlier", "outlier_reason"]);
  expect(rowsOf(direct).at(-1).slice(7)).toEqual(["true", "sepal_length high"]);
});

test("train cleans a detector's reference unless it is given --no-clean", async () => {
  const train = ["train", file, "--kind", "detector"];
  expect(JSON.parse(await output(train)).options.clean).toBe(true);
  expect(JSON.parse(await output([...train, "--no-clean"])).options.clean).toBe(false);
});

test("many rows with one reason are pointed out, and a few are not", async () => {
  const rows = Array.from({ length: 500 }, (_, i) => [Math.sin(i * i), Math.cos(i ** 3) + (i % 5 ? 0 : 30)]);
  const { stderr } = await run(["outliers", save(csvOf([["a", "b"], ...rows]), "batch.csv")]);
  expect(stderr).toContain('100 of them have one reason, "b high"');
  expect((await run(["outliers", file])).stderr).not.toContain("one reason");
});
