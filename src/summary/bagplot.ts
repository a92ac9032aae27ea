import { loadCloud } from "../depth/cloud.js";
import { kernels } from "../engine/instance.js";
import { copyDoubles, copySample, ints, readInts, withScratch } from "../engine/memory.js";
import type { Pointer } from "../engine/pointers.js";
import { joined } from "../input/lists.js";
import { refuseExtraArguments } from "../input/options.js";
import type { Points, Sample } from "../input/points.js";
import { locateColumns } from "../linear/columns.js";
import { minkowskiMean, centroid, type Polygon, toward, type Vertex } from "./polygon.js";
import { convexHull, deepestRegion, readPlanar, verticesOf } from "./regions.js";

/** The result of `bagplot`. Polygons are convex and anticlockwise. */
export interface Bagplot {
  /** The Tukey median. */
  median: Vertex;
  /** The depth region that holds half of the rows. */
  bag: Polygon;
  /**
   * The bag, three times as large about the median. On heavily tied data it also takes in each column's usual range.
   */
  fence: Polygon;
  /** The convex hull of the bag and the rows inside the fence. */
  loop: Polygon;
  /** The indices of the rows outside the fence, in order. */
  outliers: number[];
}

/** Rousseeuw, Ruts and Tukey's choice, which leaves out 0.2% of a large normal sample. */
const FENCE_FACTOR = 3;
/** A boxplot's fences are 1.5 IQRs past the quartiles, which for a symmetric column is four MADs from the median. */
const BOXPLOT_MADS = 4;
/** Up to this share of the rows may differ from all the rest in a column and be outliers; more are a level of it. */
const RARE_SHARE = 0.02;
/** Where the search for the bag starts: half of a normal sample is deeper than this. */
const NORMAL_BAG_DEPTH = 0.12;

/** Counts of rows that differ by less than this are too noisy to show whether a step made headway. */
const COUNT_NOISE = 8;

/** The region of depth k / n, and the number of rows in it. */
interface CountedRegion {
  k: number;
  polygon: Polygon;
  inside: number;
}

/** The boxplot of two columns (Rousseeuw, Ruts and Tukey 1999), exact and on all of the rows. */
export function bagplot(data: Points): Bagplot {
  refuseExtraArguments("bagplot", arguments, 1);
  const sample = readPlanar(data);
  return withScratch(() => {
    const cloud = loadCloud(sample.data, 2);
    const points = copyDoubles(sample.data);
    const outside = ints(sample.rows);
    const countOutside = (region: Pointer<"Region">): number =>
      kernels().pointsOutside(region, points, sample.rows, outside);
    const regionAt = (k: number): CountedRegion =>
      withScratch(() => {
        const region = kernels().depthRegion(cloud, k);
        return { k, polygon: verticesOf(region), inside: sample.rows - countOutside(region) };
      });

    const deepest = deepestRegion(sample, cloud);
    const median = centroid(deepest.polygon);
    const bag = findBag(sample.rows, { k: deepest.k + 1, polygon: [median], inside: 0 }, regionAt);
    const inflated = bag.map((vertex) => toward(median, vertex, FENCE_FACTOR));
    const box = boxForTies(sample, cloud, deepest.polygon);
    const fence = box ? convexHull(flatten([...inflated, ...box])) : inflated;
    const fenced = kernels().depthRegion(loadCloud(flatten(fence), 2), 1);
    const outliers = Array.from(readInts(outside, countOutside(fenced)));
    return { median, bag, fence, loop: findLoop(sample, outliers, bag), outliers };
  });
}

/**
 * Ties can shrink the bag to a sliver or a point, and no multiple of that holds the other ordinary values, such as the
 * 1s of a 0/1 column. For such data this gives the corners of a box that the fence must hold too: a boxplot's fences in
 * each column, measured on the values that differ from its median.
 */
function boxForTies(sample: Sample, cloud: Pointer<"Cloud">, deepest: Polygon): Vertex[] | undefined {
  const rows = copySample(sample);
  const rare = Math.ceil(RARE_SHARE * sample.rows);
  // Rows can also be tied along a slanting line, as where most have x = y. The deepest region then lies in that line.
  const inLine = deepest.length <= 2 ? kernels().mostRowsInLine(cloud, copyDoubles(centroid(deepest))) : 0;
  const hasHeavyLine = inLine >= Math.max(sample.rows / 4, 3) && inLine < sample.rows - rare;
  if (!hasHeavyLine && !kernels().hasHeavyTie(rows)) return undefined;
  const [xs, ys] = Array.from(locateColumns(sample).medians, (center, j) => {
    const reach = BOXPLOT_MADS * kernels().medianNonzeroDeviation(rows, j, center, rare);
    return [center - reach, center + reach];
  });
  return xs.flatMap((x) => ys.map((y): Vertex => [x, y]));
}

/**
 * Finds the two neighbouring regions that hold at most and more than half of the rows, and interpolates between them.
 */
function findBag(rows: number, inner: CountedRegion, regionAt: (k: number) => CountedRegion): Polygon {
  const half = Math.floor(rows / 2);
  let outer: CountedRegion = { k: 0, polygon: [], inside: rows };
  let latest = outer;
  let guess = NORMAL_BAG_DEPTH * rows;
  while (inner.k - outer.k > 1) {
    const region = regionAt(Math.max(outer.k + 1, Math.min(Math.round(guess), inner.k - 1)));
    if (region.inside > half) outer = region;
    else inner = region;
    guess = nextGuess(latest, region, half);
    if (!(guess >= outer.k && guess <= inner.k)) guess = (outer.k + inner.k) / 2;
    latest = region;
  }
  const share = (half - inner.inside) / (outer.inside - inner.inside);
  return convexHull(flatten(minkowskiMean(inner.polygon, outer.polygon, share)));
}

/**
 * The k whose region should hold half of the rows, by the secant method. Where ties make the counts a staircase, a step
 * may not even halve the miss, and then the next is twice as long.
 */
function nextGuess(before: CountedRegion, { k, inside }: CountedRegion, half: number): number {
  // If the rows form a ring, only the outermost regions hold any, so k must fall quickly.
  if (inside === 0) return Math.sqrt(k);
  const [excess, stride] = [inside - half - 0.5, Math.abs(k - before.k)];
  const secant = (excess * stride) / Math.abs(inside - before.inside);
  const isStalled = 2 * Math.abs(excess) > Math.abs(before.inside - half) + COUNT_NOISE || inside === before.inside;
  return k + (isStalled ? 2 * stride * Math.sign(excess) : secant);
}

/** The convex hull of the bag and the rows that are not outliers. */
function findLoop({ data }: Sample, outliers: number[], bag: Polygon): Polygon {
  if (outliers.length === 0) return convexHull(data);
  const points = joined([data, flatten(bag)], Float64Array);
  // A second copy of a point of the bag leaves the hull as it would be without the outlier.
  for (const row of outliers) points.set(bag[0], 2 * row);
  return convexHull(points);
}

function flatten(points: Vertex[]): Float64Array {
  return new Float64Array(points.flat());
}
