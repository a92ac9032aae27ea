// Majority depth from a random sample of hyperplanes: O(samples · n · d) to prepare, then O(samples · d) a point.
import { allocate, create, indices, mark, release } from "../../core/arena";
import { Random } from "../../core/random";
import { Doubles, Span } from "../../core/span";
import { STRIP, Strips } from "../../linear/strips";
import { Cloud } from "../ties/cloud";
import { Flat } from "../ties/flat";
import { Sieve } from "../ties/sieve";

/** Draws that span no hyperplane are passed over, until there have been this many. */
const MOST_FAILURES = 100000;

@unmanaged
export class Hyperplanes {
  sieve: Sieve;
  drawn: i32 = 0;
  /** Those that have more rows on one side, which they favour; and their gauges. */
  count: i32 = 0;
  planes: Span<Flat>;
  gauges: Strips;
}

export function drawHyperplanes(cloud: Cloud, wanted: i32, seed: f64): Hyperplanes {
  const sample = create<Hyperplanes>();
  const sieve = (sample.sieve = Sieve.create(cloud));
  const planes = (sample.planes = allocate<Flat>(wanted));
  const random = Random.seeded(seed);
  const order = indices(cloud.rows);
  for (let failures = 0; sample.drawn < wanted && failures < MOST_FAILURES + wanted;) {
    random.draw(order, cloud.rows, cloud.columns);
    const plane = Flat.through(cloud, order);
    if (plane == null) failures++;
    else planes[sample.drawn++] = plane;
  }

  sample.gauges = Strips.create(sample.drawn, cloud.columns + 1);
  const start = mark();
  const row = allocate<f64>(cloud.columns);
  const probes = Strips.create(cloud.rows, cloud.columns + 1);
  for (let i = 0; i < cloud.rows; i++) {
    cloud.row(i, row);
    probes.put(i, sieve.probe(row));
  }
  for (let s = 0; s < sample.drawn; s++) {
    const plane = planes[s];
    plane.favored = largerSide(sieve, plane, probes, row);
    if (plane.favored == 0) continue;
    sample.gauges.put(sample.count, sieve.gauge(plane, plane.favored));
    planes[sample.count++] = plane;
  }
  release(start);
  return sample;
}

export function hyperplanesDrawn(sample: Hyperplanes): i32 {
  return sample.drawn;
}

/** `row` is room for one. */
function largerSide(sieve: Sieve, plane: Flat, probes: Strips, row: Doubles): i32 {
  const rows = sieve.cloud.rows;
  let balance = 0;
  sieve.hold(sieve.gauge(plane, 1));
  for (let first = 0; first < rows; first += STRIP) {
    sieve.sift(probes, first);
    balance += popcnt(sieve.above) - popcnt(sieve.below);
    for (let unsure = sieve.unsure(rows - first); unsure != 0; unsure &= unsure - 1) {
      sieve.cloud.row(first + ctz(unsure), row);
      balance += sieve.side(plane, row);
    }
  }
  return i32(balance > 0) - i32(balance < 0);
}

export function sampledMajorityDepths(sample: Hyperplanes, points: Doubles, count: i32, depths: Doubles): void {
  const start = mark();
  const cloud = sample.sieve.cloud;
  const query = allocate<f64>(cloud.columns);
  for (let i = 0; i < count; i++) {
    cloud.rescale(points.row(i, cloud.columns), query);
    depths[i] = f64(sample.drawn - countLosses(sample, query)) / f64(max(sample.drawn, 1));
  }
  release(start);
}

/** The hyperplanes that have the point strictly on their smaller side. */
function countLosses(sample: Hyperplanes, query: Doubles): i32 {
  const sieve = sample.sieve;
  let losses = 0;
  sieve.hold(sieve.probe(query));
  for (let first = 0, count = sample.count; first < count; first += STRIP) {
    sieve.sift(sample.gauges, first);
    losses += popcnt(sieve.below);
    for (let unsure = sieve.unsure(count - first); unsure != 0; unsure &= unsure - 1) {
      const plane = sample.planes[first + ctz(unsure)];
      losses += i32(sieve.side(plane, query) == -plane.favored);
    }
  }
  return losses;
}
