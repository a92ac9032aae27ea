// A skewed or bent cluster takes several components to describe. Components are therefore joined, the closest two first,
// until the density has a valley between any two groups of them (Hennig 2010; Magland and Barnett 2015).
import { allocate, create, mark, release, zeros } from "../core/arena";
import { Sample } from "../core/sample";
import { median } from "../core/select";
import { Doubles, Ints, Span } from "../core/span";
import { moments, project } from "../linear/moments";
import { addScaled, scale } from "../linear/vector";
import { solveByWhitener } from "../linear/whitening";
import { dampedWhitener, Mixture, NOISE } from "./mixture";
import { rowsLabelled } from "./starts";
import { MOST_STRAY_SHARE } from "./strays";

/** A valley is clear if it is this many standard errors deep. */
const CLEAR_VALLEY = 2.3;
/** Or this many, beside a group that is small enough to be strays: there are many more ways to pick such a group. */
const CLEAR_SMALL_VALLEY = 3.3;
/** A verdict is in doubt within so many standard errors of either limit. */
const DOUBTFUL_ERRORS: f64 = 1;
/** A valley must also fall below this share of the lower peak: with many rows, the slightest dip is beyond chance. */
const VALLEY_FLOOR = 0.75;
/** Below this share it is all but empty. A few rows beyond such a gap do not prove a cluster, and belong to no other. */
const EMPTY_VALLEY = 0.15;
/** A hyperplane can be tilted past a row for about every third column, so a valley is taken to hold so many more. */
const ROWS_PER_COLUMN = 1.0 / 3;
/** Rows are counted in windows of 2 to 8 steps, with this many steps from one median to the other. */
const STEPS = 16;

@unmanaged
class Valley {
  /** Its density over that of the lower peak, and by how many standard errors it falls short of that. */
  level: f64 = 0;
  errors: f64 = 0;
  isClear: bool = false;
  /** Whether another search could well find it otherwise. */
  isDoubtful: bool = false;

  /** Takes in the rows of a window at the peak and of one in the valley, which is `width` times as wide. */
  compare(peak: f64, valley: f64, width: f64, hiddenRows: f64): void {
    const level = valley / (width * peak);
    // Half a row tells a wide empty valley from a narrow one, and a large group's from a small one's.
    this.level = min(this.level, (valley + 0.5) / (width * peak));
    if (level < VALLEY_FLOOR) this.errors = max(this.errors, shortfall(peak, valley + hiddenRows, width));
  }
}

/** Writes the cluster of each component, which goes by the first component in it, or NOISE. */
export function joinComponents(mixture: Mixture, clusterOf: Ints): void {
  const start = mark();
  const sample = mixture.sample;
  const count = mixture.count;
  const labels = allocate<i32>(sample.rows);
  const sizes = allocate<f64>(count);
  const valleys = zeros<Valley | null>(count, count);
  labels.copy(mixture.labels, sample.rows);
  sizes.copy(mixture.sizes, count);
  for (let k = 0; k < count; k++) clusterOf[k] = k;
  let room = MOST_STRAY_SHARE * f64(sample.rows);
  for (let pair: i32; (pair = shallowestPair(mixture, labels, clusterOf, valleys)) >= 0;) {
    let into = pair / count;
    let from = pair % count;
    const smaller = sizes[into] < sizes[from] ? into : from;
    if (valleys[pair]!.level < EMPTY_VALLEY && sizes[smaller] <= room) {
      room -= sizes[(from = smaller)];
      into = NOISE;
    } else {
      sizes[into] += sizes[from];
      for (let k = 0; k < count; k++) valleys[k * count + into] = valleys[into * count + k] = null;
    }
    for (let i = 0; i < sample.rows; i++) if (labels[i] == from) labels[i] = into;
    for (let k = 0; k < count; k++) if (clusterOf[k] == from) clusterOf[k] = into;
  }
  release(start);
}

/**
 * Of the pairs of groups without a clear valley, the place in `valleys` of the one with the highest, or −1. A group goes
 * by its first component. Fills in the `valleys` that are null.
 */
