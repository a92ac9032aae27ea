// Which columns moved, by the ranks within each column: Kruskal and Wallis's test for the level, and Conover's for the spread.
import { kernels } from "../engine/instance.js";
import { copyJoined, doubles, readDoubles, withScratch } from "../engine/memory.js";
import { type Doubles, skipDoubles } from "../engine/pointers.js";
import type { Sample } from "../input/points.js";
import { locateColumns } from "../linear/columns.js";
import { loadGroups } from "./permutation-test.js";

/** How one column differs between the groups, in its level or in its spread. */
export interface Effect {
  /** The share of the variance of its ranks that lies between the groups, from 0 to 1. */
  size: number;
  /** Whether that is beyond chance at 5%, allowing for the number of columns. */
  isClear: boolean;
  /** For each group, the chance that a row of it is higher, or further out, than a row of the others. Ties count half. */
  chances: number[];
}

/** One column, group by group. */
export interface ColumnChange {
  /** Its name in a frame, or else its index. */
  column: string | number;
  /** Each group's median. */
  medians: number[];
  /** Each group's interquartile range. */
  ranges: number[];
  /** How its values differ. */
  location: Effect;
  /** How their distances from their own group's median differ. */
  spread: Effect;
}

/** The two columns whose correlation differs most between the groups. */
export interface PairChange {
  /** Their names in a frame, or else their indices. */
  columns: (string | number)[];
  /** The correlation of their ranks in each group. */
  correlations: number[];
  /** Whether the difference is beyond chance at 5%, allowing for the number of pairs. */
  isClear: boolean;
}

/** The level at which a difference is put into words. */
export const SIGNIFICANCE = 0.05;
/** The groups' correlations take d² numbers each, and are not sought beyond this many in all. */
const MOST_CORRELATIONS = 1 << 20;

/** The χ² that one of so many `tests` between the groups must pass (Bonferroni). */
const threshold = (groups: readonly Sample[], tests: number): number =>
  kernels().chiSquareQuantile(1 - SIGNIFICANCE / tests, groups.length - 1);

export function compareColumns(groups: readonly Sample[]): { columns: ColumnChange[]; pair?: PairChange } {
  const { columns, names } = groups[0];
  const rows = groups.reduce((sum, group) => sum + group.rows, 0);
  const located = groups.map(locateColumns);
  const needed = threshold(groups, 2 * columns);
  return withScratch(() => {
    const loaded = loadGroups(groups);
    const [ranks, means, shares] = [rows * columns, columns * groups.length, columns].map(doubles);
    const effects = (centers: Float64Array[], absolute: boolean): Effect[] => {
      kernels().rankColumns(...loaded, copyJoined(centers), absolute, ranks, means, shares);
      const meanRanks = readDoubles(means, columns * groups.length);
      return Array.from(readDoubles(shares, columns), (size, j) => ({
        size,
        isClear: (rows - 1) * size > needed,
        chances: groups.map((group, g) => 0.5 + (meanRanks[j * groups.length + g] * rows) / (2 * (rows - group.rows))),
      }));
    };
    const medians = located.map((group) => group.medians);
    const spreads = effects(medians, true);
    const changes = effects(
      medians.map(() => medians[0]),
      false,
    ).map((location, j) => ({
      column: names?.[j] ?? j,
      medians: medians.map((values) => values[j]),
      ranges: located.map(({ ranges }) => ranges[j]),
      location,
      spread: spreads[j],
    }));
    const size = ({ location, spread }: ColumnChange): number => Math.max(location.size, spread.size);
    const hasPair = columns > 1 && groups.length * columns * columns <= MOST_CORRELATIONS;
    return { columns: changes.sort((a, b) => size(b) - size(a)), ...(hasPair && { pair: findPair(groups, ranks) }) };
  });
}

/** `ranks` are the columns' ranks, for the groups' rows in turn. */
function findPair(groups: readonly Sample[], ranks: Doubles): PairChange {
  const { columns, names } = groups[0];
  const [mean, products] = [columns, columns * columns].map(doubles);
  const scatters = groups.map(({ rows }) => {
    kernels().moments(kernels().sampleOf(ranks, rows, columns), mean, products);
    ranks = skipDoubles(ranks, rows * columns);
    return readDoubles(products, columns * columns);
  });
  // Fisher's transform of a correlation has a variance of 1 / (n − 3).
  const weights = groups.map(({ rows }) => Math.max(rows - 3, 0));
  const weighted = (values: number[]): number => values.reduce((sum, value, g) => sum + weights[g] * value, 0);
  const total = weights.reduce((sum, weight) => sum + weight) || 1;

  let best = { pair: [0, 1], correlations: [0], chiSquare: -1 };
  for (let a = 0; a < columns; a++) {
    for (let b = a + 1; b < columns; b++) {
      const correlations = scatters.map(
        (s) => s[a * columns + b] / Math.sqrt(s[a * columns + a] * s[b * columns + b]) || 0,
      );
      const transformed = correlations.map(fisherTransform);
      const center = weighted(transformed) / total;
      const chiSquare = weighted(transformed.map((z) => (z - center) * (z - center)));
      if (chiSquare > best.chiSquare) best = { pair: [a, b], correlations, chiSquare };
    }
  }
  return {
    columns: best.pair.map((j) => names?.[j] ?? j),
    correlations: best.correlations,
    isClear: best.chiSquare > threshold(groups, (columns * (columns - 1)) / 2),
  };
}

/** Keeps the transform of a perfect correlation finite, and the step from 0.99 to 0.999 from looking large. */
const SLACK = 1.02;

const fisherTransform = (correlation: number): number =>
  kernels().log((SLACK + correlation) / (SLACK - correlation)) / 2;
