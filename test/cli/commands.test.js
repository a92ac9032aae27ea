import { crossValidate, fitClassifier, loadModel } from "datadepth";
import { describe, expect, test } from "vitest";
import { methods } from "../../dist/classify/methods.js";
import { notions } from "../../dist/depth/notions.js";
import { dataSet, sample, toRows } from "../support/data.js";
import { ordinarySample } from "../support/ordinary.js";
import { csvOf, dataFile, iris, rowsOf, workspace } from "./run.js";

const { save, read, run, output } = workspace();
const { x, labels } = dataSet("iris");
const evaluate = ["evaluate", dataFile("iris"), "--label", "class"];
const train = ["train", dataFile("iris"), "--label", "class"];

describe.concurrent("evaluate", () => {
  test("prints the error, its standard error and the confusion matrix", async () => {
    // Leave-one-out LDA misses 3 irises: MASS::lda(Species ~ ., iris, CV = TRUE).
    const stdout = await output([...evaluate, "--method", "lda", "--folds", "150"]);
    expect(stdout).toMatch(
      /^lda +2\.00% +1\.\d\d% +2\.00% +0\.99\d\n\nAlways guessing the largest class errs on 66\.67%/m,
    );
    expect(stdout).toMatch(
      /^setosa +50 +0 +0 +100\.00%\nversicolor +0 +48 +2 +96\.00%\nvirginica +0 +1 +49 +98\.00%$/m,
    );
  });

  test("says when a class is almost never found, with the flag that finds it", async () => {
    const { x, labels } = ordinarySample("a class of 2%", 2000, 2, { shift: 0.7 });
    const file = save(csvOf([["a", "b", "class"], ...x.map((row, i) => [...row, labels[i] ? "fraud" : "fine"])]));
    const args = ["evaluate", file, "--label", "class", "--method", "lda"];
    expect(await output(args)).toMatch(
      /no better than guessing.*--priors equal\.\nlda almost never finds class "fraud"/,
    );
    const stdout = await output([...args, "--priors", "equal", "--importance"]);
    expect(stdout).toMatch(/^fraud .* [5-8]\d\.\d\d%\n\ncolumn +importance\n[ab] /m);
    expect(stdout).not.toMatch(/never finds|no better/);
  });

  test("compares methods in one table, and gives each the flags that it takes", async () => {
    const flags = [
      "--method",
      "knn,max-depth,lda",
      "--k",
      "7",
      "--notion",
      "mahalanobis",
      "--test-share",
      "0.3",
      "--seed",
      "4",
    ];
    const own = { knn: { k: 7 }, "max-depth": { depth: { notion: "mahalanobis" } }, lda: {} };
    const expected = Object.entries(own).map(([method, options]) => {
      const result = crossValidate(x, labels, { method, ...options, testShare: 0.3, seed: 4 });
      return JSON.parse(JSON.stringify({ method, ...result, scores: undefined }));
    });
    expect(JSON.parse(await output([...evaluate, ...flags, "--json", "--workers", "2"]))).toMatchObject(expected);
    const stdout = await output([...evaluate, ...flags]);
    for (const { method, error } of expected)
      expect(stdout).toMatch(new RegExp(`^${method} +${(100 * error).toFixed(2)}%`, "m"));
  });

  test("gives the published errors on Ripley's test file", async () => {
    const args = [
      "evaluate",
      dataFile("synthetic-train"),
      "--test",
      dataFile("synthetic-test"),
      "-l",
      "class",
      "-m",
      "lda,qda",
    ];
    expect(await output(args)).toMatch(/^qda +10\.20% +0\.96% .*\nlda +10\.80% +0\.98% /m);
  });

  test("counts a class that only the test file has as errors", async () => {
    const twoSpecies = save(csvOf(rowsOf(iris).slice(0, 101)));
    const args = ["evaluate", twoSpecies, "--test", dataFile("iris"), "-l", "class", "-m", "lda", "--json"];
    expect(JSON.parse(await output(args))[0]).toMatchObject({
      error: 1 / 3,
      confusion: [
        [50, 0, 0],
        [0, 50, 0],
        [0, 50, 0],
      ],
    });
  });

  test("goes on past a method that does not suit the data", async () => {
    const few = save(csvOf(rowsOf(iris).filter((_, i) => i % 15 === 0)));
    expect(await output(["evaluate", few, "-l", "class", "-m", "qda,knn"])).toMatch(
      /^knn [^]*^No result for qda: class/m,
    );
    expect((await run(["evaluate", few, "-l", "class", "-m", "qda"])).code).toBe(1);
  });
});

