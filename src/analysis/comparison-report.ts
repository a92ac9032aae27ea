import type { Comparison } from "../compare/index.js";
import { grouped, show } from "../input/errors.js";

/** The tables of a comparison of groups, each with its heading first, and how to read them. */
export function comparisonReport(
  result: Comparison,
  permutations: number,
): { sizes: string[][]; tests: string[][]; key: string } {
  const parts = (["location", "spread", "shape"] as const).map((part) => [
    part,
    result[part].statistic.toFixed(2),
    result[part].pValue.toPrecision(2),
  ]);
  return {
    sizes: [["group", "rows"], ...result.groups.map(({ label, rows }) => [show(label), grouped(rows)])],
    tests: [["test", "statistic", "p"], ...parts],
    key: `A statistic is about 1 if the groups are alike. ${grouped(permutations)} permutations give no p under ${(1 / (permutations + 1)).toPrecision(2)}.`,
  };
}
