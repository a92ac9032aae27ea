// Halfspace depth over a fixed set of data-driven directions, which all points share.
//
// Sorted projections would take directions × n memory. Instead each direction keeps a cumulative histogram of them,
// which bounds a point's count on either side in O(1). Only the few most promising halfspaces are then counted in
// full. With k directions it costs O(k·n·d) to prepare, and O((k + n)·d) a point.
import { allocate, create, mark, release, zeros } from "../../../core/arena";
import { toInteger } from "../../../core/lanes";
import { roundUp } from "../../../core/math";
import { Random } from "../../../core/random";
import { Sample } from "../../../core/sample";
import { Doubles, Ints } from "../../../core/span";
import { STRIP, Strips, toFloats } from "../../../linear/strips";
import { drawDirection, perturbDirection } from "../../directions";
import { prepareExactCounter, ExactCounter } from "./exact-counter";

/** A power of two. At 2 kB a direction, a bin holds under 1% of normal rows. */
const BINS = 512;
/** A hyperplane through rows counts them all, and on a grid many more. A turn this large spreads them over some bins. */
const TILT = 0.03;
/** The bounds rank the directions well, so few are worth a count of all the rows. */
const MOST_FULL_COUNTS = 4;
/** Rows are binned in blocks of so many cells, 128 kB, which stay in the cache for all the directions. */
const CACHED_CELLS = 32_768;

@unmanaged
export class DirectionHistograms {
  counter: ExactCounter;
  count: i32 = 0;
  directions: Doubles;
  strips: Strips;
  /** For each direction, BINS + 1 counts: the rows before each bin, and then all. */
  cumulativeCounts: Ints;
}

/** Draws `count` directions, and bins the rows along each. Writes the whitened rows over the sample. */
export function prepareDirectionHistograms(sample: Sample, count: i32, seed: f64): DirectionHistograms {
  const data = sample.data;
  const rows = sample.rows;
  const columns = sample.columns;
  const histograms = create<DirectionHistograms>();
  histograms.counter = prepareExactCounter(sample);
  histograms.count = count;
  histograms.directions = allocate<f64>(count, columns);
  const random = Random.seeded(seed);
  for (let k = 0; k < count; k++) {
    drawDirection(data, rows, columns, k, random, histograms.directions.row(k, columns));
    perturbDirection(histograms.directions.row(k, columns), columns, TILT, random);
  }
  histograms.strips = Strips.of(histograms.directions, count, columns);
  histograms.cumulativeCounts = zeros<i32>(count, BINS + 1);

  const blockRows = roundUp(CACHED_CELLS / columns + 1, STRIP);
  for (let first = 0; first < rows; first += blockRows) {
    addToBins(histograms, sample.row(first), min(blockRows, rows - first));
  }
  for (let k = 0; k < count; k++) {
    const histogram = histograms.cumulativeCounts.row(k, BINS + 1);
    for (let bin = 0; bin < BINS; bin++) histogram[bin + 1] += histogram[bin];
  }
  return histograms;
}

/** The bin of each vector's dot product t with `weights`. Bins are even in t / (1 + |t|), which suits any tails. */
function binsAlong(vectors: Strips, weights: Doubles): Ints {
  const length = vectors.length;
  const single = allocate<f32>(vectors.columns);
  const dots = allocate<f32>(length);
  toFloats(weights, vectors.columns, single);
  vectors.dots(single, dots);
  const one = f32x4.splat(1);
  const half = f32x4.splat(f32(BINS - 1) / 2);
  const lowBits = i32x4.splat(BINS - 1);
  for (let i = 0; i < length; i += 4) {
    const t = dots.lanes(i);
    const place = f32x4.mul(half, f32x4.add(one, f32x4.div(t, f32x4.add(one, f32x4.abs(t)))));
    dots.setLanes(i, v128.and(toInteger(place), lowBits));
  }
  return changetype<Ints>(dots);
}

/** Counts some whitened rows in their bins along every direction. */
function addToBins(histograms: DirectionHistograms, data: Doubles, rows: i32): void {
  const start = mark();
  const columns = histograms.strips.columns;
  const block = Strips.of(data, rows, columns);
  for (let k = 0; k < histograms.count; k++) {
    const scratch = mark();
    const bins = binsAlong(block, histograms.directions.row(k, columns));
    const sizes = histograms.cumulativeCounts.row(k, BINS + 1).from(1);
    for (let i = 0; i < rows; i++) sizes[bins[i]]++;
    release(scratch);
  }
  release(start);
}

/** Writes each point's depth and, unless `directions` is null, the direction that has it. */
export function fixedDirectionDepths(
  histograms: DirectionHistograms,
  points: Doubles,
  count: i32,
  depths: Doubles,
  directions: Doubles | null,
): void {
  const counter = histograms.counter;
  for (let i = 0; i < count; i++) {
    counter.startPoint(points.row(i, counter.cloud.columns));
    if (counter.fewest > 0) countLikeliest(histograms);
    counter.writeResult(i, depths, directions);
  }
}

/**
 * Counts in full the halfspaces that the histograms estimate to hold the fewest rows, while that is below the best
 * count.
 */
function countLikeliest(histograms: DirectionHistograms): void {
  const start = mark();
  const counter = histograms.counter;
  const rows = counter.cloud.rows;
  const count = histograms.count;
  const bins = binsAlong(histograms.strips, counter.whitenedPoint);
  // The rows in the bins below the point's, less those in the bins above.
  const imbalances = allocate<i32>(count);
  for (let k = 0, histogram = histograms.cumulativeCounts; k < count; k++, histogram = histogram.from(BINS + 1)) {
    imbalances[k] = histogram[bins[k]] + histogram[bins[k] + 1] - rows;
  }

  for (let round = 0; round < MOST_FULL_COUNTS; round++) {
    let choice = 0;
    for (let k = 1, largest = abs(imbalances[0]); k < count; k++) {
      if (abs(imbalances[k]) > largest) largest = abs(imbalances[(choice = k)]);
    }
    if (rows - abs(imbalances[choice]) >= 2 * counter.fewest) break;
    counter.tryDirection(histograms.directions.row(choice, counter.cloud.columns), imbalances[choice] < 0 ? -1 : 1);
    imbalances[choice] = 0;
  }
  release(start);
}
