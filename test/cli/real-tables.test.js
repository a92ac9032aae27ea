// Tables with gaps and categories, in every format, and the advice that the command gives about them.
import { execFileSync } from "node:child_process";
import { gzipSync } from "node:zlib";
import { crossValidate, fitClassifier, fitDepth } from "datadepth";
import { describe, expect, test } from "vitest";
import { fixture, fixturePath } from "../table/support.js";
import { csvOf, objectsOf, outputUntil, rowsOf, workspace } from "./run.js";

const { save, start, finish, run, output } = workspace();
const plants = fixturePath("plants.csv");
const csv = String(fixture("plants.csv"));
const [header, ...body] = rowsOf(csv);
const frame = body.map(([id, sown, height, leaves, soil, watered, kind]) => {
  return {
    id,
    sown,
    height: height ? +height : null,
    leaves: +leaves,
    soil: soil || null,
    watered: watered === "True",
    kind,
  };
});
const labelled = ["--label", "kind", "--method", "lda"];
const fitted = fitClassifier(frame, "kind", { method: "lda" });
const model = save(JSON.stringify(fitted));
const columnOf = (stdout, k = -1) =>
  rowsOf(stdout)
    .slice(1)
    .map((row) => row.at(k));

describe.concurrent.each([
  ["CSV", plants],
  ["gzip", save(gzipSync(csv))],
  ["JSON", save(JSON.stringify(frame))],
  ["Parquet", fixturePath("plants-zstd.parquet")],
  ["single-precision Parquet", fixturePath("plants-float32.parquet")],
  ["a workbook", fixturePath("report.xlsx")],
])("%s", (form, file) => {
  test("gives the model that the frame gives", async () => {
    expect(await output(["train", file, ...labelled])).toBe(`${JSON.stringify(fitted)}\n`);
  });

  test("gets every row back with its prediction", async () => {
    const stdout = await output(["predict", model, file]);
    const predicted = fitted.predict(frame);
    if (form === "JSON")
      expect(JSON.parse(stdout)).toEqual(frame.map((row, i) => ({ ...row, predicted: predicted[i] })));
    else {
      const plain = (text) => text.toLowerCase().replaceAll(".0,", ",");
      expect(plain(stdout)).toBe(
        plain(csvOf([[...header, "predicted"], ...body.map((row, i) => [...row, predicted[i]])])),
      );
    }
  });
});

describe.concurrent("the command says once", () => {
  test("what it uses, fills and leaves out", async () => {
    const { stdout, stderr } = await run(["evaluate", "-", ...labelled, "--json"], csv);
    expect(JSON.parse(stdout)[0].confusion).toEqual(crossValidate(frame, "kind", { method: "lda" }).confusion);
    expect(stderr.replaceAll("datadepth: standard input: ", "").split("\n")).toEqual([
      'using "height", "leaves", and the categories "soil", "watered"; not "id" (an id), "sown" (dates).',
      'filling 11 gaps in "height", "soil".',
      "",
    ]);
  });

  test("which rows have no depth, and still writes them", async () => {
    const { stdout, stderr } = await run(["depth", plants, "--label", "kind", "--json"]);
    expect(objectsOf(stdout).map(({ depth }) => depth ?? NaN)).toEqual([...fitDepth(frame).depth(frame)]);
    expect(stderr.match(/.*gaps.*/g)).toEqual([
      expect.stringMatching(/6 of 60 rows .* "height"\. The first is line 6/),
    ]);
    expect(columnOf(await output(["outliers", plants]), 0)).toEqual(frame.map(({ id }) => id));
  });

  test("how many cells have a new level, and how many rows have no result", async () => {
    const { stdout, stderr } = await run(
      ["predict", model, "-"],
      "n,height,leaves,soil,watered\na,20,4,peat,no\nb,,,,\n",
    );
    expect(columnOf(stdout)).toEqual(["fern", ""]);
    expect(stderr).toMatch(/no result for 1 row.*\n.* 2 cells\. The first: "peat" in column "soil", line 2/);
  });
});

