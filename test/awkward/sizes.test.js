// Every kernel at sizes on either side of its vector, panel, strip, tile and block widths. A kernel that reads past its
// data gives results that depend on what lay there; `npm run test:checked` also catches one that writes past it.
import { InputError } from "datadepth";
import { describe, expect, test } from "vitest";
import { doubles, withScratch, writeDoubles } from "../../dist/engine/memory.js";
import { featuresFor, models } from "./features.js";
import { ordinary } from "./inputs.js";
import { overScratchOf } from "./memory.js";

const around = (...widths) => widths.flatMap((width) => [width - 1, width, width + 1]);

function outcome({ run }, data, points) {
  try {
    return run(data, points);
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}

function expectNoStrayReads(feature, rows, columns, points = 3) {
  const data = ordinary(columns, rows);
  const [overZeros, overNaNs] = [0, 0xff].map((byte) =>
    overScratchOf(byte, () => outcome(feature, data, data.slice(0, points))),
  );
  expect(overNaNs, `${rows} rows of ${columns}`).toEqual(overZeros);
  expect(String(overZeros)).not.toContain("NaN");
}

describe.each(featuresFor(2).map((feature) => [feature.name, feature]))("%s", (name, feature) => {
  const isCostly = feature.combinatorial || name.startsWith("auto");

  // Classes and separations take half of the rows each, so each width comes doubled too.
  test("at any number of rows", () => {
    // Its members each have their turn.
    if (name.startsWith("auto")) return around(8, 16).forEach((rows) => expectNoStrayReads(feature, rows, 2));
    for (const rows of [2, 6, 10, 14, 18, 30, 34, ...around(4, 8, 16, 24, 32, 48)])
      for (const columns of feature.columns ? [feature.columns] : [1, 2, 3]) expectNoStrayReads(feature, rows, columns);
    // Enough points that the plane gets its index.
    for (const rows of around(64, 96, 128, 256)) expectNoStrayReads(feature, rows, 2, 30);
    if (!feature.combinatorial || feature.vanishesOutsideHull)
      for (const rows of around(400, 512, 848, 1024)) expectNoStrayReads(feature, rows, 2, 30);
  });

  test.skipIf(feature.columns)("at any number of columns", () => {
    for (const columns of [4, 5, ...around(8)]) expectNoStrayReads(feature, isCostly ? 12 : 25, columns);
    if (isCostly || feature.inverts === "mcd" || /:mcd|rdepth|quadratic|simplicial/.test(name)) return;
    for (const columns of around(16, 24, 32)) expectNoStrayReads(feature, 2 * columns + 5, columns);
    for (const columns of around(256, 320)) expectNoStrayReads(feature, 9, columns);
  });
});

test.each(featuresFor(3).filter(({ columns }) => columns === 3))("$name at any number of rows", (feature) => {
  for (const rows of [1, 2, ...around(4, 8, 16, 32, 128)]) expectNoStrayReads(feature, rows, 3);
});

test.each(models.map((model) => [model.name, model]))(
  "%s gives a point the same bits in a batch of any size",
  (_, { run }) => {
    const data = ordinary(2);
    const few = ordinary(2, 19, "normal");
    const expected = run(data, few);
    const repeated = (list, length) => Array.from({ length }, (_, i) => list[i % list.length]);
    for (const count of [0, 1, 2, ...around(4, 8, 16, 256)])
      expect(run(data, repeated(few, count)), `${count} points`).toEqual(repeated(expected, count));
  },
);

test.runIf(process.env.DATADEPTH_CHECKED)("the checked build catches a write past the end of a block", () => {
  expect(() => withScratch(() => writeDoubles(doubles(3), [1, 2, 3, 4]))).toThrow("assertion failed");
});
