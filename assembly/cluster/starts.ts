// First guesses at a mixture's labels. EM only climbs to the nearest peak, so each kind of guess is there for data on
// which the others fail.
import { allocate, filled, mark, release, zeros } from "../core/arena";
import { Random } from "../core/random";
import { allocateSample, Sample, sampleOf } from "../core/sample";
import { Doubles, Ints } from "../core/span";
import { quantileOfCopy } from "../linear/columns";
import { moments, subtractFromRows } from "../linear/moments";
import { allDots, newPanels, PANEL, panelAt, panelCount, panelDistances } from "../linear/panels";
import { gatherRows } from "../linear/subsets";
import { transform } from "../linear/transform";
import { addScaled, dot, scale } from "../linear/vector";
import { principalAxes } from "./axes";
import { dampedWhitener, NOISE } from "./mixture";

/** A cut needs only to find the right basin, and EM does the rest. */
const CUT_STEPS = 4;
const LLOYD_STEPS = 4;
/** A cut is sought among at most this many rows. */
const CUT_ROWS = 300;
/** Cuts in random directions find the gap between long clusters that lie side by side. */
const RANDOM_CUTS = 4;
/** Keeps the gain of a cut between two points finite. */
const LEAST_WITHIN_SHARE = 1e-3;
/** Each seed is the best of so many rows. */
const SEED_TRIALS = 6;
/** Distances count only up to this quantile, so that noise does not attract the seeds. */
const SEED_REACH = 0.85;

/** The rows that have a label, in their order. Writes their places to `members`. */
export function rowsLabelled(sample: Sample, labels: Ints, label: i32, members: Ints): Sample {
  let count = 0;
  for (let i = 0; i < sample.rows; i++) if (labels[i] == label) members[count++] = i;
  const chosen = allocateSample(count, sample.columns);
  gatherRows(sample.data, sample.columns, members, count, chosen.data);
  return chosen;
}

/**
 * Cuts the rows that have a `label` in two by a hyperplane, and sets `isBeyond` for those on one side. Returns about
 * what that adds to the log-likelihood. The cut is the best of 2-means among the whitened rows, from several directions.
 */
export function cutInTwo(sample: Sample, labels: Ints, label: i32, random: Random, isBeyond: Ints): f64 {
  const start = mark();
  const columns = sample.columns;
  const members = allocate<i32>(sample.rows);
  const all = rowsLabelled(sample, labels, label, members);
  const rows = all.rows;
  if (rows < 2) {
    release(start);
    return -Infinity;
  }
  const mean = allocate<f64>(columns);
  const origin = zeros<f64>(columns);
  const scatter = allocate<f64>(columns, columns);
  const whitener = allocate<f64>(columns, columns);
  const group = sampleOf(all.data, min(rows, CUT_ROWS), columns);
  moments(group, mean, scatter);
  scale(scatter, 1 / f64(group.rows), columns * columns);
  dampedWhitener(scatter, columns, f64(group.rows), whitener);
  subtractFromRows(all, mean);
  const round = allocateSample(rows, columns);
  transform(group.data, rows, columns, origin, whitener, columns, round.data);
  round.rows = group.rows;

  const plain = newPanels(group.data, group.rows, columns);
  const whitened = newPanels(round.data, round.rows, columns);
  const heights = allocate<f64>(panelCount(round.rows), PANEL);
  const direction = allocate<f64>(columns + 1);
  const best = zeros<f64>(columns + 1);
  let gain = -Infinity;
  for (let trial = -1; trial < columns + RANDOM_CUTS; trial++) {
    if (trial < 0) principalAxes(group, 1, 0, direction);
    else for (let j = 0; j < columns; j++) direction[j] = trial < columns ? f64(j == trial) : random.normal();
    direction[columns] = 0;
    let found = -Infinity;
    for (let step = 0; step < CUT_STEPS; step++) {
      const panels = step == 0 && trial < columns ? plain : whitened;
      allDots(panels, round.rows, columns, direction, heights);
      found = refineCut(round, heights, direction);
    }
    if (!(found > gain)) continue;
    gain = found;
    best.copy(direction, columns + 1);
  }
  for (let m = 0; m < rows; m++) isBeyond[members[m]] = i32(dot(round.row(m), best, columns) > best[columns]);
  release(start);
  return gain * f64(rows);
}

/**
 * A `cut` is a direction and then a threshold for the `heights` along it. Moves it to halfway between the means of its
 * two sides, and returns the gain in log-likelihood for each row.
 */
