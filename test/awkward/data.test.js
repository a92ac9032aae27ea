import { InputError } from "datadepth";
import { describe, expect, test } from "vitest";
import { expectClose } from "../support/expect.js";
import { featuresFor } from "./features.js";
import { degenerate, ordinary, probes, regular, scant } from "./inputs.js";

/** A feature's numbers, or nothing if it refuses the data and says what to do. */
function attempt({ run }, data, points) {
  try {
    return run(data, points);
  } catch (error) {
    if (!(error instanceof InputError) || error.message.startsWith("model")) throw error;
    expect(error.message).toMatch(/^[^:]+: .+\. [A-Z].+\.$/);
  }
}

describe.each([1, 2, 3, 4])("in %i columns", (columns) => {
  describe.each(featuresFor(columns).map((feature) => [feature.name, feature]))("%s", (_, feature) => {
    const isSound = (value) => (feature.shares ? value >= 0 && value <= 1 : Number.isFinite(value));

    const isChoosy = feature.singular || feature.mayRefuseWildValues;

    test.each([
      ["takes regular data", regular, false],
      [isChoosy ? "takes or refuses degenerate data" : "takes degenerate data", degenerate, isChoosy],
      ["takes or refuses scant data", scant, true],
    ])("%s", (_, kinds, mayRefuse) => {
      for (const [kind, spoil] of Object.entries(kinds)) {
        const data = spoil(ordinary(columns));
        const found = mayRefuse ? attempt(feature, data, probes(data)) : feature.run(data, probes(data));
        expect(
          found?.find((value) => !isSound(value)),
          kind,
        ).toBeUndefined();
      }
    });

    test.runIf(feature.unitFree)("gives the same in extreme units, or refuses those beyond the limits", () => {
      // Multiples of 1/8, so that each change of units is exact.
      const rows = ordinary(columns, 30, "normal").map((row) => row.map((value) => Math.round(1024 * value) / 8));
      const inUnits = (change) => [rows.slice(6), rows.slice(0, 6)].map((part) => part.map((row) => row.map(change)));
      const expected = feature.run(...inUnits((value) => value));
      for (const change of [(x) => x * 2 ** 320, (x) => x * 2 ** -320, (x, j) => x * 2 ** (j % 2 ? 320 : -320)])
        expectClose(feature.run(...inUnits(change)), expected, 1e-9);
      expectClose(feature.run(...inUnits((value) => value + 1.7e9)), expected, 1e-5);
      for (const exponent of [-530, -600, -1040])
        expectClose(attempt(feature, ...inUnits((value) => value * 2 ** exponent)) ?? expected, expected, 1e-9);
    });

    test("says where a bad cell or row is", () => {
      const data = ordinary(columns);
      const withRow = (row) => () => feature.run(data.with(4, row), data);
      // The separations take every other row, so that this is their row 2.
      for (const cell of [NaN, -Infinity, null, undefined, "1", 1e101])
        expect(withRow(data[4].with(0, cell))).toThrow(/row [24], column 0 is/);
      if (columns > 1) expect(withRow(data[4].slice(0, -1).slice(1))).toThrow(/row [24] has/);
    });
  });
});
