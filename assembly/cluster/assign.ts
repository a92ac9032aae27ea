// Puts points in a fitted model's clusters, in O(k·d²) each.
import { allocate, create, mark, release } from "../core/arena";
import { power } from "../core/math";
import { Doubles, Ints, Span } from "../core/span";
import { Affine, mappedSquares, mapPoints } from "../linear/affine";
import { freedomFor } from "./t-density";

/** A point further out than this many spreads is brought in, so that no density of it underflows. */
const FARTHEST: f64 = 1e6;

/** Maps points from the user's units to the coordinates in which the clusters were found. */
export function placePoints(map: Affine, points: Doubles, count: i32, placed: Doubles): void {
  mapPoints(map, points, count, placed);
  for (let cell = 0; cell < count * map.outputs; cell++) placed[cell] = max(min(placed[cell], FARTHEST), -FARTHEST);
}

@unmanaged
export class Components {
  count: i32 = 0;
  /** Each maps a point to its whitened offset from a component's centre. */
  maps: Span<Affine>;
  /** A component's cost for a point is its factor times (freedom + squared distance): a power of its density there. */
  factors: Doubles;
  clusterOf: Ints;
}

export function prepareComponents(maps: Span<Affine>, peaks: Doubles, clusterOf: Ints, count: i32): Components {
  const components = create<Components>();
  const columns = maps[0].columns;
  components.count = count;
  components.maps = maps;
  components.clusterOf = clusterOf;
  components.factors = allocate<f64>(count);
  for (let k = 0; k < count; k++) components.factors[k] = power(peaks[k], -2 / f64(freedomFor(columns) + columns));
  return components;
}

/**
 * Writes each point's likeliest cluster, the next likeliest (or −1), and its least squared distance from a component
 * of the likeliest.
 */
export function assignPoints(
  components: Components,
  points: Doubles,
  count: i32,
  clusters: Ints,
  rivals: Ints,
  distances: Doubles,
): void {
  const start = mark();
  const freedom = f64(freedomFor(components.maps[0].columns));
  const squares = allocate<f64>(components.count, count);
  for (let k = 0; k < components.count; k++) mappedSquares(components.maps[k], points, count, squares.row(k, count));
  for (let i = 0; i < count; i++) {
    const cluster = (clusters[i] = likeliestCluster(components, freedom, squares.from(i), count, -1));
    rivals[i] = likeliestCluster(components, freedom, squares.from(i), count, cluster);
    distances[i] = Infinity;
    for (let k = 0; k < components.count; k++) {
      const square = squares[k * count + i];
      if (components.clusterOf[k] == cluster && square < distances[i]) distances[i] = square;
    }
  }
  release(start);
}

/** Of all clusters `except` one, or −1 if there is no other. A point's squared distances lie `stride` apart. */
function likeliestCluster(components: Components, freedom: f64, squares: Doubles, stride: i32, except: i32): i32 {
  let found = -1;
  for (let k = 0, least = Infinity; k < components.count; k++) {
    const cost = components.factors[k] * (freedom + squares[k * stride]);
    if (components.clusterOf[k] == except || !(cost < least || found < 0)) continue;
    least = cost;
    found = components.clusterOf[k];
  }
  return found;
}
