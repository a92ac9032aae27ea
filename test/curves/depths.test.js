import * as datadepth from "datadepth";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import * as oracles from "../oracles/curves.js";
import { gridRows } from "../support/arbitraries.js";
import { expectClose } from "../support/expect.js";
import { ordinaryKinds, ordinarySample } from "../support/ordinary.js";
import { expectedColumn, growth, realCurves } from "./support.js";

const { bandDepth, extremalDepth, fitDepth, integratedDepth, modifiedBandDepth } = datadepth;

const depths = {
  "modified-band": [modifiedBandDepth, oracles.modifiedBand],
  band: [bandDepth, oracles.band],
  extremal: [extremalDepth, oracles.extremal],
  integrated: [integratedDepth, oracles.integrated],
};

describe.each(Object.keys(realCurves))("on %s", (name) => {
  const curves = realCurves[name];
  test.each(["modified-band", "band", "extremal"])("%s depth has the published values", (notion) =>
    expectClose(depths[notion][0](curves, curves), expectedColumn(name, notion.replace("-", "_")), 1e-9),
  );
});

describe.each(Object.keys(depths))("%s depth", (notion) => {
  const [depth, oracle] = depths[notion];
  const bruteForce = (points, data, weights) => points.map((curve) => oracle(curve, data, weights));

  test("equals brute force on small integer curves, its own and new ones", () => {
    const problems = fc
      .tuple(fc.constantFrom(1, 2, 3, 5, 16, 17, 70), fc.integer({ min: 1, max: 4 }))
      .chain(([points, reach]) =>
        fc.tuple(
          gridRows(points, { minLength: 2, maxLength: 20, reach }),
          gridRows(points, { maxLength: 3, reach: 5 }),
        ),
      );
    fc.assert(
      fc.property(problems, ([data, others]) => {
        const points = [...others, data[0], data[0].map((value) => value + 0.5), data[0].map((_, t) => data[t % 2][t])];
        expectClose(depth(data, data), bruteForce(data, data), 1e-12);
        expectClose(depth(points, data), bruteForce(points, data), 1e-12);
        // So many new curves go through the resident form of the data.
        const many = new Array(4 * data.length).fill(points).flat();
        expect(depth(many, data).slice(0, points.length)).toEqual(depth(points, data));
      }),
    );
  });

  test("equals brute force on long curves that seldom cross, with and without a common start", () => {
    const walks = ordinarySample("normal", 30, 2).x.map(([level, slope]) =>
      Array.from({ length: 150 }, (_, t) => level + (slope * t) / 400),
    );
    for (const data of [walks, walks.map((curve) => curve.with(0, 0)), walks.map((curve) => curve.map(Math.round))])
      expectClose(depth(data, data), bruteForce(data, data), 1e-12);
  });

  test.each(Object.keys(ordinaryKinds).filter((kind) => kind !== "wide"))(
    "equals brute force on %s, with the same bits alone and in a batch",
    (kind) => {
      const { x } = ordinarySample(kind, 130, 3);
      const [data, points] = [x.slice(0, 120), x.slice(110)];
      const together = depth(points, data);
      expectClose(together.slice(8, 12), bruteForce(points.slice(8, 12), data), 1e-12);
      const model = fitDepth(data, { notion });
      expect(points.map((curve) => model.depth([curve])[0])).toEqual([...together]);
      expect(model.depth(data).slice(110)).toEqual(together.slice(0, 10));
    },
  );

  test("weighs a point of an uneven grid by the stretch that is nearest to it", () => {
    const data = ordinarySample("counts", 12, 4).x;
    const expected = bruteForce(data, data, [1, 2, 4.5, 6]);
    expectClose(depth(data, data, { grid: [0, 1, 4, 10] }), expected, 1e-12);
    expectClose(depth(data, data, { grid: Float32Array.of(10, 9, 6, 0) }), expected, 1e-12);
    expectClose(
      depth(data, data, { grid: [1, 2, 5, 11].map((day) => new Date(Date.UTC(2024, 0, day))) }),
      expected,
      1e-12,
    );
    expect(depth(data, data, { grid: [0.1, 0.2, 0.3, 0.4] })).toEqual(depth(data, data));
  });

  test("takes −0 for 0", () => {
    const data = Array.from({ length: 40 }, (_, i) => [i % 2 ? -0 : 0, i % 3 ? 0 : i * 1e-300]);
    expectClose(depth(data, data), bruteForce(data, data), 1e-12);
  });

  test("refuses a grid that is out of order or of another length", () => {
    const { curves, grid } = growth;
    expect(() => depth(curves, curves, { grid: grid.with(3, 1) })).toThrow("only rise or only fall");
    expect(() => depth(curves, curves, { grid: grid.slice(1) })).toThrow("30 positions, but a curve has 31 points");
  });
});

test.each(["two groups", "very skewed", "counts", "codes -999", "start and end times"])(
  "ranks thousands of curves as brute force does, on %s",
  (kind) => {
    // Tight groups put many distinct values in one bucket.
    const x = ordinarySample(kind, 3001, 2).x.map(([a, b]) => [a, Math.round(b) + 1e-9 * b]);
    const points = x.slice(0, 200);
    const expected = points.map((curve) => oracles.integrated(curve, x));
    expectClose(integratedDepth(x, x).slice(0, 200), expected, 1e-12);
    expectClose(integratedDepth(points, x), expected, 1e-12);
  },
);

describe("integrated depth of several channels", () => {
  const { x } = ordinarySample("ratings", 40, 6);
  const at = (rows, t) => rows.map((row) => row.slice(2 * t, 2 * t + 2));

  test.each(["halfspace", "simplicial", "projection", "spatial"])("is the weighted mean of %s depth", (notion) => {
    const options = { channels: 2, depth: { notion }, grid: [0, 1, 4] };
    const pointwise = [0, 1, 2].map((t) => fitDepth(at(x, t), { notion }).depth(at(x, t)));
    const found = integratedDepth(x, x, options);
    const expected = x.map((_, i) =>
      oracles.weightedMean(
        pointwise.map((each) => each[i]),
        [1, 2, 3],
      ),
    );
    expectClose(found, expected, 1e-12);
    const model = fitDepth(x, { ...options, notion: "integrated", depth: notion });
    expect(x.map((curve) => model.depth([curve])[0])).toEqual([...found]);
  });

  test("says what does not fit", () => {
    expect(() => integratedDepth(x, x, { channels: 4 })).toThrow("6 columns do not divide");
    expect(() => integratedDepth(x, x, { depth: "band" })).toThrow('notion is "band"');
    const constant = x.map((row) => row.with(2, 0));
    expect(() => integratedDepth(x, constant, { depth: "mahalanobis" })).toThrow("at grid point 2");
  });
});
