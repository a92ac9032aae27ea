// How far a row is from its neighbours: the mean, over many small bags of reference rows, of the city-block distance to
// the nearest row in the bag. That is much like a mean over the k nearest rows, with nothing to sort.
//
// Cells are rounded to 16-bit integers, so that a vector holds eight, and |a − b| is taken as 2 max(a, b) − a − b. The
// sums of a and of b are known beforehand, which leaves two instructions for eight cells. Sums may wrap around on the
// way, as the distances that they end in are in range.
//
// Each lane follows one bag. A tile holds eight rows of each of eight bags, column by column:
//
//   column 0: | row 0 of bags 0–7 | row 1 of bags 0–7 | … | row 7 |   column 1: | … |   …
//
// A reference row that equals the row is passed over. So a row is scored as if it had been left out, and copies of an
// outlier do not vouch for each other. Rows that equal one with gaps, in the few cells that it has, are no copies of it.
import { allocate, create } from "../core/arena";
import { total } from "../core/lanes";
import { ROUNDER, roundUp } from "../core/math";
import { Sample } from "../core/sample";
import { Doubles, Ints, Span } from "../core/span";

type Shorts = Span<i16>;

const LANES = 8;
const TILE = LANES * LANES;
/** In steps: the city-block length of the longest reference row. A row of up to twice that length fits in 16 bits. */
const REFERENCE_LENGTH: f64 = 16384;
const GREATEST_LENGTH: f64 = 32767;
/** Stands for a gap: its maximum with any cell is that cell. */
const GAP = i16.MIN_VALUE;

@unmanaged
export class Neighbours {
  columns: i32 = 0;
  /** The number of sets of eight bags, and of tiles in each set. */
  sets: i32 = 0;
  tilesInSet: i32 = 0;
  tiles: Shorts;
  /** Minus half the sum of each reference row, and room for the same when the row at hand has gaps. */
  halfSums: Shorts;
  halfSumsWithGaps: Shorts;
  /** How many steps of the rounded cells make one unit. */
  steps: f64 = 0;

  /** The row that was last rounded: its cells, their sum, and the columns of its gaps. */
  cells: Shorts;
  sum: i32 = 0;
  gaps: Ints;
  gapCount: i32 = 0;

  @inline
  tile(index: i32): Shorts {
    return this.tiles.row(index, this.columns * TILE);
  }

  /** A row that is too long is first drawn in towards the centre. Returns how much shorter that made it. */
  round(row: Doubles): f64 {
    const columns = this.columns;
    const cells = this.cells;
    const length = lengthOf(row, columns);
    const factor = min(this.steps, GREATEST_LENGTH / length);
    let sum = 0;
    this.gapCount = 0;
    for (let j = 0; j < columns; j++) {
      if (isNaN(row[j])) {
        cells[j] = GAP;
        this.gaps[this.gapCount++] = j;
      } else sum += cells[j] = i16(reinterpret<i64>(factor * row[j] + ROUNDER));
    }
    this.sum = sum;
    return length * (1 - factor / this.steps);
  }

  /** Writes each row's mean distance, in the columns that it has and scaled up to all of them. */
  measure(rows: Sample, distances: Doubles): void {
    const columns = this.columns;
    for (let i = 0; i < rows.rows; i++) {
      const beyond = this.round(rows.row(i));
      const sums = this.gapCount == 0 ? this.halfSums : this.allowForGaps();
      let halves = 0;
      for (let set = 0; set < this.sets; set++)
        halves += total(i32x4.extadd_pairwise_i16x8_u(this.nearestIn(set, sums)));
      const distance = beyond + f64(2 * halves) / (f64(this.sets * LANES) * this.steps);
      distances[i] = (distance * f64(columns)) / f64(columns - this.gapCount);
    }
  }

  /** A gap's maximum is the other row's cell, of which the half sum takes away only half. This takes the other half. */
  private allowForGaps(): Shorts {
    const sums = this.halfSumsWithGaps;
    const tiles = this.sets * this.tilesInSet;
    sums.copy(this.halfSums, tiles * TILE);
    for (let g = 0; g < this.gapCount; g++) {
      for (let t = 0; t < tiles; t++) {
        const column = this.tile(t).row(this.gaps[g], TILE);
        const own = sums.row(t, TILE);
        for (let i = 0; i < TILE; i += LANES) own.setLanes(i, i16x8.sub(own.lanes(i), i16x8.shr_s(column.lanes(i), 1)));
      }
    }
    return sums;
  }

