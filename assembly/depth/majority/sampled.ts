// Majority depth from a random sample of hyperplanes: O(samples · n · d) to prepare, then O(samples · d) a point.
import { allocate, create, indices, mark, release } from "../../core/arena";
import { Random } from "../../core/random";
import { Doubles } from "../../core/span";
import { STRIP, Strips } from "../../linear/strips";
import { Cloud } from "../ties/cloud";
import { Hyperplanes } from "../ties/hyperplanes";
import { Sieve } from "../ties/sieve";

/** Draws that span no hyperplane are passed over, until there have been this many. */
const MOST_FAILURES = 100000;

@unmanaged
export class Majorities {
  drawn: i32 = 0;
  /** Those of the hyperplanes drawn that have more rows on one side, which is their side 1. */
  count: i32 = 0;
  planes: Hyperplanes;
}

export function drawHyperplanes(cloud: Cloud, wanted: i32, seed: f64): Majorities {
  const sample = create<Majorities>();
  sample.planes = Hyperplanes.create(cloud, wanted);
  const start = mark();
  const sieve = sample.planes.sieve;
  const vector = allocate<f64>(cloud.columns + 1);
  const probes = Strips.create(cloud.rows, cloud.columns + 1);
  for (let i = 0; i < cloud.rows; i++) {
    cloud.row(i, vector);
    sieve.probe(vector, vector);
    probes.put(i, vector);
  }

  const random = Random.seeded(seed);
  const order = indices(cloud.rows);
  for (let failures = 0; sample.drawn < wanted && failures < MOST_FAILURES + wanted;) {
    random.draw(order, cloud.rows, cloud.columns);
    if (!sieve.take(order)) {
      failures++;
      continue;
    }
    sample.drawn++;
    sieve.gauge(1, vector);
    const majority = largerSide(sieve, vector, probes);
    if (majority != 0) sample.planes.set(sample.count++, order, majority);
  }
  release(start);
  return sample;
}

export function hyperplanesDrawn(sample: Majorities): i32 {
  return sample.drawn;
}

/** Of the hyperplane in hand; 0 if neither is. */
function largerSide(sieve: Sieve, gauge: Doubles, probes: Strips): i32 {
  let balance = 0;
  sieve.hold(gauge);
  for (let first = 0, rows = sieve.cloud.rows; first < rows; first += STRIP) {
    sieve.sift(probes, first);
    balance += popcnt(sieve.above) - popcnt(sieve.below);
    for (let unsure = sieve.unsure(rows - first); unsure != 0; unsure &= unsure - 1) {
      balance += sieve.rowSide(first + ctz(unsure));
    }
  }
  return i32(balance > 0) - i32(balance < 0);
}

export function sampledMajorityDepths(sample: Majorities, points: Doubles, count: i32, depths: Doubles): void {
  const start = mark();
  const cloud = sample.planes.sieve.cloud;
  const query = allocate<f64>(cloud.columns);
  for (let i = 0; i < count; i++) {
    cloud.rescale(points.row(i, cloud.columns), query);
    sample.planes.moveTo(query);
    depths[i] = f64(sample.drawn - countLosses(sample.planes, sample.count)) / f64(max(sample.drawn, 1));
  }
  release(start);
}

/** The hyperplanes that have the point in hand strictly on their smaller side. */
function countLosses(planes: Hyperplanes, count: i32): i32 {
  const sieve = planes.sieve;
  let losses = 0;
  for (let first = 0; first < count; first += STRIP) {
    sieve.sift(planes.strips, first);
    losses += popcnt(sieve.below);
    for (let unsure = sieve.unsure(count - first); unsure != 0; unsure &= unsure - 1) {
      losses += i32(planes.side(first + ctz(unsure)) < 0);
    }
  }
  return losses;
}
