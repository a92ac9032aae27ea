// Two classes that a surface is to separate, and their way into the kernels' memory.
import { blockRows } from "../../engine/blocks.js";
import { kernels } from "../../engine/instance.js";
import { copyDoubles, doubles, readDoubles, withScratch } from "../../engine/memory.js";
import { type Doubles, type Pointer, skipDoubles } from "../../engine/pointers.js";
import { type Sample, takeRows } from "../../input/points.js";
import { locateColumns } from "../../linear/columns.js";
import { paddedRows } from "../../linear/panels.js";
import { fitPooledScaling, loadScaling, scaleSample, type Scaling } from "../../linear/scaling.js";
import { copyRows, effectiveRows, evenShares, type Group, joinedPlaces, joinRows, type Part } from "../folds.js";
import type { Terms } from "./polynomial.js";

/** Some rows of a sample, for each of two classes, and the weight of one row of each. */
export interface Pair {
  sample: Sample;
  classRows: Part;
  weights: number[];
}

/** A pair whose weights add up to 1, with each class's total in proportion to its prior. */
export function weighPair(sample: Sample, classRows: Part, priors: readonly number[]): Pair {
  return { sample, classRows, weights: classRows.map((rows, k) => priors[k] / (priors[0] + priors[1]) / rows.length) };
}

export const classSizesOf = ({ classRows }: Pair): number[] => classRows.map((rows) => rows.length);

/** Each class's total weight. */
export const priorsOf = (pair: Pair): number[] => classSizesOf(pair).map((size, k) => pair.weights[k] * size);

/** The number of equally weighted rows that the pair is worth. */
export const effectiveRowsOf = (pair: Pair): number => effectiveRows(priorsOf(pair), classSizesOf(pair));

/** A copy of the first class's rows and then the second's. */
export function joinClasses({ sample, classRows }: Pair): Sample {
  return takeRows(sample, joinRows(classRows));
}

/** Centres midway between the classes' medians, and divides by the spread within the classes. */
export function fitPairScaling(pair: Pair): Scaling {
  const groups = pair.classRows.map((rows) => takeRows(pair.sample, rows));
  const { center, factors } = fitPooledScaling(joinClasses(pair), groups, "iqr");
  const { medians } = locateColumns(groups[1]);
  return { center: center.map((value, j) => (value + medians[j]) / 2), factors };
}

/** Puts a pair's rows in memory, after passing them through each of `scalings`. */
export function loadPair(
  { sample, classRows, weights }: Pair,
  terms: Terms,
  scalings: readonly Scaling[],
): Pointer<"TwoClassSample"> {
  const { columns } = sample;
  const origin = copyDoubles(new Float64Array(columns));
  const loaded = scalings.map(loadScaling);
  const [first, second] = classRows.map((rows, k) => {
    const panels = doubles(paddedRows(rows.length) * columns);
    const size = paddedRows(blockRows({ ...sample, rows: rows.length }));
    for (let start = 0; start < rows.length; start += size) {
      withScratch(() => {
        const count = Math.min(size, rows.length - start);
        const block = copyRows(sample, rows.subarray(start, start + count));
        for (const scaling of loaded) kernels().scalePoints(scaling, block, count, block);
        kernels().boundedPanels(
          kernels().sampleOf(block, count, columns),
          origin,
          terms.limit,
          skipDoubles(panels, start * columns),
        );
      });
    }
    return kernels().createClassPanels(panels, rows.length, weights[k]);
  });
  return kernels().createTwoClassSample(terms.list, first, second);
}

/**
 * `loadPair` for a descent, with values brought within ±10¹². Rows that share a larger one would differ by rounding
 * alone, and that rounding would swamp the gradient.
 */
export function loadForDescent(pair: Pair, terms: Terms, scalings: readonly Scaling[]): Pointer<"TwoClassSample"> {
  return loadPair(pair, { ...terms, limit: Math.min(terms.limit, 1e12) }, scalings);
}

/** The same pair, on a scaled copy of its own rows. */
export function scalePair(pair: Pair, scaling: Scaling): Pair {
  const classRows = joinedPlaces(classSizesOf(pair));
  return { ...pair, sample: scaleSample(joinClasses(pair), scaling), classRows };
}

/** At most `total` rows of two classes. All of them come in the order of the data, unless they must be `shuffled`. */
export function subsample(sample: Sample, groups: readonly Group[], total: number, shuffled = false): Pair {
  const shares = evenShares(
    groups.map(({ rows }) => rows.length),
    total,
  );
  const classRows = groups.map((group, k) =>
    shuffled || shares[k] < group.rows.length ? group.shuffled.subarray(0, shares[k]) : group.rows,
  );
  return weighPair(
    sample,
    classRows,
    groups.map(({ prior }) => prior),
  );
}

/** The same surface, with heights that are about log-odds. */
export function asLogOdds(loaded: Pointer<"TwoClassSample">, surface: Doubles, terms: Terms): Float64Array {
  // The search is centred on giving the typical row log-odds of 3, or 95%.
  const factor = kernels().logOddsFactor(loaded, surface, 3 / kernels().typicalHeight(loaded, surface));
  return readDoubles(surface, terms.count).map((value) => value * factor);
}
