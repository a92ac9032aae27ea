// How far the groups' mean scores lie apart, as observed and under random permutations, in O(n) for each.
//
// The rows are shuffled once, and then permuted within blocks that stay in the cache. The test is still exact, as the
// blocks do not depend on the groups. Only the rows outside the largest group are drawn; its sums are what is left.
import { allocate, create, indices, mark, release, zeros } from "../core/arena";
import { Random } from "../core/random";
import { allocateSample, Sample } from "../core/sample";
import { Doubles, Ints } from "../core/span";
import { addScaled } from "../linear/vector";
import { alignGroups } from "./groups";
import { makeRound, Scores, SCORES_AT_ONCE } from "./scores";

/** The scores of so many rows add up within 32 bits. */
const BLOCK_ROWS = 2048;
/** Permutations go in batches whose sums take 32 MB. */
const MOST_SUMS = 1 << 22;
/** Location, spread and shape. */
const PARTS = 3;

@unmanaged
class PermutationTest {
  scores: Scores;
  labels: Ints;
  sizes: Ints;
  groups: i32 = 0;
  largest: i32 = 0;
  random: Random;
  /** Each score's sum and sum of squares over all the rows. */
  totals: Doubles;
  squares: Doubles;

  /** Writes the groups' sums under each of `count` assignments. If `observedFirst`, the first is the real one. */
  sumBatch(count: i32, observedFirst: bool, sums: Doubles): void {
    const rows = this.scores.ranks.rows;
    const width = this.scores.width;
    const blocks = (rows + BLOCK_ROWS - 1) / BLOCK_ROWS;
    sums.clear(count * this.groups * width);
    for (let b = 0, first = 0; b < blocks; b++) {
      const start = mark();
      const size = (rows - first) / (blocks - b);
      const block = allocate<i32>(size, width);
      this.scores.write(first, size, block);
      if (observedFirst) this.addTotals(block, size);
      const order = allocate<i32>(size);
      const ends = allocate<i32>(this.groups);
      const drawn = this.sortByGroup(first, size, order, ends);
      for (let p = 0; p < count; p++) {
        if (p > 0 || !observedFirst) this.random.draw(order, size, drawn);
        for (let g = 0, from = 0; g < this.groups; from = ends[g++])
          addRows(block, width, order.from(from), ends[g] - from, sums.row(p * this.groups + g, width));
      }
      first += size;
      release(start);
    }
  }

  private addTotals(block: Ints, size: i32): void {
    const width = this.scores.width;
    for (let i = 0; i < size; i++) {
      for (let j = 0; j < width; j++) {
        const score = f64(block[i * width + j]);
        this.totals[j] += score;
        this.squares[j] += score * score;
      }
    }
  }

  /** Lists a block's rows group by group, with the largest group's after all the `ends`. Returns where those start. */
  private sortByGroup(first: i32, size: i32, order: Ints, ends: Ints): i32 {
    const labels = this.labels.from(first);
    ends.clear(this.groups);
    for (let i = 0; i < size; i++) ends[labels[i]] += i32(labels[i] != this.largest);
    let drawn = 0;
    for (let g = 0; g < this.groups; g++) {
      drawn += ends[g];
      ends[g] = drawn - ends[g];
    }
    for (let i = 0, rest = drawn; i < size; i++) order[labels[i] == this.largest ? rest++ : ends[labels[i]]++] = i;
    return drawn;
  }

  /** For each part, the variance of the scores between the groups over that among the rows. Writes over `sums`. */
  measure(sums: Doubles, statistics: Doubles): void {
    const width = this.scores.width;
    const columns = this.scores.ranks.columns;
    const rows = f64(this.scores.ranks.rows);
    const rest = sums.row(this.largest, width);
    rest.copy(this.totals, width);
    for (let g = 0; g < this.groups; g++) if (g != this.largest) addScaled(rest, -1, sums.row(g, width), width);
    for (let part = 0, j = 0; part < PARTS; part++) {
      let between = 0.0;
      let overall = 0.0;
      for (const end = part == PARTS - 1 ? width : columns + part; j < end; j++) {
        const mean = this.totals[j] / rows;
        overall += this.squares[j] - rows * mean * mean;
        for (let g = 0; g < this.groups; g++) {
          const gap = sums[g * width + j] - f64(this.sizes[g]) * mean;
          between += (gap * gap) / f64(this.sizes[g]);
        }
      }
      // Scores that vary by less than their last digit do not vary.
      statistics[part] = overall > rows ? (between / f64(this.groups - 1) / overall) * (rows - 1) : 0;
    }
  }
}

function addRows(block: Ints, width: i32, rows: Ints, count: i32, sums: Doubles): void {
  if (count == 0) return;
  for (let j = 0; j < width; j += SCORES_AT_ONCE) {
    let low = i32x4.splat(0);
    let high = low;
    for (let i = 0; i < count; i++) {
      const row = block.from(rows[i] * width + j);
      low = i32x4.add(low, row.lanes(0, 0));
      high = i32x4.add(high, row.lanes(0, 1));
    }
    addLanes(sums.from(j), low);
    addLanes(sums.from(j + 4), high);
  }
}

function addLanes(sums: Doubles, four: v128): void {
  sums.setLanes(0, f64x2.add(sums.lanes(0), f64x2.convert_low_i32x4_s(four)));
  sums.setLanes(2, f64x2.add(sums.lanes(2), f64x2.convert_low_i32x4_s(i32x4.shuffle(four, four, 2, 3, 0, 1))));
}

/**
 * Writes `count` rows of three statistics: as observed, and then under permutations. The sample's rows come group by
 * group, with these `sizes`, and are written over. If `aligned`, each group is first moved to its own centre.
 */
export function permutedStatistics(
  sample: Sample,
  sizes: Ints,
  groups: i32,
  aligned: bool,
  count: i32,
  seed: f64,
  statistics: Doubles,
): void {
  makeRound(sample);
  if (aligned) {
    alignGroups(sample, sizes, groups);
    makeRound(sample);
  }
  const start = mark();
  const test = create<PermutationTest>();
  test.sizes = sizes;
  test.groups = groups;
  test.random = Random.seeded(seed);
  test.labels = allocate<i32>(sample.rows);
  const shuffled = allocateSample(sample.rows, sample.columns);
  const places = indices(sample.rows);
  test.random.draw(places, sample.rows, sample.rows);
  for (let g = 0, i = 0; g < groups; g++) {
    if (sizes[g] > sizes[test.largest]) test.largest = g;
    for (const end = i + sizes[g]; i < end; i++) {
      test.labels[places[i]] = g;
      shuffled.row(places[i]).copy(sample.row(i), sample.columns);
    }
  }
  test.scores = Scores.of(shuffled);
  test.totals = zeros<f64>(test.scores.width);
  test.squares = zeros<f64>(test.scores.width);

  const each = groups * test.scores.width;
  const batch = min(max(MOST_SUMS / each, 1), count);
  const sums = allocate<f64>(batch, each);
  for (let first = 0; first < count; first += batch) {
    const size = min(batch, count - first);
    test.sumBatch(size, first == 0, sums);
    for (let p = 0; p < size; p++) test.measure(sums.row(p, each), statistics.row(first + p, PARTS));
  }
  release(start);
}