describe.concurrent("advice leads to the right result", () => {
  /** Runs a command that is refused, and then again with the flags that a shell makes of the advice. */
  async function follow(args, advice) {
    const { code, stderr } = await run(args);
    expect([code, stderr]).toEqual([1, expect.stringMatching(advice)]);
    const words = execFileSync("sh", ["-c", `printf '%s\\n' ${advice.exec(stderr)[1]}`], { encoding: "utf8" });
    return output([...args, ...words.trimEnd().split("\n")]);
  }
  const text = (name) => fixturePath(`text/${name}`);

  test.each([
    ["euro-thousands.csv", /Pass (.*) if it separates/, { Miete: 1292, Flaeche: 98 }],
    ["us-thousands.csv", /Pass (.*) if it separates/, { rent: 1162, area: 98 }],
    ["us-thousands.csv", /, or (.*) if it is the decimal/, { rent: 1.162, area: 98 }],
    ["excel-1252.csv", /encoding: (\S+ \S+) for/, { Größe: 1.5, Gewicht: 2 }],
    ["ragged.csv", /or pass (.*)\./, { name: "Person 1", height: 196.3 }],
  ])("for %s", async (name, advice, first) => {
    expect(objectsOf(await follow(["depth", text(name), "--json"], advice))[0]).toMatchObject(first);
  });

  const withColumn = (name, cell) => save(csvOf([[...header, name], ...body.map((row, i) => [...row, cell(i)])]));

  test("for a category of numbers and a word", async () => {
    const file = withColumn('"bed, $row"', (i) => ["1", "2", "3+"][i % 3 && 1 + (i % 2)]);
    const { input } = JSON.parse(await follow(["train", file, ...labelled], /category, pass (.*) when fitting/));
    expect(input.features.at(-1)).toEqual({ name: "bed, $row", type: "category", levels: ["1", "2", "3+"] });
  });

  test("for a column with units", async () => {
    const file = withColumn("pot size", (i) => `${i * i} ml`);
    expect(JSON.parse(await follow(["train", file, ...labelled], /, or pass (.*)\./)).names).toEqual(fitted.names);
  });

  test("for a result whose name is taken", async () => {
    const stdout = await follow(["predict", model, withColumn("predicted", () => "x")], /such as (.*)\./);
    expect(columnOf(stdout)).toEqual(fitted.predict(frame));
  });

  test("for a file without the model's names", async () => {
    const file = save(csvOf(body));
    expect((await run(["predict", model, file])).stderr).toContain("list their stand-ins in --columns");
    const rows = rowsOf(await output(["predict", model, file, "--columns", "3,4,5,6"]));
    expect(rows.map((row) => row.at(-1))).toEqual(fitted.predict(frame));
  });
});

test.concurrent("--sheet chooses a sheet, and Parquet's other types pass through", async () => {
  const prices = await output(["depth", fixturePath("report.xlsx"), "--sheet", "seed prices", "--notion", "halfspace"]);
  expect(prices).toBe("kind,price,depth\nfern,1.5,0.5\nreed,2.25,0.5\n");
  const types = await output(["depth", "-", "--columns", "x", "--notion", "halfspace"], fixture("types.parquet"));
  expect(types.split("\n").slice(1)).toEqual([
    '1.5,1234567890123456789,19.99,2024-03-01T12:30:05.123456,2024-03-01T12:30:05.123456Z,"[1,2]","{""a"":1,""b"":""=x""}",0.5',
    "9,,0.3,,,[],,0.5",
    "",
  ]);
});

test.concurrent("long labels stay apart, and are written back digit for digit", async () => {
  const lines = String(fixture("text/long-labels.jsonl"));
  const asCsv = `x,y,class\n${lines.replace(/[{}]|"\w+":/g, "")}`;
  for (const file of [save(lines), save(asCsv)]) {
    const own = save(await output(["train", file, "--label", "class", "--method", "lda"]));
    const written = (await output(["predict", own, file])).match(/\d{19}/g);
    expect(written).toEqual(lines.match(/\d{19}/g).flatMap((label) => [label, label]));
  }
});

test.concurrent("evaluate takes --groups, and a test file with gaps in its labels", async () => {
  const [{ confusion }] = JSON.parse(await output(["evaluate", plants, ...labelled, "--groups", "leaves", "--json"]));
  expect(confusion).toEqual(crossValidate(frame, "kind", { method: "lda", groups: "leaves" }).confusion);

  const tested = csvOf([header, ...body.map((row, i) => (i < 10 ? row.with(6, "") : row))]);
  const [{ error }] = JSON.parse(await output(["evaluate", plants, ...labelled, "--test", "-", "--json"], tested));
  expect(error).toBe(fitted.predict(frame).filter((label, i) => i >= 10 && label !== frame[i].kind).length / 50);
});

test.concurrent("predict answers a slow pipe row by row", async () => {
  const child = start(["predict", model, "-", "--label", "kind"]);
  child.stdin.write(csvOf([header, body[0]]));
  expect(await outputUntil(child, /\n.*\n/)).toMatch(/predicted\np0,.*\n$/);
  child.stdin.write(csvOf([body[1]]));
  expect(await outputUntil(child, /\n/)).toMatch(/^p1,.*\n$/);
  child.stdin.end();
  expect((await finish(child)).code).toBe(0);
});
