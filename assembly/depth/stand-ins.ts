// A few rows that stand in for many in spatial depth, in O(n·d·log m): one from each of m cells of a k-d tree.
//
// The cells hold equally many rows, to within one, so any row from each would make a stratified sample. The choice within
// a cell is by herding. The unit vectors from a few landmarks are summed over the stand-ins so far and over
// candidates drawn from their cells, and the next stand-in is the candidate that brings the two sums closest. Those sums
// are what spatial depth takes at the landmarks, and they change smoothly in between.
import { allocate, create, indices, mark, release, zeros } from "../core/arena";
import { Random } from "../core/random";
import { Sample } from "../core/sample";
import { Doubles, Ints } from "../core/span";
import { scalePoints, Scaling } from "../linear/scaling";
import { addScaled, dot, normalize } from "../linear/vector";
import { valueOfRank } from "./ranks";

/** The column to split is chosen from so many rows of a cell. */
const PROBES = 64;
/** A gap counts for at most this many spreads, so that codes and wild values do not draw every split to their column. */
const WIDEST_GAP: f64 = 4;
/** Twice as many of either double the time of the herding, and hardly lower the error. */
const CANDIDATES = 16;
const LANDMARKS = 32;

/** Writes the indices of `count` rows, which is at most their number. Scales the sample in place. */
export function chooseStandIns(sample: Sample, scaling: Scaling, count: i32, seed: f64, out: Ints): void {
  const start = mark();
  scalePoints(scaling, sample.data, sample.rows, sample.data);
  const herd = create<Herd>();
  herd.sample = sample;
  herd.random = Random.seeded(seed);
  herd.rowWeight = f64(count) / f64(sample.rows);
  herd.landmarks = allocate<i32>(LANDMARKS);
  herd.shortfall = zeros<f64>(LANDMARKS, sample.columns);
  for (let k = 0; k < LANDMARKS; k++) herd.landmarks[k] = herd.random.below(sample.rows);
  divide(herd, indices(sample.rows), sample.rows, count, out);
  release(start);
}

@unmanaged
class Herd {
  sample: Sample;
  random: Random;
  /** What a row weighs, where a stand-in weighs 1. */
  rowWeight: f64 = 0;
  landmarks: Ints;
  /** For each landmark, the sum over the cells so far less that over their stand-ins. */
  shortfall: Doubles;

  /** The stand-in for a cell of `size` rows. */
  choose(rows: Ints, size: i32): i32 {
    const start = mark();
    const sample = this.sample;
    const columns = sample.columns;
    const length = LANDMARKS * columns;
    const count = min(size, CANDIDATES);
    const units = allocate<f64>(count, length);
    this.random.draw(rows, size, count);
    for (let i = 0, unit = units; i < count; i++) {
      const row = sample.row(rows[i]);
      for (let k = 0; k < LANDMARKS; k++, unit = unit.from(columns)) {
        const landmark = sample.row(this.landmarks[k]);
        for (let j = 0; j < columns; j++) unit[j] = row[j] - landmark[j];
        normalize(unit, columns);
      }
      addScaled(this.shortfall, (this.rowWeight * f64(size)) / f64(count), units.row(i, length), length);
    }
    let best = 0;
    for (let i = 0, most = -Infinity; i < count; i++) {
      const own = units.row(i, length);
      // By how much it would lower the squared length of the shortfall.
      const gain = 2 * dot(own, this.shortfall, length) - dot(own, own, length);
      if (gain > most) best = i;
      most = max(most, gain);
    }
    addScaled(this.shortfall, -1, units.row(best, length), length);
    release(start);
    return rows[best];
  }
}

/** Divides `size` rows into `count` cells, and writes the stand-in of each. */
function divide(herd: Herd, rows: Ints, size: i32, count: i32, out: Ints): void {
  if (count == 1) {
    out[0] = herd.choose(rows, size);
    return;
  }
  const lowerCount = count >> 1;
  const lowerSize = i32((i64(size) * lowerCount) / count);
  splitAt(herd.sample, rows, size, widestColumn(herd.sample, rows, size, herd.random), lowerSize);
  divide(herd, rows, lowerSize, lowerCount, out);
  divide(herd, rows.from(lowerSize), size - lowerSize, count - lowerCount, out.from(lowerCount));
}

function widestColumn(sample: Sample, rows: Ints, size: i32, random: Random): i32 {
  const start = mark();
  const widths = zeros<f64>(sample.columns);
  for (let probe = 0; probe < min(PROBES, size); probe++) {
    const a = sample.row(rows[random.below(size)]);
    const b = sample.row(rows[random.below(size)]);
    for (let j = 0; j < sample.columns; j++) widths[j] += min(abs(a[j] - b[j]), WIDEST_GAP);
  }
  let widest = 0;
  for (let j = 1; j < sample.columns; j++) if (widths[j] > widths[widest]) widest = j;
  release(start);
  return widest;
}

/** Moves the `lowerSize` rows that are lowest in a column to the front. */
function splitAt(sample: Sample, rows: Ints, size: i32, column: i32, lowerSize: i32): void {
  const start = mark();
  const data = sample.data;
  const columns = sample.columns;
  const keys = allocate<f64>(size);
  for (let i = 0; i < size; i++) keys[i] = data[rows[i] * columns + column];
  const split = valueOfRank(keys, size, lowerSize);
  let equalsBelow = lowerSize;
  for (let i = 0; i < size; i++) equalsBelow -= i32(keys[i] < split);
  for (let i = 0, front = 0; i < size; i++) {
    const isEqual = i32(keys[i] == split) & i32(equalsBelow > 0);
    equalsBelow -= isEqual;
    rows.swap(i, front);
    front += i32(keys[i] < split) | isEqual;
  }
  release(start);
}