describe.concurrent("train and predict", () => {
  test.each(Object.keys(methods))("with %s match the library, whatever the order of the columns", async (method) => {
    const file = `${method}.json`;
    const report = JSON.parse(await output([...train, "--method", method, "--out", file, "--json"]));
    const model = fitClassifier(x, labels, { method });
    expect(report).toMatchObject({ rows: 150, classes: model.classes, options: model.options });
    expect(loadModel(JSON.parse(read(file))).names).toEqual(rowsOf(iris)[0].slice(0, 4));

    const reversed = rowsOf(iris).map((row) => row.reverse());
    const scores = toRows(model.scores(x));
    const added = [
      ["predicted", "score_setosa", "score_versicolor", "score_virginica"],
      ...model.predict(x).map((label, i) => [label, ...scores[i]]),
    ];
    const expected = csvOf(reversed.map((row, i) => [...row, ...added[i]]));
    expect(await output(["predict", file, "-", "--scores"], csvOf(reversed))).toBe(expected);
  });

  test("take lists and objects as JSON, and pass a notion's flags on to it", async () => {
    const optionsOf = async (...flags) => JSON.parse(await output([...train, ...flags])).options;
    const priors = [
      ["setosa", 0.5],
      ["versicolor", 0.25],
      ["virginica", 0.25],
    ];
    expect(await optionsOf("-m", "qda", "--priors", JSON.stringify(priors))).toMatchObject({ priors });
    const depth = { notion: "halfspace", solver: "directions", directions: 50 };
    expect(await optionsOf("-m", "max-depth", "--depth", JSON.stringify(depth))).toMatchObject({ depth });
    const flags = ["--notion", "halfspace", "--solver", "directions", "--directions", "50"];
    expect(await optionsOf("-m", "max-depth", ...flags)).toMatchObject({ depth });
  });

  test("take the kind from --kind, and leave the labels out of one that has no use for them", async () => {
    const saved = JSON.parse(await output([...train, "--kind", "depth"]));
    expect(saved).toMatchObject({ kind: "depth", columns: 4, options: { notion: "spatial" } });
    const refused = await run(["predict", save(JSON.stringify(saved)), dataFile("iris"), "--scores"]);
    expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining("Remove --scores") });
  });

  test("work with a depth model", async () => {
    const model = save(await output(["train", "-", "--notion", "halfspace"], "x\n1\n2\n4\n8\n"));
    expect(await output(["predict", model, "-"], "x\n3\n9\n")).toBe("x,depth\n3,0.5\n9,0\n");
  });
});

test("outliers flags the rows that were planted, in every block, at the rate that is asked for", async () => {
  const planted = [7, 2500, 4999];
  const rows = toRows(sample(5000, 2)).map((row, i) => (planted.includes(i) ? [row[0] + 30, row[1]] : row));
  const args = ["outliers", "-", "--false-alarm-rate", "1e-7", "--skip-invalid"];
  const { stdout, stderr } = await run(args, csvOf([["a", "b"], [1, ""], ...rows]));
  const [header, ...found] = rowsOf(stdout);
  expect(header).toEqual(["a", "b", "outlier_score", "outlier", "outlier_reason"]);
  expect(found.map((row) => row[3])).toEqual(rows.map((_, i) => String(planted.includes(i))));
  expect(stderr).toContain("flagged 3 of 5,000 rows");
});

describe.concurrent("arguments", () => {
  test.each([
    ["evaluate", { ...methods, ...notions }],
    ["train", { ...methods, ...notions }],
    ["depth", notions],
    ["predict", {}],
  ])("%s --help has examples, and every option of the library", async (name, owners) => {
    const help = await output([name, "--help"]);
    expect(help).toContain(`Examples:\n  datadepth ${name} `);
    for (const [owner, { options }] of Object.entries(owners)) {
      expect(help).toContain(owner);
      for (const key of Object.keys(options.entries))
        expect(help.replaceAll("-", "")).toMatch(new RegExp(` ${key.toLowerCase()} (<| +[a-z, ]+: off by default)`));
    }
  });

  test.each([
    [[], /Usage/],
    [["evaluat"], /Did you mean evaluate/],
    [["evaluate", "x.csv"], /--label/],
    [["train", "x.csv"], /give --label/],
    [["train", "x.csv", "--kind", "classifier"], /Give --label/],
    [["train", "x.csv", "--kind", "forest"], /choices are depth, classifier/],
    [[...train, "--kind", "depth", "-m", "lda"], /--method does not apply to a depth model/],
    [[...evaluate, "-m", "svm"], /method is "svm"/],
    [[...evaluate, "-m", "lda", "--k", "3"], /--k does not apply to lda/],
    [[...evaluate, "--test", "x.csv", "--folds", "3"], /--folds does not apply/],
    [[...evaluate, "--columns", "sepal_width,class"], /"class" is given as --label/],
    [[...train, "-m", "knn", "--k", "many"], /k is "many"/],
    [["depth", "x.csv", "--workers", "0"], /whole number/],
    [["predict", "-", "-"], /only one file/],
  ])("%j exits with 2", async (args, message) => {
    expect(await run(args)).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
  });
});
