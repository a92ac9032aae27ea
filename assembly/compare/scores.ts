// What each row brings to the test. The scores are made from the pooled rows, without a look at their groups, so one
// set of them serves every permutation. They come from the row's spatial rank, the mean unit vector between it and the
// others (Möttönen and Oja 1995), whose length is one less its spatial depth:
//
//   | location: the rank, whitened | spread: the mid-rank of its length | shape: products of its direction's entries |
//
// The products are centred, and weighted by the length's rank, as an outer row says more of the shape than an inner one
// (Hallin and Paindaveine 2006).
import { allocate, create, mark, release, zeros } from "../core/arena";
import { roundUp } from "../core/math";
import { allocateSample, Sample, sampleOf } from "../core/sample";
import { Doubles, Ints } from "../core/span";
import { unitVectorSums } from "../depth/spatial";
import { standardizeColumns } from "../linear/columns";
import { moments } from "../linear/moments";
import { PANEL, panelCount, toPanels } from "../linear/panels";
import { RoundFrame } from "../linear/round-frame";
import { transform } from "../linear/transform";
import { addScaled, normalize, scale } from "../linear/vector";
import { invertPaddedRoot } from "../linear/whitening";
import { toMidRanks } from "./mid-ranks";

/** Ranks are taken among at most this many rows, which keeps the time linear in n. More add no power. */
const REFERENCE_ROWS = 256;
/** With fewer rows for each column, whitening would make all the rows look alike. */
const ROWS_PER_WHITENED_COLUMN = 4;
/** Bounds the d³ of whitening the ranks. */
const MOST_WHITENED_COLUMNS = 256;
/** As a share of an even variance: bounds the weight of a direction in which next to no rank varies. */
const LEAST_VARIANCE = 1e-3;
/** Each pair of up to 31 columns has a score of its own. Of more columns, several pairs add up in one score. */
const MOST_PAIR_SCORES = 480;
/** A column is paired with this many of those after it, which covers all pairs of 257 columns. */
const MOST_LAGS = 128;

/** Scores are whole numbers of at most this size, so that their sums are exact, and equal sums are found equal. */
const UNIT = f64(1 << 19);
/** A row's scores are padded to a multiple of this, the width of the loop that adds them up. */
export const SCORES_AT_ONCE = 8;

function canWhiten(sample: Sample): bool {
  return sample.rows >= ROWS_PER_WHITENED_COLUMN * sample.columns && sample.columns <= MOST_WHITENED_COLUMNS;
}

/** Takes the units out of the rows and, if there are enough of them, the correlations. */
export function makeRound(sample: Sample): void {
  const start = mark();
  const columns = sample.columns;
  if (canWhiten(sample)) RoundFrame.fit(sample.data, sample.rows, columns);
  else standardizeColumns(sample.data, sample.rows, columns, allocate<f64>(columns), allocate<f64>(columns));
  release(start);
}

@unmanaged
export class Scores {
  /** The whitened ranks, within ±1. */
  ranks: Sample;
  lengths: Doubles;
  directions: Sample;
  /** How many scores each column has for its products with the others. */
  pairSlots: i32 = 0;
  meanProducts: Doubles;
  /** The number of scores in a row, with the padding. */
  width: i32 = 0;

  /** The first rows of the `round` sample serve as the reference, so it must be in a random order. */
  static of(round: Sample): Scores {
    const rows = round.rows;
    const columns = round.columns;
    const scores = create<Scores>();
    const ranks = (scores.ranks = allocateSample(rows, columns));
    const reference = min(rows, REFERENCE_ROWS);
    const panels = allocate<f64>(panelCount(reference), PANEL * columns);
    toPanels(sampleOf(round.data, reference, columns), panels);
    unitVectorSums(panels, reference, round, ranks.data);
    scale(ranks.data, 1 / f64(reference), rows * columns);

    scores.directions = round;
    scores.lengths = allocate<f64>(rows);
    round.data.copy(ranks.data, rows * columns);
    for (let i = 0; i < rows; i++) scores.lengths[i] = directionOf(round.row(i), columns);
    toMidRanks(scores.lengths, rows);
    if (canWhiten(ranks)) whiten(ranks);

    scores.pairSlots = min(columns / 2, max(MOST_PAIR_SCORES / columns, 1));
    scores.width = roundUp(1 + columns * (2 + scores.pairSlots), SCORES_AT_ONCE);
    const products = zeros<f64>(scores.width);
    scores.meanProducts = zeros<f64>(scores.width);
    for (let i = 0; i < rows; i++) {
      scores.writeProducts(round.row(i), products);
      addScaled(scores.meanProducts, 1 / f64(rows), products, scores.width);
    }
    return scores;
  }

  /** Writes the scores of `count` rows from `first` on. */
  write(first: i32, count: i32, out: Ints): void {
    const start = mark();
    const columns = this.ranks.columns;
    const width = this.width;
    const row = zeros<f64>(width);
    const products = row.from(columns + 1);
    for (let i = 0; i < count; i++) {
      row.copy(this.ranks.row(first + i), columns);
      row[columns] = this.lengths[first + i];
      this.writeProducts(this.directions.row(first + i), products);
      addScaled(products, -1, this.meanProducts, width - columns - 1);
      // Centred products lie within ±2, and their weight runs from 0 to 1/2.
      scale(products, (1 + row[columns]) / 4, width - columns - 1);
      for (let j = 0; j < width; j++) out[i * width + j] = i32(nearest(UNIT * row[j]));
    }
    release(start);
  }

  /** The entries of u·uᵀ, with √2 for each two that are equal. Their sum of squares does not change with a rotation. */
  private writeProducts(u: Doubles, out: Doubles): void {
    const columns = this.ranks.columns;
    const slots = this.pairSlots;
    for (let j = 0; j < columns; j++) out[j] = u[j] * u[j];
    out.from(columns).clear(slots * columns);
    for (let lag = 1; lag <= min(columns / 2, MOST_LAGS); lag++) {
      const products = out.row(1 + ((lag - 1) % slots), columns);
      // Half way round, each pair would come up twice.
      const end = 2 * lag == columns ? lag : columns;
      for (let j = 0; j < end; j++) products[j] += Math.SQRT2 * u[j] * u[j + lag - (j + lag < columns ? 0 : columns)];
    }
  }
}

/** A rank this short is the rounding of a rank of zero. */
const NO_LENGTH = 1e-9;

/** Turns a rank into its direction, and returns its length. */
function directionOf(rank: Doubles, columns: i32): f64 {
  const length = normalize(rank, columns);
  if (length > NO_LENGTH) return length;
  rank.clear(columns);
  return 0;
}

/** Gives every direction the same say, also that of a rare flag, and then brings the ranks within ±1. */
function whiten(ranks: Sample): void {
  const start = mark();
  const columns = ranks.columns;
  const cells = ranks.rows * columns;
  const mean = allocate<f64>(columns);
  const scatter = allocate<f64>(columns, columns);
  const whitener = allocate<f64>(columns, columns);
  moments(ranks, mean, scatter);
  invertPaddedRoot(scatter, columns, 0, (LEAST_VARIANCE * f64(ranks.rows)) / f64(columns), whitener);
  transform(ranks.data, ranks.rows, columns, mean, whitener, columns, ranks.data);
  let largest = NO_LENGTH;
  for (let cell = 0; cell < cells; cell++) largest = max(largest, abs(ranks.data[cell]));
  scale(ranks.data, 1 / largest, cells);
  release(start);
}
