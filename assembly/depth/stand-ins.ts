// A few rows that stand in for many, in O(n·d·log m): one drawn at random from each of m cells of a k-d tree. The cells hold
// equally many rows, to within one, so a mean over the stand-ins is a stratified sample's. In few columns it is far nearer
// to the mean over all rows than a plain sample's, and in many it is no further.
import { allocate, indices, mark, release, zeros } from "../core/arena";
import { Random } from "../core/random";
import { Sample } from "../core/sample";
import { valueAt } from "../core/select";
import { Doubles, Ints } from "../core/span";
import { scalePoints, Scaling } from "../linear/scaling";

/** The column to split is chosen from so many rows of a cell. */
const PROBES = 64;
/** A gap counts for at most this many spreads, so that codes and wild values do not draw every split to their column. */
const WIDEST_GAP: f64 = 4;

/** Writes the indices of `count` rows, which is at most their number. Scales the sample in place. */
export function chooseStandIns(sample: Sample, scaling: Scaling, count: i32, seed: f64, out: Ints): void {
  const start = mark();
  scalePoints(scaling, sample.data, sample.rows, sample.data);
  const keys = allocate<f64>(2, sample.rows + 1);
  divide(sample, indices(sample.rows), sample.rows, count, keys, Random.seeded(seed), out);
  release(start);
}

function divide(sample: Sample, rows: Ints, size: i32, count: i32, keys: Doubles, random: Random, out: Ints): void {
  if (count == 1) {
    out[0] = rows[random.below(size)];
    return;
  }
  const lowerCount = count >> 1;
  const lowerSize = i32((i64(size) * lowerCount) / count);
  splitAt(sample, rows, size, widestColumn(sample, rows, size, random), lowerSize, keys);
  divide(sample, rows, lowerSize, lowerCount, keys, random, out);
  divide(sample, rows.from(lowerSize), size - lowerSize, count - lowerCount, keys, random, out.from(lowerCount));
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
function splitAt(sample: Sample, rows: Ints, size: i32, column: i32, lowerSize: i32, keys: Doubles): void {
  const data = sample.data;
  const columns = sample.columns;
  const ranked = keys.from(size + 1);
  for (let i = 0; i < size; i++) keys[i] = data[rows[i] * columns + column];
  ranked.copy(keys, size);
  const split = valueAt(ranked, size, lowerSize);
  let equalsBelow = lowerSize;
  for (let i = 0; i < size; i++) equalsBelow -= i32(keys[i] < split);
  for (let i = 0, front = 0; i < size; i++) {
    const isEqual = i32(keys[i] == split) & i32(equalsBelow > 0);
    equalsBelow -= isEqual;
    rows.swap(i, front);
    front += i32(keys[i] < split) | isEqual;
  }
}
