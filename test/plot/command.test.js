import { DOMParser } from "linkedom";
import { expect, test } from "vitest";
import { csvOf, dataFile, workspace } from "../cli/run.js";
import { sample, toRows } from "../support/data.js";

const { run, output, read } = workspace();
const [iris, salmon] = ["iris", "salmon"].map(dataFile);

function parts(svg) {
  const document = new DOMParser().parseFromString(svg, "image/svg+xml");
  return (name) => [...document.querySelectorAll(`[aria-description="${name}"] > *`)];
}

test.concurrent("by default it saves a bagplot for each class", async () => {
  await output(["plot", iris, "--columns", "sepal_length,sepal_width", "--label", "class", "--out", "figure.svg"]);
  const svg = read("figure.svg");
  expect(svg).toMatch(/^<svg [^>]*xmlns="http:\/\/www.w3.org\/2000\/svg"/);
  expect(new Set(parts(svg)("bag").map((bag) => bag.getAttribute("fill"))).size).toBe(3);
  for (const text of ["sepal_length", "sepal_width", "setosa", "virginica"]) expect(svg).toContain(`>${text}<`);
});

test.concurrent("every row counts in the contours, though not every row gets a dot", async () => {
  const csv = csvOf([["x", "y"], ...toRows(sample(12_000, 2))]);
  const { stdout, stderr } = await run(
    ["plot", "-", "--kind", "contours", "--levels", "0.1,0.3", "--width", "400"],
    csv,
  );
  expect(parts(stdout)("depth contours")).toHaveLength(2);
  expect(stdout).toContain('width="400"');
  expect(stdout.split("<circle").length).toBeCloseTo(5000, -2);
  expect(stderr).toContain("all 12,000 rows count");
});

test.concurrent("regions and DD-plots take the library's options, and labels that are numbers", async () => {
  const args = ["plot", dataFile("synthetic-train"), "--label", "class", "--kind"];
  const regions = await output([...args, "regions", "--method", "lda", "--priors", "[[0,1],[1,3]]"]);
  expect(new Set(parts(regions)("decision regions").map((path) => path.getAttribute("fill"))).size).toBe(2);
  expect(await output([...args, "dd", "--classes", "1,0", "--notion", "halfspace"])).toMatch(
    /Depth in 0<.*Depth in 1</s,
  );
});

test.concurrent.each([
  [[iris], 1, "draws two columns, not 4. Name the x and the y column with --columns."],
  [[iris, "--kind", "dd", "--label", "class"], 1, 'Name two of: "setosa", "versicolor", "virginica".'],
  [[salmon, "--kind", "regions"], 2, "--kind regions needs classes. Give --label"],
  [[salmon, "--levels", "0.1"], 2, "--levels does not apply to --kind bagplot"],
  [[salmon, "--kind", "contours", "--levels", "0.1,x"], 2, 'level 1 is "x"'],
  [[salmon, "--out", "figure.png"], 2, "Give a name that ends in .svg."],
])("a mistake is named (%#)", async (args, exitCode, message) => {
  expect(await run(["plot", ...args])).toMatchObject({
    code: exitCode,
    stdout: "",
    stderr: expect.stringContaining(message),
  });
});

test.concurrent("contours of three columns are nested solids, in each class's colour", async () => {
  const columns = ["sepal_length", "sepal_width", "petal_length"];
  const args = ["plot", iris, "--kind", "contours", "--label", "class", "--levels", "0.3,0.1"];
  const svg = await output([...args, "--columns", columns.join()]);
  expect(svg.split('aria-description="depth regions"')).toHaveLength(3 * 2 + 1);
  expect(new Set(parts(svg)("depth regions").map((path) => path.getAttribute("fill"))).size).toBe(3);
  for (const text of [...columns, "Depth, from the outside in: 0.1, 0.3"]) expect(svg).toContain(`>${text}<`);
  expect((await run(args)).stderr).toContain("draws two or three columns, not 4");
});

const textsOf = (svg, part) => parts(svg)(part).map((node) => node.textContent);

test.concurrent("contours have their levels written on them", async () => {
  const svg = await output(["plot", salmon, "--kind", "contours", "--levels", "0.05,0.3"]);
  expect(textsOf(svg, "contour levels")).toEqual(["0.05", "0.3"]);
});

test.concurrent("a bagplot's outliers go by their ids, by --names, or by their lines", async () => {
  const rows = toRows(sample(60, 2, { shape: "scale" })).map((row, i) => [`p${i}`, "ab"[i % 2], ...row]);
  rows[3][2] = "";
  rows[40] = ["p40", "far", 90, 3];
  const table = [["id", "site", "x", "y"], ...rows];
  const named = async (table, ...flags) =>
    textsOf(await output(["plot", "-", ...flags], csvOf(table)), "outlier names");
  expect(await named(table)).toContain("p40");
  expect(await named(table, "--names", "site")).toContain("far");
  expect(await named(table.map((row) => row.slice(2)))).toContain("line 42");
});

test.concurrent("with --log, the bagplot is that of the logarithms, and rows that have none are counted", async () => {
  const logs = toRows(sample(300, 2));
  const outliers = async (rows, ...flags) => {
    const { stdout, stderr } = await run(["plot", "-", ...flags], csvOf([["x", "y"], ...rows]));
    return { count: parts(stdout)("outliers").length, stderr };
  };
  const skewed = logs.map(([x, y]) => [10 ** x, y]);
  const [plain, raw, logged] = await Promise.all([
    outliers(logs),
    outliers(skewed),
    outliers([...skewed, [0, 1]], "--log", "x"),
  ]);
  expect(logged.count).toBe(plain.count);
  expect(raw.count).toBeGreaterThan(plain.count);
  expect(logged.stderr).toContain('leaving out 1 row with a value of 0 or less in "x"');
});
