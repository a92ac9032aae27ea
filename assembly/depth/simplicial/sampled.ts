// Simplicial depth from a random sample of simplices, the same for every point: O(samples · d) a point, whatever n is.
import { allocate, create, mark, release } from "../../core/arena";
import { Random } from "../../core/random";
import { Doubles, Ints, Span } from "../../core/span";
import { solve } from "../halfspace/search";
import { Cloud } from "../ties/cloud";
import { Hyperplane } from "../ties/hyperplane";
import { Vectors } from "../ties/vectors";

@unmanaged
export class Simplices {
  cloud: Cloud;
  count: i32 = 0;
  /** d + 1 rows for each simplex, and the facet opposite each, which favours the side of that row. */
  corners: Ints;
  facets: Span<Hyperplane | null>;
}

export function drawSimplices(cloud: Cloud, count: i32, seed: f64): Simplices {
  const simplices = create<Simplices>();
  const size = cloud.columns + 1;
  const random = Random.seeded(seed);
  const order = allocate<i32>(cloud.rows);
  for (let row = 0; row < cloud.rows; row++) order[row] = row;
  simplices.cloud = cloud;
  simplices.count = count;
  simplices.corners = allocate<i32>(count, size);
  simplices.facets = allocate<Hyperplane | null>(count, size);
  for (let s = 0; s < count; s++) {
    random.draw(order, cloud.rows, size);
    simplices.corners.row(s, size).copy(order, size);
    for (let k = 0; k < size; k++) {
      order.swap(0, k);
      const facet = Hyperplane.through(cloud, order.from(1));
      if (facet != null) facet.favored = facet.side(cloud, order[0]);
      simplices.facets[s * size + k] = facet;
    }
  }
  return simplices;
}

export function sampledSimplicialDepths(simplices: Simplices, points: Doubles, count: i32, depths: Doubles): void {
  const start = mark();
  const queries = simplices.cloud.alike(points, count);
  depths.clear(count);
  for (let s = 0; s < simplices.count; s++) addSimplex(simplices, s, queries, depths);
  for (let i = 0; i < count; i++) depths[i] /= f64(simplices.count);
  release(start);
}

/** Adds 1 for each query in simplex s. */
function addSimplex(simplices: Simplices, s: i32, queries: Cloud, hits: Doubles): void {
  const size = queries.columns + 1;
  const facets = simplices.facets.row(s, size);
  const flat = facets[0] == null || facets[0]!.favored == 0;
  for (let i = 0; i < queries.rows; i += 2) {
    let inside = i + 1 < queries.rows ? 3 : 1;
    for (let k = 0; k < size && inside != 0; k++) {
      const facet = facets[k];
      if (facet == null) continue;
      const sides = facet.sides(queries, i);
      inside &= i64x2.bitmask(v128.or(i64x2.eq(sides, i64x2.splat(0)), i64x2.eq(sides, i64x2.splat(facet.favored))));
    }
    for (; inside != 0; inside &= inside - 1) {
      const query = i + ctz(inside);
      if (!flat || hullHolds(simplices.cloud, simplices.corners.row(s, size), queries, query)) hits[query] += 1;
    }
  }
}

/** A closed hull holds a point exactly when no closed halfspace through the point is empty. */
function hullHolds(cloud: Cloud, corners: Ints, queries: Cloud, query: i32): bool {
  const start = mark();
  const size = cloud.columns + 1;
  const point = allocate<f64>(cloud.columns);
  const offsets = Vectors.create(size, cloud.columns);
  const weights = allocate<i32>(size);
  for (let k = 0; k < size; k++) weights[k] = 1;
  queries.row(query, point);
  cloud.chosenOffsets(point, corners, size, offsets);
  const holds = solve(offsets, weights, 1, 0, point) > 0;
  release(start);
  return holds;
}
