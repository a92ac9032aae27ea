// The p-values. A part's is the share of the permutations with a statistic as large as the observed one. The overall one
// is that of the least of the three, among the same permutations (Westfall and Young 1993).
import { kernels } from "../engine/instance.js";
import { copyInts, copyJoined, doubles, readDoubles, withScratch } from "../engine/memory.js";
import type { Ints, Pointer } from "../engine/pointers.js";
import type { Sample } from "../input/points.js";
import { risingOrder } from "../linear/columns.js";

/** The test of one way in which groups can differ. */
export interface PartTest {
  /** The variance between the groups over that among the rows: about 1 if the groups are alike, and more if not. */
  statistic: number;
  /** How often chance alone gives a statistic this large. */
  pValue: number;
}

export interface Tests {
  /** How often groups that are alike in every way would differ this much. */
  pValue: number;
  /** Whether the groups have different centres. */
  location: PartTest;
  /** Whether the rows of some groups lie further out. */
  spread: PartTest;
  /** Whether the groups differ in their correlations, or in which columns vary most. */
  shape: PartTest;
}

export interface Draws {
  permutations: number;
  seed: number;
}

/** A shift that is this clear could pass for a difference in spread or shape, and is taken out before those are tested. */
const CLEAR_SHIFT = 0.01;
/** The centre of fewer rows is too close to some of them for their spread to be measured from it. */
const FEWEST_ALIGNED_ROWS = 5;
/** Statistics that agree to this share are equal: the same squares may have been added in another order. */
const SAME_STATISTIC = 1e-12;
/** The same for standard scores, in which that rounding is magnified. */
const SAME_SCORE = 1e-9;

const NO_EVIDENCE: PartTest = { statistic: 0, pValue: 1 };

export function testGroups(groups: readonly Sample[], draws: Draws): Tests {
  const pooled = runTests(groups, draws, false);
  if (pooled.location.pValue > CLEAR_SHIFT) return pooled;
  const large = groups.filter(({ rows }) => rows >= FEWEST_ALIGNED_ROWS);
  const { spread, shape } =
    large.length > 1 ? runTests(large, draws, true) : { spread: { ...NO_EVIDENCE }, shape: { ...NO_EVIDENCE } };
  return { ...pooled, spread, shape };
}

/** Puts the groups in memory as one sample. */
export function loadGroups(groups: readonly Sample[]): [sample: Pointer<"Sample">, sizes: Ints, groups: number] {
  const sizes = groups.map(({ rows }) => rows);
  const rows = sizes.reduce((sum, size) => sum + size);
  const sample = kernels().sampleOf(copyJoined(groups.map(({ data }) => data)), rows, groups[0].columns);
  return [sample, copyInts(sizes), groups.length];
}

function runTests(groups: readonly Sample[], { permutations, seed }: Draws, aligned: boolean): Tests {
  const count = permutations + 1;
  const statistics = withScratch(() => {
    const out = doubles(3 * count);
    kernels().permutedStatistics(...loadGroups(groups), aligned, count, seed, out);
    return readDoubles(out, 3 * count);
  });
  const parts = [0, 1, 2].map((part) => statistics.filter((_, cell) => cell % 3 === part));
  const tails = parts.map(tailCounts);
  const [location, spread, shape] = tails.map((tail, part) => ({
    statistic: statistics[part],
    pValue: tail[0] / count,
  }));
  return { pValue: countAsExtreme(tails, parts.map(standardScores)) / count, location, spread, shape };
}

/** For each statistic, how many are at least as large. */
function tailCounts(statistics: Float64Array): Int32Array {
  const order = risingOrder(statistics);
  const counts = new Int32Array(order.length);
  let smaller = 0;
  for (const index of order) {
    while (statistics[order[smaller]] < statistics[index] * (1 - SAME_STATISTIC)) smaller++;
    counts[index] = order.length - smaller;
  }
  return counts;
}

function standardScores(values: Float64Array): Float64Array {
  const mean = values.reduce((sum, value) => sum + value) / values.length;
  const deviation = Math.sqrt(values.reduce((sum, value) => sum + (value - mean) * (value - mean), 0) / values.length);
  return values.map((value) => (deviation > SAME_STATISTIC * mean ? (value - mean) / deviation : 0));
}

/**
 * The permutations whose least p-value is as small as the observed one. The largest standard score breaks ties, so
 * that a plain difference in one part gets the least p-value that there is.
 */
function countAsExtreme(tails: Int32Array[], scores: Float64Array[]): number {
  const least = (p: number): number => Math.min(...tails.map((tail) => tail[p]));
  const largest = (p: number): number => Math.max(...scores.map((own) => own[p]));
  const [observed, needed] = [least(0), largest(0) - SAME_SCORE];
  return tails[0].filter((_, p) => least(p) < observed || (least(p) === observed && largest(p) >= needed)).length;
}
