import { compareGroups } from "datadepth";
import { describe, expect, test } from "vitest";
import { dataFile, workspace } from "../cli/run.js";
import { dataSet } from "../support/data.js";
import { ordinaryKinds, ordinarySample } from "../support/ordinary.js";
import { unitChanges } from "../support/units.js";
import { alike, different, groupsOf, rejections } from "./cases.js";

const quickly = { permutations: 99 };
const tests = ({ pValue, location, spread, shape }) => [pValue, location.pValue, spread.pValue, shape.pValue];
const normal = (draw, columns) => Array.from({ length: columns }, () => draw.normal());

describe("level and power", () => {
  // Three standard errors of a share of 5% in 400 runs are 3.3%.
  test.each(Object.keys(alike))("rejects about one true null in twenty: %s", (name) => {
    for (const share of Object.values(rejections(alike[name], 400, quickly))) {
      expect(share).toBeGreaterThan(0.017);
      expect(share).toBeLessThan(0.083);
    }
  });

  // The energy test's power is 0.86, 0.34, 0.15, 0.34 and 0.44.
  test.each([
    ["normal, shift 0.5", "location", 0.65],
    ["normal, scale 1.5", "spread", 0.72],
    ["normal, correlation 0.7", "shape", 0.75],
    ["Cauchy, shift 0.6", "location", 0.38],
    ["Cauchy, scale 2", "spread", 0.63],
  ])("finds %s, as %s", (name, part, power) => {
    const { overall, ...parts } = rejections(different[name], 300, { permutations: 199 });
    expect(overall).toBeGreaterThan(power);
    expect(parts[part]).toBe(Math.max(...Object.values(parts)));
  });

  test("does not take a large shift for a difference in spread or shape", () => {
    const shifted = groupsOf([15, 60, 25], (draw, g) => normal(draw, 3).map((value) => value + 5 * g));
    const { location, spread, shape } = rejections(shifted, 200, quickly);
    expect(location).toBeCloseTo(1);
    expect(Math.max(spread, shape)).toBeLessThan(0.1);
  });

  test("has the p-value of all the assignments, where they can be counted", () => {
    // Of the 70 ways to deal 8 values to two groups of 4, two part them wholly.
    const { location } = compareGroups([[1], [2], [3], [4], [5], [6], [7], [8]], [..."aaaabbbb"], {
      permutations: 19999,
    });
    expect(location.pValue).toBeCloseTo(2 / 70, 2);
    // On a line it is Kruskal and Wallis's statistic, 12 / (8 · 9) · (4 · 2² + 4 · 2²).
    expect(location.statistic).toBeCloseTo(16 / 3, 4);
  });

  test("keeps its level, and finds a slight drift, in more rows than one block", () => {
    const sample = (shift) => groupsOf([4000, 1000], (draw, g) => [draw.normal(), draw.normal() + shift * g]);
    expect(rejections(sample(0), 40, quickly).overall).toBeLessThan(0.16);
    expect(rejections(sample(0.2), 5, quickly).location).toBeCloseTo(1);
  });
});

describe("real tables", () => {
  test.each(Object.keys(ordinaryKinds).filter((name) => name !== "a class of two rows"))(
    "finds a shift in %s",
    (name) => {
      const { x, labels } = ordinarySample(name, name === "wide" ? 60 : 600, 4, { shift: 3 });
      // Shares of a whole stay as they are when every part grows alike.
      const moved = name.startsWith("percentages")
        ? x.map((row, i) => (labels[i] ? row.toSorted((a, b) => a - b) : row))
        : x;
      expect(compareGroups(moved, labels, { permutations: 199 }).pValue).toBeLessThan(0.02);
    },
  );

  test("sees events last longer, in their start and end times", () => {
    const { x, labels } = ordinarySample("start and end times", 200, 2, { shift: 1 });
    expect(compareGroups(x, labels).location.pValue).toBe(0.001);
  });

  test.each(Object.keys(unitChanges))("does not depend on units: %s", (units) => {
    const { x, labels } = ordinarySample("ratings", 80, 3, { shift: 0.3 });
    expect(tests(compareGroups(unitChanges[units](x)(x), labels))).toEqual(tests(compareGroups(x, labels)));
  });

  test("finds nothing in equal rows, and takes a group of one row", () => {
    expect(tests(compareGroups(Array(6).fill([1, 2]), [..."aaabbb"]))).toEqual([1, 1, 1, 1]);
    const { x } = alike.normal(1);
    const lone = compareGroups(
      x.with(0, [50, 50, 50]),
      x.map((_, i) => i === 0),
    );
    expect(lone.pValue).toBeLessThan(0.05);
  });
});

describe("what it says", () => {
  const { x, labels } = groupsOf([150, 150], (draw, g) => {
    const [a, b, c, d, e] = normal(draw, 5);
    return { level: a, drift: b + g, noise: c * (1 + g), left: d, right: g ? 0.8 * d + 0.6 * e : e };
  })(1);
  const frame = x.map((row, i) => ({ id: i, ...row, batch: labels[i] ? "new" : "old" }));

  test("names the columns that moved, and no other", () => {
    const { findings, columns, pair } = compareGroups(frame, "batch");
    expect(findings).toEqual([
      "The groups differ in location and shape (p = 0.001).",
      expect.stringMatching(/^"drift" is higher in "new" than in "old": median [\d.]+ against/),
      expect.stringMatching(/^"noise" varies more in "new" than in "old": interquartile range/),
      expect.stringMatching(/^The correlation of "left" and "right" is 0\.[78]\d in "new"/),
    ]);
    expect(columns.map(({ column }) => column).slice(0, 2)).toEqual(["drift", "noise"]);
    expect(pair.columns).toEqual(["left", "right"]);

    const [fresh, old] = ["new", "old"].map((batch) => frame.filter((row) => row.batch === batch));
    const higher = fresh.flatMap((a) => old.filter((b) => a.drift > b.drift)).length;
    expect(columns[0].location.chances[0]).toBeCloseTo(higher / 150 ** 2, 10);
  });

  test("leaves out and counts the rows of a frame with a gap or no label", () => {
    const gapped = [...frame, { ...frame[0], id: 300, level: null }, { ...frame[0], id: 301, batch: "" }];
    const { input, ...result } = compareGroups(gapped, "batch");
    expect(input.skippedRows).toBe(2);
    expect(compareGroups(frame, "batch")).toMatchObject(result);
    const lacking = frame.map((row, i) => (i < 10 ? { ...row, batch: "test", level: null } : row));
    expect(() => compareGroups(lacking, "batch")).toThrow('every row of group "test" has a gap');
  });

  const { output, run } = workspace();

  test("the command gives the library's result, in words or as JSON", async () => {
    const args = ["compare", dataFile("iris"), "--label", "class"];
    const iris = dataSet("iris");
    expect(tests(JSON.parse(await output([...args, "--json"])))).toEqual(tests(compareGroups(iris.x, iris.labels)));
    expect(await output(args)).toMatch(/^The groups differ in location.*\n {2}"petal_width" is higher in "virginica"/i);
    expect((await run([...args, "--permutations", "5"])).code).toBe(2);
  });
});