function refineCut(round: Sample, heights: Doubles, cut: Doubles): f64 {
  const columns = round.columns;
  const threshold = cut[columns];
  let beyond = 0;
  cut.clear(columns + 1);
  for (let i = 0; i < round.rows; i++) {
    if (heights[i] <= threshold) continue;
    addScaled(cut, 1, round.row(i), columns);
    beyond++;
  }
  if (beyond == 0 || beyond == round.rows) return -Infinity;
  scale(cut, 1 / f64(beyond), columns);
  const share = f64(beyond) / f64(round.rows);
  const odds = share / (1 - share);
  const square = dot(cut, cut, columns);
  cut[columns] = (square * (1 - odds)) / 2;
  const within = max(1 - odds * square, LEAST_WITHIN_SHARE);
  return share * Math.log(share) + (1 - share) * Math.log(1 - share) - Math.log(within) / 2;
}

/** The squared distances from a point to the rows, which are in `panels`. */
function distancesFrom(point: Doubles, sample: Sample, panels: Doubles, squares: Doubles): void {
  const columns = sample.columns;
  for (let p = 0; p < panelCount(sample.rows); p++)
    panelDistances(panelAt(panels, p, columns), columns, point, squares.row(p, PANEL));
}

/** Labels the rows by trimmed k-means, from seeds that lie far apart (Arthur and Vassilvitskii 2007). */
export function seedByDistance(sample: Sample, count: i32, random: Random, labels: Ints): void {
  const start = mark();
  const rows = sample.rows;
  const columns = sample.columns;
  const panels = newPanels(sample.data, rows, columns);
  const centers = allocate<f64>(count, columns);
  const squares = allocate<f64>(panelCount(rows), PANEL);
  const nearest = filled<f64>(rows, Infinity);
  centers.copy(sample.row(random.below(rows)), columns);
  for (let k = 1; k < count; k++) {
    distancesFrom(centers.row(k - 1, columns), sample, panels, squares);
    for (let i = 0; i < rows; i++) nearest[i] = min(nearest[i], squares[i]);
    const reach = quantileOfCopy(nearest, rows, SEED_REACH);
    let total = 0.0;
    for (let i = 0; i < rows; i++) total += min(nearest[i], reach);
    for (let trial = 0, least = Infinity; trial < SEED_TRIALS; trial++) {
      let row = 0;
      for (let left = total * random.uniform(); row < rows - 1 && (left -= min(nearest[row], reach)) >= 0;) row++;
      distancesFrom(sample.row(row), sample, panels, squares);
      let cost = 0.0;
      for (let i = 0; i < rows; i++) cost += min(min(nearest[i], squares[i]), reach);
      if (cost < least) centers.row(k, columns).copy(sample.row(row), columns);
      least = min(least, cost);
    }
  }

  for (let step = 0; step < LLOYD_STEPS; step++) {
    for (let k = 0; k < count; k++) {
      distancesFrom(centers.row(k, columns), sample, panels, squares);
      for (let i = 0; i < rows; i++) {
        if (k > 0 && squares[i] >= nearest[i]) continue;
        nearest[i] = squares[i];
        labels[i] = k;
      }
    }
    const reach = quantileOfCopy(nearest, rows, SEED_REACH);
    const sizes = filled<f64>(count, 1);
    for (let i = 0; i < rows; i++) {
      if (nearest[i] > reach) labels[i] = NOISE;
      else {
        addScaled(centers.row(labels[i], columns), 1, sample.row(i), columns);
        sizes[labels[i]]++;
      }
    }
    for (let k = 0; k < count; k++) scale(centers.row(k, columns), 1 / sizes[k], columns);
  }
  release(start);
}

/** Gives `label` to the `size` rows of the background that lie closest together, which may be a small cluster. */
export function seedInNoise(sample: Sample, size: i32, label: i32, random: Random, labels: Ints): bool {
  const start = mark();
  const members = allocate<i32>(sample.rows);
  const noise = rowsLabelled(sample, labels, NOISE, members);
  const isEnough = noise.rows >= size;
  if (isEnough) {
    const panels = newPanels(noise.data, noise.rows, noise.columns);
    const squares = allocate<f64>(panelCount(noise.rows), PANEL);
    let best = 0;
    let least = Infinity;
    for (let trial = 0; trial < 2 * SEED_TRIALS; trial++) {
      const row = random.below(noise.rows);
      distancesFrom(noise.row(row), noise, panels, squares);
      const reach = quantileOfCopy(squares, noise.rows, f64(size - 1) / f64(max(noise.rows - 1, 1)));
      if (reach < least) best = row;
      least = min(least, reach);
    }
    distancesFrom(noise.row(best), noise, panels, squares);
    for (let m = 0; m < noise.rows; m++) if (squares[m] <= least) labels[members[m]] = label;
  }
  release(start);
  return isEnough;
}
