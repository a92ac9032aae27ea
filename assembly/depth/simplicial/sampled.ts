// Simplicial depth from a random sample of simplices, the same for every point: O(samples · d) a point, whatever n is.
//
// Sixteen simplices at a time are sifted, one facet after another, until the point is outside them all. Their gauges
// lie in strips:
//
//   | facet 0 of simplices 0 … 15 | facet 1 of simplices 0 … 15 | … | facet 0 of simplices 16 … 31 | …
import { allocate, create, filled, indices, mark, release } from "../../core/arena";
import { roundUp } from "../../core/math";
import { Random } from "../../core/random";
import { Doubles, Ints, Span } from "../../core/span";
import { STRIP, Strips } from "../../linear/strips";
import { lightestHalfspace } from "../halfspace/search";
import { Cloud } from "../ties/cloud";
import { Flat } from "../ties/flat";
import { firstOfStrip, Sieve } from "../ties/sieve";
import { Vectors } from "../ties/vectors";

@unmanaged
export class Simplices {
  sieve: Sieve;
  count: i32 = 0;
  /** d + 1 rows for each simplex, and the facet opposite each, which favours the side of that row. */
  corners: Ints;
  facets: Span<Flat | null>;
  gauges: Strips;
}

export function drawSimplices(cloud: Cloud, count: i32, seed: f64): Simplices {
  const simplices = create<Simplices>();
  const size = cloud.columns + 1;
  const sieve = (simplices.sieve = Sieve.create(cloud));
  const random = Random.seeded(seed);
  const order = indices(cloud.rows);
  const corner = allocate<f64>(cloud.columns);
  simplices.count = count;
  simplices.corners = allocate<i32>(count, size);
  simplices.facets = allocate<Flat | null>(count, size);
  simplices.gauges = Strips.create(roundUp(count, STRIP) * size, size);
  for (let s = 0; s < count; s++) {
    random.draw(order, cloud.rows, size);
    simplices.corners.row(s, size).copy(order, size);
    for (let k = 0; k < size; k++) {
      order.swap(0, k);
      const facet = Flat.through(cloud, order.from(1));
      simplices.facets[s * size + k] = facet;
      if (facet == null) continue;
      cloud.row(order[0], corner);
      facet.favored = sieve.side(facet, corner);
      simplices.gauges.put((s - (s % STRIP)) * size + k * STRIP + (s % STRIP), sieve.gauge(facet, facet.favored));
    }
  }
  return simplices;
}

export function sampledSimplicialDepths(simplices: Simplices, points: Doubles, count: i32, depths: Doubles): void {
  const start = mark();
  const cloud = simplices.sieve.cloud;
  const query = allocate<f64>(cloud.columns);
  for (let i = 0; i < count; i++) {
    cloud.rescale(points.row(i, cloud.columns), query);
    depths[i] = f64(countHolders(simplices, query)) / f64(simplices.count);
  }
  release(start);
}

function countHolders(simplices: Simplices, query: Doubles): i32 {
  const sieve = simplices.sieve;
  const size = sieve.cloud.columns + 1;
  let holders = 0;
  sieve.hold(sieve.probe(query));
  for (let first = 0, count = simplices.count; first < count; first += STRIP) {
    let possible = firstOfStrip(count - first);
    let sure = possible;
    for (let k = 0; k < size && possible != 0; k++) {
      sieve.sift(simplices.gauges, first * size + k * STRIP);
      possible &= ~sieve.below;
      sure &= sieve.above;
    }
    holders += popcnt(sure);
    for (let unsure = possible & ~sure; unsure != 0; unsure &= unsure - 1) {
      holders += i32(holds(simplices, first + ctz(unsure), query));
    }
  }
  return holders;
}

/** By the tie rule. */
function holds(simplices: Simplices, s: i32, query: Doubles): bool {
  const cloud = simplices.sieve.cloud;
  const size = cloud.columns + 1;
  const facets = simplices.facets.row(s, size);
  for (let k = 0; k < size; k++) {
    const facet = facets[k];
    if (facet == null) continue;
    const side = simplices.sieve.side(facet, query);
    if (side != 0 && side != facet.favored) return false;
  }
  const isFlat = facets[0] == null || facets[0]!.favored == 0;
  return !isFlat || hullHolds(cloud, simplices.corners.row(s, size), query);
}

/** A closed hull holds a point exactly when no closed halfspace through the point is empty. */
function hullHolds(cloud: Cloud, corners: Ints, query: Doubles): bool {
  const start = mark();
  const size = cloud.columns + 1;
  const offsets = Vectors.create(size, cloud.columns);
  cloud.chosenOffsets(query, corners, size, offsets);
  const inside = lightestHalfspace(offsets, filled<i32>(size, 1), 1, 0, allocate<f64>(cloud.columns)) > 0;
  release(start);
  return inside;
}
