// Files as people save them: each form gives every command's clean result, or a message that names the cause.
import { gzipSync } from "node:zlib";
import { crossValidate, findOutliers, fitClassifier, fitDepth, toPoints } from "datadepth";
import { describe, expect, test } from "vitest";
import { csvOf, iris, objectsOf, rowsOf, workspace } from "./run.js";

const { save, run, output } = workspace();
const [header, ...all] = rowsOf(iris);
const body = all.filter((_, i) => i % 3 === 0);
const table = [header, ...body];
const clean = csvOf(table);
const names = header.slice(0, 4);
const objects = body.map((row) => Object.fromEntries(header.map((name, j) => [name, j < 4 ? Number(row[j]) : row[j]])));
const mapCells = (change) => table.map((row) => row.map(change));

const forms = {
  clean,
  "semicolons and decimal commas": csvOf(
    mapCells((cell) => cell.replace(".", ",")),
    ";",
  ),
  "semicolons and decimal points": csvOf(table, ";"),
  tabs: csvOf(table, "\t"),
  "a byte order mark and quotes": `\uFEFF${csvOf(mapCells((cell) => `"${cell}"`))}`,
  "CRLF, and no last line end": clean.trimEnd().replaceAll("\n", "\r\n"),
  "spaces, also before quotes": csvOf(
    mapCells((cell, j) => (j === 4 ? `"${cell}"` : cell)),
    " , ",
  ),
  "another letter case in the header": csvOf([header.map((name) => name.toUpperCase()), ...body]),
  "empty rows and a last separator": csvOf(
    [header, [], ...body.slice(0, 9), ["  "], ...body.slice(9), Array(5).fill("")].map((row) => [...row, ""]),
  ),
  "a title above the header": `Irises, as measured in 1935,,,\nExported:,2024\n\n${clean}`,
  "R's index": csvOf(table.map((row, i) => [`"${i || ""}"`, ...row])),
  "R's index with no header cell": csvOf([header, ...body.map((row, i) => [`"${i + 1}"`, ...row])], "\t"),
  "pandas' index": csvOf(table.map((row, i) => [i === 0 ? "" : 3 * (i - 1), ...row])),
  "columns aligned with spaces": csvOf(
    mapCells((cell) => cell.padStart(13)),
    " ",
  ),
  gzip: gzipSync(clean),
  "a JSON array": JSON.stringify(objects, null, 2),
  "JSON Lines": objects.map((row) => `${JSON.stringify(row)}\r\n\n`).join(""),
};

const x = toPoints(objects, names);
const labels = objects.map((row) => row.class);
const lda = fitClassifier(x, labels, { method: "lda" });
const depths = [...fitDepth(x).depth(x)];
const model = save(JSON.stringify(lda));
const cleanFile = save(clean);
const labelled = ["--label", "class", "--method", "lda"];
const column = (name) => (stdout) => objectsOf(stdout).map((row) => row[name]);

const plotting = (file) => ["plot", file, "--columns", "sepal_length,sepal_width", "--label", "class"];
/** A figure's outlines and dots, without its words, which follow the header's spelling. */
const shapesOf = (svg) => svg.match(/ (d|cx|cy)="[^"]*"/g).join("");

/** Each command's arguments for a file, what to take from its output, and what the library says that should be. */
const commands = {
  evaluate: [
    (file) => ["evaluate", file, ...labelled, "--json"],
    (stdout) => JSON.parse(stdout)[0].confusion,
    crossValidate(x, labels, { method: "lda" }).confusion,
  ],
  "evaluate --test": [
    (file) => ["evaluate", cleanFile, "--test", file, ...labelled, "--json"],
    (stdout) => JSON.parse(stdout)[0].error,
    lda.predict(x).filter((label, i) => label !== labels[i]).length / labels.length,
  ],
  train: [
    (file) => ["train", file, ...labelled],
    (stdout) => JSON.parse(stdout).state,
    JSON.parse(JSON.stringify(lda)).state,
  ],
  predict: [(file) => ["predict", model, file, "--json"], column("predicted"), lda.predict(x)],
  depth: [(file) => ["depth", file, "--json"], column("depth"), depths],
  outliers: [(file) => ["outliers", file, "--json"], column("outlier_score"), [...findOutliers(x).scores]],
  "depth --points": [(file) => ["depth", cleanFile, "--points", file, "--json"], column("depth"), depths],
  plot: [plotting, shapesOf, shapesOf(await output(plotting(cleanFile)))],
};

const withCell = (cell) => csvOf(table.with(3, table[3].with(1, cell)));
const refusals = [
  ["a word for a number", withCell("wide"), 'line 4, column "sepal_width" is "wide", not a number'],
  ["a decimal comma among commas", withCell("3,5"), /line 4 .* has 6 cells, but the table has 5 columns/],
];

describe.concurrent.each(Object.entries(commands))("%s", (_, [args, take, expected]) => {
  test.each(Object.keys(forms))("reads %s", async (form) => {
    expect(take(await output(args(save(forms[form]))))).toEqual(expected);
  });

  test("reads the standard input", async () => {
    expect(take(await output(args("-"), clean))).toEqual(expected);
  });

  test.each(refusals)("refuses %s", async (_, content, message) => {
    expect(await run(args(save(content)))).toMatchObject({
      code: 1,
      stdout: "",
      stderr: expect.stringMatching(message),
    });
  });
});
