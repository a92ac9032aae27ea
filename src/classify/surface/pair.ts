// Two classes that a surface is to separate, and their way into the kernels' memory.
import { blockRows } from "../../engine/blocks.js";
import { kernels } from "../../engine/instance.js";
import { copyDoubles, doubles, readDoubles, withScratch } from "../../engine/memory.js";
import { type Doubles, type Pointer, skipDoubles } from "../../engine/pointers.js";
import { type Sample, takeRows } from "../../input/points.js";
import { locateColumns } from "../../linear/columns.js";
import { paddedRows } from "../../linear/panels.js";
import { fitPooledScaling, loadScaling, scaleSample, type Scaling } from "../../linear/scaling.js";
import { evenShares, type Group, joinedPlaces, joinRows, type Part } from "../folds.js";
import type { Terms } from "./polynomial.js";

/** Some rows of a sample, for each of two classes, and what one row of each counts for. */
export interface Pair {
  sample: Sample;
  sides: Part;
  weights: number[];
}

/** A pair whose weights add up to 1, with each class's total in proportion to its prior. */
export function weighPair(sample: Sample, sides: Part, priors: readonly number[]): Pair {
  return { sample, sides, weights: sides.map((rows, k) => priors[k] / (priors[0] + priors[1]) / rows.length) };
}

/** A copy of the first class's rows and then the second's. */
export function joinSides({ sample, sides }: Pair): Sample {
  return takeRows(sample, joinRows(sides));
}

/** Centres midway between the classes' medians, and divides by the spread within the classes. */
export function fitPairScaling(pair: Pair): Scaling {
  const groups = pair.sides.map((rows) => takeRows(pair.sample, rows));
  const { center, factors } = fitPooledScaling(joinSides(pair), groups, "iqr");
  const { medians } = locateColumns(groups[1]);
  return { center: center.map((value, j) => (value + medians[j]) / 2), factors };
}

/** Puts a pair's rows in memory, after passing them through each of `scalings`. Returns the kernels' `Contest`. */
export function loadContest(
  { sample, sides, weights }: Pair,
  terms: Terms,
  scalings: readonly Scaling[],
): Pointer<"Contest"> {
  const { columns } = sample;
  const origin = copyDoubles(new Float64Array(columns));
  const loaded = scalings.map(loadScaling);
  const [first, second] = sides.map((rows, k) => {
    const panels = doubles(paddedRows(rows.length) * columns);
    const size = paddedRows(blockRows({ ...sample, rows: rows.length }));
    for (let start = 0; start < rows.length; start += size) {
      withScratch(() => {
        const { data, rows: count } = takeRows(sample, rows.subarray(start, start + size));
        const block = copyDoubles(data);
        for (const scaling of loaded) kernels().scalePoints(scaling, block, count, block);
        kernels().boundedPanels(block, count, columns, origin, terms.limit, skipDoubles(panels, start * columns));
      });
    }
    return kernels().createSide(panels, rows.length, weights[k]);
  });
  return kernels().createContest(terms.list, first, second);
}

/**
 * `loadContest` for a descent, with values brought within ±10¹². Rows that share a larger one would differ by rounding
 * alone, and that rounding would swamp the gradient.
 */
export function loadForDescent(pair: Pair, terms: Terms, scalings: readonly Scaling[]): Pointer<"Contest"> {
  return loadContest(pair, { ...terms, limit: Math.min(terms.limit, 1e12) }, scalings);
}

/** The same pair, on a scaled copy of its own rows. */
export function scalePair(pair: Pair, scaling: Scaling): Pair {
  const sides = joinedPlaces(pair.sides.map((rows) => rows.length));
  return { ...pair, sample: scaleSample(joinSides(pair), scaling), sides };
}

/** At most `total` rows of two classes. All of them come in the order of the data, unless they must be `shuffled`. */
export function subsample(sample: Sample, groups: readonly Group[], total: number, shuffled = false): Pair {
  const shares = evenShares(
    groups.map(({ rows }) => rows.length),
    total,
  );
  const sides = groups.map((group, k) =>
    shuffled || shares[k] < group.rows.length ? group.shuffled.subarray(0, shares[k]) : group.rows,
  );
  return weighPair(
    sample,
    sides,
    groups.map(({ prior }) => prior),
  );
}

/** The same surface, with heights that are about log-odds. */
export function asLogOdds(contest: Pointer<"Contest">, surface: Doubles, terms: Terms): Float64Array {
  const factor = kernels().oddsFactor(contest, surface, 3 / kernels().typicalHeight(contest, surface));
  return readDoubles(surface, terms.count).map((value) => value * factor);
}
