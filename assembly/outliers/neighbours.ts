// How far a row is from its neighbours: the mean, over many small bags of reference rows, of the city-block distance to
// the nearest row in the bag. That is much like a mean over the k nearest rows, with nothing to sort.
//
// Each single-precision lane follows one bag. A slot holds one row of each of 16 bags, column by column:
//
//   column 0: | bags 0–3 | 4–7 | 8–11 | 12–15 |   column 1: | bags 0–3 | 4–7 | 8–11 | 12–15 |   …
//
// A reference row that equals the row is passed over. So a row is scored as if it had been left out, and copies of an
// outlier do not vouch for each other. Rows that equal one with gaps, in the few cells that it has, are no copies of it.
import { allocate, create, mark, release } from "../core/arena";
import { Sample } from "../core/sample";
import { Doubles, Floats, Ints } from "../core/span";
import { areFinite } from "../linear/vector";

export const LANES = 16;
const ALL_BUT_SIGN = 0x7fffffff;

@unmanaged
export class Neighbours {
  columns: i32 = 0;
  /** The number of rows in a bag. */
  bagSize: i32 = 0;
  /** The number of sets of 16 bags. */
  sets: i32 = 0;
  slots: Floats;

  slot(set: i32, place: i32): Floats {
    return this.slots.row(set * this.bagSize + place, this.columns * LANES);
  }

  /** Writes each row's mean distance, in the columns that it has and scaled up to all of them. */
  measure(rows: Sample, distances: Doubles): void {
    const start = mark();
    const columns = this.columns;
    const cells = allocate<f32>(columns);
    const masks = allocate<i32>(columns);
    const nearest = allocate<f32>(LANES);
    for (let i = 0; i < rows.rows; i++) {
      const row = rows.row(i);
      let present = 0;
      for (let j = 0; j < columns; j++) {
        cells[j] = f32(row[j]);
        masks[j] = isNaN(row[j]) ? 0 : ALL_BUT_SIGN;
        present += masks[j] & 1;
      }
      let sum = 0.0;
      for (let set = 0; set < this.sets; set++) {
        nearestInBags(this, set, cells, masks, present < columns ? f32.MIN_NORMAL_VALUE : 0, nearest);
        for (let bag = 0; bag < LANES; bag++) sum += f64(nearest[bag]);
      }
      distances[i] = (sum * f64(columns)) / f64(this.sets * LANES * present);
    }
    release(start);
  }

  /** Writes how far a row is from the nearest row of each bag in each column, summed over the bags. */
  measureColumns(row: Doubles, out: Doubles): void {
    const columns = this.columns;
    out.clear(columns);
    for (let bag = 0; bag < this.sets * LANES; bag++) {
      const rows = this.slot(bag / LANES, 0).from(bag % LANES);
      let nearest = rows;
      let least = Infinity;
      for (let place = 0; place < this.bagSize; place++) {
        const other = rows.row(place, columns * LANES);
        let distance = 0.0;
        for (let j = 0; j < columns; j++) distance += difference(row[j], other[j * LANES]);
        if ((distance == 0 && areFinite(row, columns)) || distance >= least) continue;
        least = distance;
        nearest = other;
      }
      for (let j = 0; j < columns; j++) out[j] += difference(row[j], nearest[j * LANES]);
    }
  }
}

function difference(cell: f64, other: f32): f64 {
  return isNaN(cell) ? 0 : f64(abs(f32(cell) - other));
}

/** Lays out the bags. `members` lists the reference rows of each slot in turn. */
export function neighboursOf(reference: Sample, members: Ints, count: i32, bagSize: i32): Neighbours {
  const neighbours = create<Neighbours>();
  const columns = reference.columns;
  neighbours.columns = columns;
  neighbours.bagSize = bagSize;
  neighbours.sets = count / (bagSize * LANES);
  neighbours.slots = allocate<f32>(count, columns);
  for (let k = 0; k < count; k++) {
    const lane = neighbours.slots.row(k / LANES, columns * LANES).from(k % LANES);
    for (let j = 0; j < columns; j++) lane[j * LANES] = f32(reference.row(members[k])[j]);
  }
  return neighbours;
}

/** A column's mask clears the sign of a difference, or all of it for a gap. */
function addDistance(sum: v128, cell: v128, other: v128, mask: v128): v128 {
  return f32x4.add(sum, v128.and(f32x4.sub(other, cell), mask));
}

/** Positive floats order as their bits do. Taking 1 from the bits makes 0 the largest, so that it is passed over. */
function keepNearer(least: v128, distance: v128): v128 {
  return i32x4.min_u(least, i32x4.add(distance, i32x4.splat(-1)));
}

/** Every distance starts from `floor`. If that is above 0, no row is passed over. */
function nearestInBags(neighbours: Neighbours, set: i32, cells: Floats, masks: Ints, floor: f32, out: Floats): void {
  const columns = neighbours.columns;
  const bagSize = neighbours.bagSize;
  let slots = neighbours.slot(set, 0);
  let leastA = i32x4.splat(-1),
    leastB = leastA,
    leastC = leastA,
    leastD = leastA;
  for (let place = 0; place < bagSize; place++) {
    let a = f32x4.splat(floor),
      b = a,
      c = a,
      d = a;
    for (let j = 0; j < columns; j++, slots = slots.from(LANES)) {
      const cell = cells.splat(j);
      const mask = masks.splat(j);
      a = addDistance(a, cell, slots.lanes(0, 0), mask);
      b = addDistance(b, cell, slots.lanes(0, 1), mask);
      c = addDistance(c, cell, slots.lanes(0, 2), mask);
      d = addDistance(d, cell, slots.lanes(0, 3), mask);
    }
    leastA = keepNearer(leastA, a);
    leastB = keepNearer(leastB, b);
    leastC = keepNearer(leastC, c);
    leastD = keepNearer(leastD, d);
  }
  const one = i32x4.splat(1);
  out.setLanes(0, i32x4.add(leastA, one), 0);
  out.setLanes(0, i32x4.add(leastB, one), 1);
  out.setLanes(0, i32x4.add(leastC, one), 2);
  out.setLanes(0, i32x4.add(leastD, one), 3);
}
