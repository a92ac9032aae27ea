// Codes for missing values, such as −999 or 9999999: a few distinct values in a column, far beyond all the others.
// Finding them takes one pass over the rows, in which each column's few lowest and highest values are noted.
//
// A list of codes has a row for each:   | column | code | the column's median, which replaces it |
import { allocate, filled, mark, release, zeros } from "../core/arena";
import { allocateSample, Sample } from "../core/sample";
import { median } from "../core/select";
import { Doubles, Ints } from "../core/span";
import { copyColumn } from "../linear/columns";

/** Values noted at each end of a column: up to four codes, and the first value that is none. */
const NOTED = 5;
/**
 * A code is farther from the other values than this many times their range. About 10, but no ratio of counts ties with
 * it.
 */
const LEAST_GAP: f64 = 7 * Math.SQRT2;
/** Values that fill more of a column are a group of their own. */
const MOST_CODED_SHARE: f64 = 0.25;
/** So many rows stay in the cache while each of their columns is read. */
const TILE = 256;
/** So many rows show the ordinary range of a column, and take no time. */
const PROBED_ROWS = 500;

/** Writes the list of codes, which has up to 8 rows for each column, and returns its length. */
export function findCodes(sample: Sample, labels: Ints, classes: i32, codes: Doubles): i32 {
  if (sample.rows > 2 * PROBED_ROWS && !mayHoldCodes(sample)) return 0;
  const start = mark();
  const columns = sample.columns;
  // Each column's lowest values and then, negated, its highest: both rise inwards.
  const ends = filled<f64>(2 * NOTED * columns, Infinity);
  const counts = zeros<i32>(2 * NOTED, columns);
  noteEnds(sample, ends, counts);

  const values = allocate<f64>(sample.rows);
  let found = 0;
  for (let j = 0; j < columns; j++) {
    const own = ends.row(j, 2 * NOTED);
    const reach = ordinaryRange(own, counts.row(j, 2 * NOTED), sample.rows);
    const before = found;
    for (let k = 0; k < 2 * NOTED; k++) {
      if (!(own[k] < reach[k / NOTED])) continue;
      const code = k < NOTED ? own[k] : -own[k];
      copyColumn(sample.data, sample.rows, columns, j, values);
      if (marksClass(values, sample.rows, code, labels, classes)) continue;
      const entry = codes.row(found, 3);
      entry[0] = f64(j);
      entry[1] = code;
      entry[2] = found > before ? codes[3 * before + 2] : median(values, sample.rows);
      found++;
    }
  }
  release(start);
  return found;
}

/** A quicker look at many rows: does any value lie far beyond the ordinary range of its column in a few of them? */
function mayHoldCodes(sample: Sample): bool {
  const start = mark();
  const columns = sample.columns;
  const probe = allocateSample(PROBED_ROWS, columns);
  for (let i = 0; i < PROBED_ROWS; i++) probe.row(i).copy(sample.row(i * (sample.rows / PROBED_ROWS)), columns);
  const ends = filled<f64>(2 * NOTED * columns, Infinity);
  const counts = zeros<i32>(2 * NOTED, columns);
  noteEnds(probe, ends, counts);

  const lows = allocate<f64>(columns);
  const highs = allocate<f64>(columns);
  for (let j = 0; j < columns; j++) {
    // The probe may hold more than its share of codes, so the limit on them is that of all the rows.
    const range = ordinaryRange(ends.row(j, 2 * NOTED), counts.row(j, 2 * NOTED), sample.rows);
    const margin = LEAST_GAP * (-range[1] - range[0]);
    lows[j] = range[0] - margin;
    highs[j] = margin - range[1];
  }
  let isFar = 0;
  for (let i = 0, rows = sample.rows; i < rows && !isFar; i++) {
    for (let j = 0, row = sample.row(i); j < columns; j++) isFar |= i32(row[j] < lows[j]) | i32(row[j] > highs[j]);
  }
  release(start);
  return isFar != 0;
}

function noteEnds(sample: Sample, ends: Doubles, counts: Ints): void {
  const data = sample.data;
  const columns = sample.columns;
  for (let first = 0; first < sample.rows; first += TILE) {
    const last = min(first + TILE, sample.rows);
    for (let j = 0; j < columns; j++) {
      const lows = ends.row(2 * j, NOTED);
      const highs = lows.from(NOTED);
      for (let i = first; i < last; i++) {
        const value = data[i * columns + j];
        if (value <= lows[NOTED - 1]) note(value, lows, counts.row(2 * j, NOTED));
        if (-value <= highs[NOTED - 1]) note(-value, highs, counts.row(2 * j + 1, NOTED));
      }
    }
  }
}

/** Counts a value in a rising list of distinct ones. If it is new, it pushes the last one out. */
function note(value: f64, noted: Doubles, counts: Ints): void {
  let place = 0;
  for (let k = 0; k < NOTED - 1; k++) place += i32(noted[k] < value);
  if (noted[place] != value) {
    for (let k = NOTED - 1; k > place; k--) {
      noted[k] = noted[k - 1];
      counts[k] = counts[k - 1];
    }
    noted[place] = value;
    counts[place] = 0;
  }
  counts[place]++;
}

/** The narrowest range of a column that leaves out only codes: its low end, and its high end negated. */
function ordinaryRange(ends: Doubles, counts: Ints, rows: i32): Doubles {
  const highs = ends.from(NOTED);
  const range = allocate<f64>(2);
  range[0] = ends[0];
  range[1] = highs[0];
  for (let low = 0, below = 0; low < NOTED; below += counts[low++]) {
    for (let high = 0, above = 0; high < NOTED; above += counts[NOTED + high++]) {
      const width = -highs[high] - ends[low];
      if (!(width > 0 && width < -range[1] - range[0]) || f64(below + above) > MOST_CODED_SHARE * f64(rows)) continue;
      if (low > 0 && ends[low] - ends[low - 1] < LEAST_GAP * width) continue;
      if (high > 0 && highs[high] - highs[high - 1] < LEAST_GAP * width) continue;
      range[0] = ends[low];
      range[1] = highs[high];
    }
  }
  return range;
}

/** Whether `code` is in most rows of a class, or in more than chance allows: by a row and three standard deviations. */
function marksClass(values: Doubles, rows: i32, code: f64, labels: Ints, classes: i32): bool {
  const sizes = zeros<i32>(classes);
  const coded = zeros<i32>(classes);
  let total = 0;
  for (let i = 0; i < rows; i++) {
    sizes[labels[i]]++;
    coded[labels[i]] += i32(values[i] == code);
    total += i32(values[i] == code);
  }
  for (let k = 0; k < classes; k++) {
    const share = f64(sizes[k]) / f64(rows);
    const expected = share * f64(total);
    if (2 * coded[k] > sizes[k] || f64(coded[k]) > expected + 1 + 3 * sqrt(expected * (1 - share))) return true;
  }
  return false;
}

/** Copies the points to `out`, which may be their own cells, with each of `count` codes replaced. */
export function replaceCodes(points: Sample, codes: Doubles, count: i32, out: Doubles): void {
  const columns = points.columns;
  out.copy(points.data, points.rows * columns);
  for (let c = 0; c < count; c++) {
    const entry = codes.row(c, 3);
    const cells = out.from(i32(entry[0]));
    for (let i = 0; i < points.rows; i++) if (cells[i * columns] == entry[1]) cells[i * columns] = entry[2];
  }
}
