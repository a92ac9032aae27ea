// Samples with a known difference, for the tests and for the script that measures the test's level and power.
import { compareGroups } from "datadepth";
import { drawsFrom, ordinarySample } from "../support/ordinary.js";

const list = (length, make) => Array.from({ length }, (_, i) => make(i));
const normal = (draw, columns) => list(columns, () => draw.normal());

function cauchy(draw, columns) {
  const divisor = Math.abs(draw.normal());
  return normal(draw, columns).map((value) => value / divisor);
}

/** Groups of these sizes, whose rows are `row(draw, group)`. */
export const groupsOf = (sizes, row) => (seed) => {
  const draw = drawsFrom(seed);
  const labels = sizes.flatMap((size, group) => list(size, () => group));
  return { x: labels.map((group) => row(draw, group)), labels };
};

export const alike = {
  normal: groupsOf([50, 50], (draw) => normal(draw, 3)),
  Cauchy: groupsOf([50, 50], (draw) => cauchy(draw, 3)),
  ratings: (seed) => ordinarySample("ratings", 100, 4, { seed }),
  "top-heavy ratings": (seed) => ordinarySample("top-heavy ratings", 100, 2, { seed }),
  "30 rows of 40 columns": groupsOf([15, 15], (draw) => normal(draw, 40)),
  "groups of 10 and 190": groupsOf([10, 190], (draw) => normal(draw, 3)),
  "groups of 5, 20 and 75": groupsOf([5, 20, 75], (draw) => cauchy(draw, 2)),
};

export const different = {
  "normal, shift 0.5": groupsOf([50, 50], (draw, g) => normal(draw, 2).map((value) => value + 0.5 * g)),
  "normal, scale 1.5": groupsOf([50, 50], (draw, g) => normal(draw, 2).map((value) => value * (1 + 0.5 * g))),
  "normal, correlation 0.7": groupsOf([50, 50], (draw, g) => {
    const [a, b] = normal(draw, 2);
    return [a, g ? 0.7 * a + Math.sqrt(0.51) * b : b];
  }),
  "Cauchy, shift 0.6": groupsOf([50, 50], (draw, g) => cauchy(draw, 3).map((value) => value + 0.6 * g)),
  "Cauchy, scale 2": groupsOf([50, 50], (draw, g) => cauchy(draw, 3).map((value) => value * (1 + g))),
};

/** The share of the samples in which the whole test, and each part, rejects at 5%. */
export function rejections(sample, runs, options) {
  const shares = { overall: 0, location: 0, spread: 0, shape: 0 };
  for (let seed = 1; seed <= runs; seed++) {
    const { x, labels } = sample(seed);
    const result = compareGroups(x, labels, { seed, ...options });
    for (const part in shares) shares[part] += Number((result[part] ?? result).pValue <= 0.05) / runs;
  }
  return shares;
}
