// Majority depth from a random sample of hyperplanes: O(samples · n · d) to prepare, then O(samples · d) a point.
import { allocate, create, indices, mark, release } from "../../core/arena";
import { Random } from "../../core/random";
import { Doubles } from "../../core/span";
import { STRIP, Strips } from "../../linear/strips";
import { Cloud } from "../ties/cloud";
import { Hyperplanes } from "../ties/hyperplanes";
import { Sieve } from "../ties/sieve";

/** Draws that span no hyperplane are passed over, until there have been this many more than the samples wanted. */
const MOST_FAILURES = 100000;

@unmanaged
export class SampledHyperplanes {
  drawn: i32 = 0;
  /** Those of the hyperplanes drawn that have more rows on one side, which is their side 1. */
  count: i32 = 0;
  planes: Hyperplanes;
}

/** Draws hyperplanes through d random rows, and finds the majority side of each. */
export function drawHyperplanes(cloud: Cloud, wanted: i32, seed: f64): SampledHyperplanes {
  const sample = create<SampledHyperplanes>();
  sample.planes = Hyperplanes.create(cloud, wanted);
  const start = mark();
  const sieve = sample.planes.sieve;
  const vector = allocate<f64>(cloud.columns + 1);
  const rowVectors = Strips.create(cloud.rows, cloud.columns + 1);
  for (let i = 0; i < cloud.rows; i++) {
    cloud.row(i, vector);
    sieve.probe(vector, vector);
    rowVectors.put(i, vector);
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
    const majority = largerSide(sieve, vector, rowVectors);
    if (majority != 0) sample.planes.set(sample.count++, order, majority);
  }
  release(start);
  return sample;
}

export function hyperplanesDrawn(sample: SampledHyperplanes): i32 {
  return sample.drawn;
}

/** The side, 1 or −1, of the sieve's current hyperplane that has more rows; 0 if they have as many. */
function largerSide(sieve: Sieve, plane: Doubles, rowVectors: Strips): i32 {
  let balance = 0;
  sieve.hold(plane);
  for (let first = 0, rows = sieve.cloud.rows; first < rows; first += STRIP) {
    sieve.sift(rowVectors, first);
    balance += popcnt(sieve.above) - popcnt(sieve.below);
    for (let unsure = sieve.unsure(rows - first); unsure != 0; unsure &= unsure - 1) {
      balance += sieve.rowSide(first + ctz(unsure));
    }
  }
  return i32(balance > 0) - i32(balance < 0);
}

export function sampledMajorityDepths(sample: SampledHyperplanes, points: Doubles, count: i32, depths: Doubles): void {
  const start = mark();
  const cloud = sample.planes.sieve.cloud;
  const query = allocate<f64>(cloud.columns);
  for (let i = 0; i < count; i++) {
    cloud.rescale(points.row(i, cloud.columns), query);
    sample.planes.moveTo(query);
    depths[i] = f64(sample.drawn - minorityCount(sample.planes, sample.count)) / f64(max(sample.drawn, 1));
  }
  release(start);
}

/** How many of the hyperplanes have the current point strictly on their minority side. */
function minorityCount(planes: Hyperplanes, count: i32): i32 {
  const sieve = planes.sieve;
  let inMinority = 0;
  for (let first = 0; first < count; first += STRIP) {
    sieve.sift(planes.strips, first);
    inMinority += popcnt(sieve.below);
    for (let unsure = sieve.unsure(count - first); unsure != 0; unsure &= unsure - 1) {
      inMinority += i32(planes.side(first + ctz(unsure)) < 0);
    }
  }
  return inMinority;
}
