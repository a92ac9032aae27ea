// Summaries of a sample whose rows come group by group, with the given `sizes`.
import { allocate, mark, release, zeros } from "../core/arena";
import { Sample, sampleOf } from "../core/sample";
import { Doubles, Ints } from "../core/span";
import { columnMedians } from "../linear/columns";
import { subtractFromRows } from "../linear/moments";
import { dot, scale } from "../linear/vector";
import { geometricQuantile } from "../summary/quantile";
import { toMidRanks } from "./mid-ranks";

/** Moves each group's spatial median to the origin. Every group needs two rows. */
export function alignGroups(sample: Sample, sizes: Ints, groups: i32): void {
  const start = mark();
  const columns = sample.columns;
  const center = allocate<f64>(columns);
  const origin = zeros<f64>(columns);
  for (let g = 0, first = 0; g < groups; first += sizes[g++]) {
    const group = sampleOf(sample.row(first), sizes[g], columns);
    columnMedians(group, center);
    geometricQuantile(group, origin, center);
    subtractFromRows(group, center);
    // Rows lie nearer to their own centre than to the true one, the more so in a small group.
    scale(group.data, sqrt(f64(group.rows) / f64(group.rows - 1)), group.rows * columns);
  }
  release(start);
}

/**
 * Ranks each column's offsets from `centers`, which has a row for each group, or with `absolute` the sizes of those
 * offsets. Writes the ranks to `ranks`, each column's mean rank in each group to `means`, and to `shares` the part of
 * each column's variance of ranks that lies between the groups.
 */
export function rankColumns(
  sample: Sample,
  sizes: Ints,
  groups: i32,
  centers: Doubles,
  absolute: bool,
  ranks: Doubles,
  means: Doubles,
  shares: Doubles,
): void {
  const start = mark();
  const columns = sample.columns;
  const values = allocate<f64>(sample.rows);
  for (let j = 0; j < columns; j++) {
    for (let g = 0, i = 0; g < groups; g++) {
      for (const end = i + sizes[g]; i < end; i++) {
        const offset = sample.row(i)[j] - centers[g * columns + j];
        values[i] = absolute ? abs(offset) : offset;
      }
    }
    toMidRanks(values, sample.rows);
    let between = 0.0;
    for (let g = 0, i = 0; g < groups; g++) {
      let sum = 0.0;
      for (const end = i + sizes[g]; i < end; i++) sum += ranks[i * columns + j] = values[i];
      means[j * groups + g] = sum / f64(sizes[g]);
      between += (sum * sum) / f64(sizes[g]);
    }
    shares[j] = between > 0 ? between / dot(values, values, sample.rows) : 0;
  }
  release(start);
}
