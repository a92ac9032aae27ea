import { halfspaceDepth, simplicialDepth } from "datadepth";
import { describe, expect, test } from "vitest";
import { choose } from "../oracles/exact.js";
import { cases, counts } from "../support/data.js";
import { unitChanges } from "../support/units.js";

describe.each(cases("depth"))("$name", ({ data, points, halfspace, simplicial }) => {
  test.each(Object.keys(unitChanges))("has its exact counts, %s", (units) => {
    const change = unitChanges[units](data);
    expect(counts(halfspaceDepth(change(points), change(data)), data.length)).toEqual(halfspace);
    if (!simplicial) return;
    const simplices = choose(data.length, data[0].length + 1);
    expect(counts(simplicialDepth(change(points), change(data)), simplices)).toEqual(simplicial);
  });
});