  /** Half the distance from the rounded row to the nearest in each bag of a set. */
  private nearestIn(set: i32, sums: Shorts): v128 {
    const columns = this.columns;
    const cells = this.cells;
    // Taking 1 off makes a distance of 0 the largest, so that it is passed over.
    const passed = i32(this.gapCount == 0);
    const own = i16x8.splat(i16(((this.sum + 1) >> 1) + passed));
    let least = i16x8.splat(-1);
    let left = this.tilesInSet;
    let tile = this.tile(set * left);
    for (sums = sums.row(set * left, TILE); left > 0; left--, sums = sums.from(TILE)) {
      let a = sums.lanes(0, 0),
        b = sums.lanes(0, 1),
        c = sums.lanes(0, 2),
        d = sums.lanes(0, 3),
        e = sums.lanes(0, 4),
        f = sums.lanes(0, 5),
        g = sums.lanes(0, 6),
        h = sums.lanes(0, 7);
      for (let j = 0; j < columns; j++, tile = tile.from(TILE)) {
        const cell = cells.splat(j);
        a = addLarger(a, cell, tile.lanes(0, 0));
        b = addLarger(b, cell, tile.lanes(0, 1));
        c = addLarger(c, cell, tile.lanes(0, 2));
        d = addLarger(d, cell, tile.lanes(0, 3));
        e = addLarger(e, cell, tile.lanes(0, 4));
        f = addLarger(f, cell, tile.lanes(0, 5));
        g = addLarger(g, cell, tile.lanes(0, 6));
        h = addLarger(h, cell, tile.lanes(0, 7));
      }
      const first = i16x8.min_u(nearer(a, b, own), nearer(c, d, own));
      least = i16x8.min_u(i16x8.min_u(least, first), i16x8.min_u(nearer(e, f, own), nearer(g, h, own)));
    }
    return i16x8.add(least, i16x8.splat(i16(passed)));
  }

  /** Writes how far a row is from the nearest row of each bag in each column, summed over the bags. */
  measureColumns(row: Doubles, out: Doubles): void {
    const columns = this.columns;
    const cells = this.cells;
    this.round(row);
    out.clear(columns);
    for (let bag = 0; bag < this.sets * LANES; bag++) {
      let nearest = this.member(bag, 0);
      for (let place = 0, least = i32.MAX_VALUE; place < this.tilesInSet * LANES; place++) {
        const other = this.member(bag, place);
        let distance = 0;
        for (let j = 0; j < columns; j++) if (cells[j] != GAP) distance += abs(i32(cells[j]) - other[j * TILE]);
        if (distance + this.gapCount == 0 || distance >= least) continue;
        least = distance;
        nearest = other;
      }
      for (let j = 0; j < columns; j++) if (cells[j] != GAP) out[j] += abs(row[j] * this.steps - nearest[j * TILE]);
    }
  }

  /** The first cell of a bag's row. The next is a `TILE` further on. */
  member(bag: i32, place: i32): Shorts {
    return this.tile((bag / LANES) * this.tilesInSet + place / LANES).from((place % LANES) * LANES + (bag % LANES));
  }
}

/** Lays out the bags. `members` lists the `count` reference rows of one bag after another. */
export function neighboursOf(reference: Sample, members: Ints, count: i32, bagSize: i32): Neighbours {
  const neighbours = create<Neighbours>();
  const columns = reference.columns;
  const places = roundUp(bagSize, LANES);
  const bags = count / bagSize;
  neighbours.columns = columns;
  neighbours.sets = bags / LANES;
  neighbours.tilesInSet = places / LANES;
  neighbours.tiles = allocate<i16>(bags * places, columns);
  neighbours.halfSums = allocate<i16>(bags, places);
  neighbours.halfSumsWithGaps = allocate<i16>(bags, places);
  neighbours.cells = allocate<i16>(columns);
  neighbours.gaps = allocate<i32>(columns);
  let longest = 1.0;
  for (let i = 0; i < reference.rows; i++) longest = max(longest, lengthOf(reference.row(i), columns));
  neighbours.steps = REFERENCE_LENGTH / longest;
  for (let bag = 0; bag < bags; bag++) {
    for (let place = 0; place < places; place++) {
      // A bag fills its last tile with copies of its last row.
      neighbours.round(reference.row(members[bag * bagSize + min(place, bagSize - 1)]));
      const member = neighbours.member(bag, place);
      for (let j = 0; j < columns; j++) member[j * TILE] = neighbours.cells[j];
      neighbours.halfSums[((bag / LANES) * places + place) * LANES + (bag % LANES)] = i16(-(neighbours.sum >> 1));
    }
  }
  return neighbours;
}

/** The city-block length of the cells that a row has. */
function lengthOf(row: Doubles, columns: i32): f64 {
  let length = 0.0;
  for (let j = 0; j < columns; j++) if (!isNaN(row[j])) length += abs(row[j]);
  return length;
}

function addLarger(sum: v128, cell: v128, other: v128): v128 {
  return i16x8.add(sum, i16x8.max_s(other, cell));
}

/** The lesser of two sums, once the row's `own` half sum is taken off. */
function nearer(a: v128, b: v128, own: v128): v128 {
  return i16x8.min_u(i16x8.sub(a, own), i16x8.sub(b, own));
}