function shallowestPair(mixture: Mixture, labels: Ints, groupOf: Ints, valleys: Span<Valley | null>): i32 {
  const count = mixture.count;
  let found = -1;
  for (let a = 0, highest = 0.0; a < count; a++) {
    for (let b = a + 1, pair = a * count + b; b < count; b++, pair++) {
      if (groupOf[a] != a || groupOf[b] != b) continue;
      if (!valleys[pair]) valleys[pair] = valleyBetween(mixture.sample, labels, a, b);
      const valley = valleys[pair]!;
      if (valley.isDoubtful) mixture.hasDoubtfulValley = true;
      if (valley.isClear || valley.level <= highest) continue;
      highest = valley.level;
      found = pair;
    }
  }
  return found;
}

/** The valley between two groups of rows, along Fisher's discriminant. */
function valleyBetween(sample: Sample, labels: Ints, a: i32, b: i32): Valley {
  const valley = create<Valley>();
  valley.level = Infinity;
  const start = mark();
  const members = allocate<i32>(sample.rows);
  const first = rowsLabelled(sample, labels, a, members);
  const second = rowsLabelled(sample, labels, b, members);
  if (first.rows > 0 && second.rows > 0) {
    const direction = discriminant(first, second);
    const heights = allocate<f64>(first.rows + second.rows);
    project(first, direction, heights);
    project(second, direction, heights.from(first.rows));
    const low = median(heights, first.rows);
    const high = median(heights.from(first.rows), second.rows);
    for (let i = 0; i < first.rows + second.rows; i++) heights[i] = (STEPS * (heights[i] - low)) / (high - low);
    if (high > low) measureValley(heights, first.rows + second.rows, ROWS_PER_COLUMN * f64(sample.columns), valley);
    const isSmall = f64(min(first.rows, second.rows)) < MOST_STRAY_SHARE * f64(sample.rows);
    const excess = valley.errors - (isSmall ? CLEAR_SMALL_VALLEY : CLEAR_VALLEY);
    valley.isClear = excess >= 0;
    valley.isDoubtful = abs(excess) < DOUBTFUL_ERRORS;
  }
  release(start);
  return valley;
}

/** Points from the first group to the second. */
function discriminant(first: Sample, second: Sample): Doubles {
  const columns = first.columns;
  const means = allocate<f64>(2, columns);
  const scatters = allocate<f64>(2, columns * columns);
  const whitener = scatters.from(columns * columns);
  moments(first, means, scatters);
  moments(second, means.from(columns), whitener);
  addScaled(scatters, 1, whitener, columns * columns);
  const rows = f64(first.rows + second.rows);
  scale(scatters, 1 / rows, columns * columns);
  dampedWhitener(scatters, columns, rows, whitener);
  const gap = means.from(columns);
  addScaled(gap, -1, means, columns);
  solveByWhitener(whitener, columns, gap, means);
  return means;
}

/** Compares the windows between two medians, at 0 and at STEPS, with the emptier of the windows about those two. */
function measureValley(heights: Doubles, count: i32, hiddenRows: f64, valley: Valley): void {
  const margin = STEPS / 4;
  const below = zeros<i32>(STEPS + 2 * margin + 1).from(margin);
  for (let i = 0; i < count; i++)
    if (heights[i] >= -margin && heights[i] < STEPS + margin) below[i32(floor(heights[i])) + 1]++;
  for (let step = 1 - margin; step <= STEPS + margin; step++) below[step] += below[step - 1];
  for (let half = 1; half <= margin; half++) {
    const peak = min(within(below, 0, half), within(below, STEPS, half));
    // Few rows show a valley only if it is wide, and many rows show it best where it is deepest.
    const whole = STEPS / 2 - half;
    valley.compare(peak, within(below, STEPS / 2, whole), f64(whole) / f64(half), hiddenRows);
    for (let step = 2 * half; half > 1 && step <= STEPS - 2 * half; step++)
      valley.compare(peak, within(below, step, half), 1, hiddenRows);
  }
}

function within(below: Ints, middle: i32, half: i32): f64 {
  return f64(below[middle + half] - below[middle - half]);
}

/**
 * By how many standard errors a `valley` falls short of a `peak`, if its window is `width` times as wide: the signed
 * root of the likelihood ratio for two Poisson counts.
 */
function shortfall(peak: f64, valley: f64, width: f64): f64 {
  const even = (peak + valley) / (1 + width);
  const deviance = (peak > 0 ? peak * Math.log(peak / even) : 0) + valley * Math.log(valley / (width * even));
  return Math.sign(peak - even) * sqrt(2 * max(deviance, 0));
}
