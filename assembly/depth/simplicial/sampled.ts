// Simplicial depth from a random sample of simplices, the same for every point: O(samples · d²) a point at most.
//
// Sixteen simplices at a time are tested in single precision, one facet after another, until the point is outside them
// all. Their facets lie in strips:
//
//   | facet 0 of simplices 0 … 15 | facet 1 of simplices 0 … 15 | … | facet 0 of simplices 16 … 31 | …
import { allocate, create, filled, indices, mark, release, zeros } from "../../core/arena";
import { roundUp } from "../../core/math";
import { Random } from "../../core/random";
import { Doubles, Ints } from "../../core/span";
import { STRIP } from "../../linear/strips";
import { lightestHalfspace } from "../halfspace/search";
import { Cloud } from "../ties/cloud";
import { Hyperplanes } from "../ties/hyperplanes";
import { firstOfStrip } from "../ties/side-filter";
import { Vectors } from "../ties/vectors";

@unmanaged
export class Simplices {
  cloud: Cloud;
  count: i32 = 0;
  /** d + 1 rows for each simplex, and the facet opposite each, whose side 1 is that of the row. */
  corners: Ints;
  facets: Hyperplanes;
  /** For each strip, a bit for each simplex that is flat. It can hold a point only if all its facets do. */
  flats: Ints;
}

/** The place of facet k of simplex s. */
function facetAt(s: i32, k: i32, size: i32): i32 {
  return (s - (s % STRIP)) * size + k * STRIP + (s % STRIP);
}

/** Draws simplices of d + 1 random rows, and prepares their facets. */
export function drawSimplices(cloud: Cloud, count: i32, seed: f64): Simplices {
  const simplices = create<Simplices>();
  const size = cloud.columns + 1;
  const facets = (simplices.facets = Hyperplanes.create(cloud, roundUp(count, STRIP) * size));
  const random = Random.seeded(seed);
  const order = indices(cloud.rows);
  simplices.cloud = cloud;
  simplices.count = count;
  simplices.corners = allocate<i32>(count, size);
  simplices.flats = zeros<i32>(count / STRIP + 1);
  for (let s = 0; s < count; s++) {
    random.draw(order, cloud.rows, size);
    simplices.corners.row(s, size).copy(order, size);
    for (let k = 0; k < size; k++) {
      order.swap(0, k);
      const spans = facets.filter.setHyperplane(order.from(1));
      const inner = spans ? facets.filter.rowSide(order[0]) : 0;
      if (spans) facets.set(facetAt(s, k, size), order.from(1), inner < 0 ? -1 : 1);
      if (inner == 0) simplices.flats[s / STRIP] |= 1 << (s % STRIP);
    }
  }
  return simplices;
}

export function sampledSimplicialDepths(simplices: Simplices, points: Doubles, count: i32, depths: Doubles): void {
  const start = mark();
  const cloud = simplices.cloud;
  const query = allocate<f64>(cloud.columns);
  for (let i = 0; i < count; i++) {
    cloud.rescale(points.row(i, cloud.columns), query);
    simplices.facets.moveTo(query);
    let containing = 0;
    for (let first = 0; first < simplices.count; first += STRIP) containing += countContaining(simplices, first, query);
    depths[i] = f64(containing) / f64(simplices.count);
  }
  release(start);
}

/** How many of the strip of simplices that starts at `first` contain the query. */
function countContaining(simplices: Simplices, first: i32, query: Doubles): i32 {
  const facets = simplices.facets;
  const filter = facets.filter;
  const size = simplices.cloud.columns + 1;
  const flats = simplices.flats[first / STRIP];
  let possible = firstOfStrip(simplices.count - first);
  for (let k = 0; k < size && possible != 0; k++) {
    filter.classify(facets.strips, facetAt(first, k, size));
    possible &= ~(filter.below | (filter.above & flats));
    // A flat simplex is tested as a whole below, for less than its close calls would cost.
    for (let unsure = possible & ~filter.above & ~flats; unsure != 0; unsure &= unsure - 1) {
      if (facets.side(facetAt(first + ctz(unsure), k, size)) < 0) possible ^= unsure & -unsure;
    }
  }
  let containing = popcnt(possible & ~flats);
  for (let pending = possible & flats; pending != 0; pending &= pending - 1) {
    containing += i32(hullContains(simplices.cloud, simplices.corners.row(first + ctz(pending), size), query));
  }
  return containing;
}

/** A closed hull holds a point exactly when no closed halfspace through the point is empty. */
function hullContains(cloud: Cloud, corners: Ints, query: Doubles): bool {
  const start = mark();
  const size = cloud.columns + 1;
  const offsets = Vectors.create(size, cloud.columns);
  cloud.chosenOffsets(query, corners, size, offsets);
  // On tied data most flat simplices have the point as a corner, or miss it in a way that the columns show.
  let inside = false;
  for (let k = 0; k < size && !inside; k++) inside = offsets.isZero(k);
  if (!inside && !isOutsideByColumns(offsets)) {
    inside = lightestHalfspace(offsets, filled<i32>(size, 1), 1, 0, allocate<f64>(cloud.columns)) > 0;
  }
  release(start);
  return inside;
}

/**
 * Whether the signs alone show that no mean of the vectors is zero. Where a column has only one sign, the vectors with
 * that sign can have no weight, so they are dropped, until none is left. That settles every case among 0/1 columns.
 */
function isOutsideByColumns(vectors: Vectors): bool {
  const count = vectors.count;
  const kept = indices(count);
  let left = count;
  for (let before = 0; left > 0 && left != before;) {
    before = left;
    for (let j = 0; j < vectors.size && left > 0; j++) {
      const values = vectors.values(j);
      let signs = 0;
      for (let k = 0; k < left; k++) signs |= i32(values[kept[k]] > 0) | (i32(values[kept[k]] < 0) << 1);
      if (signs == 0 || signs == 3) continue;
      let zeroCount = 0;
      for (let k = 0; k < left; k++) {
        kept[zeroCount] = kept[k];
        zeroCount += i32(values[kept[k]] == 0);
      }
      left = zeroCount;
    }
  }
  return left == 0;
}
