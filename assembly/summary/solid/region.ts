// The region of depth k in three columns, by cutting planes.
//
// It starts as a box. The exact solver looks at each vertex for a direction with fewer than k rows beyond it. If there is
// one, it gives a cut, whose new vertices wait their turn. When every vertex has passed, what is left is the region.
//
// A vertex need only be tested in the directions in which it is the outermost point, the sums of its three faces' normals.
// A row's heights above those faces are its coordinates as seen from the vertex, so the tie rule applies to rows alone.
// Most rows are outside all three faces or inside all three, and the solver gets only the rest.
import { allocate, filled, mark, release } from "../../core/arena";
import { binaryScale } from "../../core/math";
import { median } from "../../core/select";
import { Doubles } from "../../core/span";
import { lightestHalfspace } from "../../depth/halfspace/search";
import { Cloud } from "../../depth/ties/cloud";
import { RELATIVE_ERROR } from "../../depth/ties/rule";
import { Vectors } from "../../depth/ties/vectors";
import { addScaled, scale } from "../../linear/vector";
import { Corner } from "./corner";
import { Cut } from "./cut";
import { Mesh, meshOf } from "./mesh";
import { Polytope } from "./polytope";
import { Turner } from "./turn";

/** In spreads from the median. Further out, the tie rule's tolerance at one end of a face is as large as the other end. */
const FARTHEST_SIDE: f64 = 1e10;
/** Cuts that rounding kept from resting on rows. Unlike the others they could go on for ever, each shaving a little off the last. */
const MOST_LOOSE_CUTS = 1000;

/** The points with at least k rows in every closed halfspace that holds them. The rows must not lie in one plane. */
export function solidRegion(cloud: Cloud, k: i32): Mesh {
  const turner = Turner.create(cloud);
  const sides = allocate<Cut>(6);
  for (let i = 0; i < 6; i++) sides[i] = Cut.alongAxis(cloud, i >> 1, i & 1 ? 1 : -1, k, turner.middle);
  const polytope = Polytope.box(sides, turner.middle);
  const heights = Vectors.create(cloud.rows + 3, 3);
  const direction = allocate<f64>(3);
  const ray = allocate<f64>(3);
  let looseCuts = 0;

  for (let vertex = polytope.first; vertex; vertex = vertex.next) {
    const corner = vertex.corner;
    // Rounding can leave a vertex outside the cut that made it, which would then be made again and again.
    if (vertex.isCutOff || corner.side(corner.cuts[0]) > 0) continue;
    if (!findsShallowDirection(corner, k, heights, direction)) continue;
    for (let j = 0; j < 3; j++) ray[j] = corner.position[j] - turner.middle[j];
    let cut = turner.turnedCut(corner.position, direction, k, ray);
    const isLost = corner.side(cut) <= 0;
    if ((isLost || !turner.restsOnRows()) && ++looseCuts > MOST_LOOSE_CUTS) continue;
    if (isLost) cut = turner.straightCut(direction, k);
    if (corner.side(cut) > 0) polytope.cutOff(vertex, cut);
  }
  return meshOf(polytope, cloud);
}

/** A column in which the box around region k reaches too far for `solidRegion`, or −1. */
export function farColumn(cloud: Cloud, k: i32): i32 {
  const start = mark();
  const middle = cloud.medians();
  let column = -1;
  for (let i = 0; i < 6; i++) {
    const side = Cut.alongAxis(cloud, i >> 1, i & 1 ? 1 : -1, k, middle);
    if (-side.height(middle) > FARTHEST_SIDE) column = i >> 1;
  }
  release(start);
  return column;
}

/** Looks among the sums of a corner's normals for a direction with fewer than k rows beyond it. `heights` is scratch. */
function findsShallowDirection(corner: Corner, k: i32, heights: Vectors, direction: Doubles): bool {
  const rows = corner.cuts[0].cloud.rows;
  const start = mark();
  for (let i = 0; i < 3; i++) corner.cuts[i].measure(heights.values(i), heights.errors(i));
  const a = heights.values(0);
  const b = heights.values(1);
  const c = heights.values(2);
  if (rows & 1) a[rows] = b[rows] = c[rows] = -1;
  const undecided = allocate<i32>(rows + 3);
  const zero = f64x2.splat(0);
  let count = 0;
  let missing = k;
  for (let i = 0; i < rows; i += 2) {
    const lowest = f64x2.pmin(f64x2.pmin(a.lanes(i), b.lanes(i)), c.lanes(i));
    const highest = f64x2.pmax(f64x2.pmax(a.lanes(i), b.lanes(i)), c.lanes(i));
    const beyond = i64x2.bitmask(f64x2.ge(lowest, zero));
    missing -= popcnt(beyond);
    for (let lanes = i64x2.bitmask(f64x2.gt(highest, zero)) & ~beyond; lanes != 0; lanes &= lanes - 1)
      undecided[count++] = i + ctz(lanes);
  }

  // Three heavy vectors rule out the directions in which a normal has no positive weight.
  const weights = filled<i32>(count + 3, 1);
  for (let i = 0; i < 3; i++) {
    for (let j = 0; j < 3; j++) {
      heights.values(j)[rows + i] = -f64(i == j);
      heights.errors(j)[rows + i] = 0;
    }
    weights[count] = missing;
    undecided[count++] = rows + i;
  }
  const vectors = heights.choose(undecided, count);
  const factors = allocate<f64>(3);
  for (let j = 0; j < 3; j++) {
    factors[j] = evenOut(vectors.values(j), vectors.errors(j), count - 3);
    for (let i = count - 3; i < count; i++) vectors.errors(j)[i] = RELATIVE_ERROR;
  }
  const mix = allocate<f64>(3);
  const found = missing > 0 && lightestHalfspace(vectors, weights, missing, 0, mix) < missing;
  direction.clear(3);
  if (found) for (let i = 0; i < 3; i++) addScaled(direction, mix[i] * factors[i], corner.cuts[i].normal, 3);
  release(start);
  return found;
}

/** Scales heights to a median size near 1, and returns the factor. A face at a huge code is far from nearly every row. */
function evenOut(values: Doubles, errors: Doubles, count: i32): f64 {
  const sizes = allocate<f64>(count + 1);
  let nonzero = 0;
  for (let i = 0; i < count; i++) if (values[i] != 0) sizes[nonzero++] = abs(values[i]);
  const factor = nonzero > 0 ? binaryScale(median(sizes, nonzero)) : 1;
  scale(values, factor, count);
  scale(errors, factor, count);
  return factor;
}
