// Majority depth from a random sample of hyperplanes: O(samples · n · d) to prepare, then O(samples · d) a point.
import { allocate, create, mark, release, zeros } from "../../core/arena";
import { Random } from "../../core/random";
import { Doubles, Span } from "../../core/span";
import { Cloud } from "../ties/cloud";
import { Hyperplane } from "../ties/hyperplane";

/** Draws that span no hyperplane are passed over, until there have been this many. */
const MOST_FAILURES = 100000;

@unmanaged
export class Hyperplanes {
  cloud: Cloud;
  count: i32 = 0;
  /** Each favours its side with more rows, if it has one. */
  planes: Span<Hyperplane>;
}

export function drawHyperplanes(cloud: Cloud, count: i32, seed: f64): Hyperplanes {
  const drawn = create<Hyperplanes>();
  const random = Random.seeded(seed);
  const order = allocate<i32>(cloud.rows);
  for (let row = 0; row < cloud.rows; row++) order[row] = row;
  drawn.cloud = cloud;
  drawn.planes = allocate<Hyperplane>(count);
  for (let failures = 0; drawn.count < count && failures < MOST_FAILURES + count;) {
    random.draw(order, cloud.rows, cloud.columns);
    const plane = Hyperplane.through(cloud, order);
    if (plane == null) failures++;
    else drawn.planes[drawn.count++] = favorMajority(plane, cloud);
  }
  return drawn;
}

export function hyperplanesDrawn(drawn: Hyperplanes): i32 {
  return drawn.count;
}

function favorMajority(plane: Hyperplane, cloud: Cloud): Hyperplane {
  const rows = cloud.rows;
  let balances = i64x2.splat(0);
  for (let i = 0; i + 1 < rows; i += 2) balances = i64x2.add(balances, inline.always(plane.sides(cloud, i)));
  const balance =
    i64x2.extract_lane(balances, 0) + i64x2.extract_lane(balances, 1) + (rows & 1 ? plane.side(cloud, rows - 1) : 0);
  plane.favored = i32(balance > 0) - i32(balance < 0);
  return plane;
}

export function sampledMajorityDepths(drawn: Hyperplanes, points: Doubles, count: i32, depths: Doubles): void {
  const start = mark();
  const queries = drawn.cloud.alike(points, count);
  const losses = zeros<i64>(count + 1);
  for (let s = 0; s < drawn.count; s++) if (drawn.planes[s].favored != 0) addLosses(drawn.planes[s], queries, losses);
  for (let i = 0; i < count; i++) depths[i] = f64(drawn.count - losses[i]) / f64(max(drawn.count, 1));
  release(start);
}

function addLosses(plane: Hyperplane, queries: Cloud, losses: Span<i64>): void {
  const minority = i64x2.splat(-plane.favored);
  for (let i = 0; i < queries.rows; i += 2) {
    losses.setLanes(i, i64x2.sub(losses.lanes(i), i64x2.eq(inline.always(plane.sides(queries, i)), minority)));
  }
}
