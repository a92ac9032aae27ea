// Majority depth from a random sample of hyperplanes: O(samples · n · d) to prepare, then O(samples · d) a point.
//
// A hyperplane that holds many rows, as a rare flag's zeros make, is drawn again and again, and each of its rows is a close
// call. Such a crowded one is kept once, with the number of its repeats.
import { allocate, create, indices, mark, release, zeros } from "../../core/arena";
import { distinctRows } from "../../core/distinct";
import { Random } from "../../core/random";
import { Sample, sampleOf } from "../../core/sample";
import { Doubles, Ints } from "../../core/span";
import { STRIP, Strips } from "../../linear/strips";
import { dot } from "../../linear/vector";
import { Cloud } from "../ties/cloud";
import { Hyperplanes, isSurelyOn } from "../ties/hyperplanes";
import { SideFilter } from "../ties/side-filter";

/** Draws that span no hyperplane are passed over, until there have been this many more than the samples wanted. */
const MOST_FAILURES = 100000;
/** A hyperplane is crowded if it holds this share of the rows. */
const CROWDED_SHARE: f64 = 0.125;
/** One for each bit of a row's `holders`. */
const MOST_CROWDED = 32;

@unmanaged
export class SampledHyperplanes {
  drawn: i32 = 0;
  /** Those of the hyperplanes drawn that have more rows on one side, which is their side 1. */
  count: i32 = 0;
  planes: Hyperplanes;
  /** For each crowded hyperplane that has a larger side: its place in `planes`, and how often it was drawn again. */
  crowded: i32 = 0;
  places: Ints;
  repeats: Ints;
}

/** The rows in the filter's scaled form, in double and in single precision. */
@unmanaged
class ScaledRows {
  exact: Sample;
  strips: Strips;
  /** The first of each set of equal rows, each row's set, and room for each set's side. */
  firsts: Ints;
  kinds: Ints;
  sides: Ints;
  /** How many lie on the latest hyperplane. */
  onPlane: i32 = 0;
}

function scaleRows(filter: SideFilter): ScaledRows {
  const count = filter.cloud.rows;
  const size = filter.cloud.columns + 1;
  const rows = create<ScaledRows>();
  const exact = (rows.exact = sampleOf(zeros<f64>(count, size), count, size));
  rows.firsts = allocate<i32>(count);
  rows.kinds = allocate<i32>(count);
  for (let i = 0; i < count; i++) filter.cloud.row(i, exact.row(i));
  rows.sides = allocate<i32>(distinctRows(exact.data, count, size, rows.firsts, rows.kinds));
  for (let i = 0; i < count; i++) filter.scalePoint(exact.row(i), exact.row(i));
  rows.strips = Strips.of(exact.data, count, size);
  return rows;
}

/** Draws hyperplanes through d random rows, and finds the majority side of each. */
export function drawHyperplanes(cloud: Cloud, wanted: i32, seed: f64): SampledHyperplanes {
  const sample = create<SampledHyperplanes>();
  sample.planes = Hyperplanes.create(cloud, wanted);
  sample.places = allocate<i32>(MOST_CROWDED);
  sample.repeats = zeros<i32>(MOST_CROWDED);
  const start = mark();
  const filter = sample.planes.filter;
  const vector = allocate<f64>(cloud.columns + 1);
  const rows = scaleRows(filter);
  const holders = zeros<i32>(cloud.rows);

  const random = Random.seeded(seed);
  const order = indices(cloud.rows);
  for (let failures = 0; sample.drawn < wanted && failures < MOST_FAILURES + wanted;) {
    random.draw(order, cloud.rows, cloud.columns);
    if (!filter.setHyperplane(order)) {
      failures++;
      continue;
    }
    sample.drawn++;
    let holdingAll = -1;
    for (let k = 0; k < cloud.columns; k++) holdingAll &= holders[order[k]];
    if (holdingAll != 0) {
      sample.repeats[ctz(holdingAll)]++;
      continue;
    }
    const majority = largerSide(filter, vector, rows);
    if (majority == 0) continue;
    if (f64(rows.onPlane) >= CROWDED_SHARE * f64(cloud.rows) && sample.crowded < MOST_CROWDED) {
      for (let i = 0; i < cloud.rows; i++) holders[i] |= i32(filter.rowSide(i) == 0) << sample.crowded;
      sample.places[sample.crowded++] = sample.count;
    }
    sample.planes.set(sample.count++, order, majority);
  }
  release(start);
  return sample;
}

export function hyperplanesDrawn(sample: SampledHyperplanes): i32 {
  return sample.drawn;
}

/** The side, 1 or −1, of the filter's current hyperplane that has more rows, or else 0. `plane` is room for its scaled form. */
function largerSide(filter: SideFilter, plane: Doubles, rows: ScaledRows): i32 {
  const columns = filter.cloud.columns;
  const tolerance = filter.scaleHyperplane(1, plane);
  const strips = rows.strips;
  let balance = 0;
  rows.onPlane = 0;
  filter.setOperand(plane);
  for (let first = 0, count = filter.cloud.rows; first < count; first += STRIP) {
    filter.classify(strips, first);
    balance += popcnt(filter.above) - popcnt(filter.below);
    for (let unsure = filter.unsure(count - first); unsure != 0; unsure &= unsure - 1) {
      const row = first + ctz(unsure);
      const kind = rows.kinds[row];
      // Equal rows are all close calls or none is, so the first settles the others.
      if (rows.firsts[kind] == row) {
        const scaled = rows.exact.row(row);
        const isOn = isSurelyOn(dot(plane, scaled, columns + 1), tolerance * scaled[columns]);
        rows.sides[kind] = isOn ? 0 : filter.rowSide(row);
      }
      balance += rows.sides[kind];
      rows.onPlane += i32(rows.sides[kind] == 0);
    }
  }
  return i32(balance > 0) - i32(balance < 0);
}

export function sampledMajorityDepths(sample: SampledHyperplanes, points: Doubles, count: i32, depths: Doubles): void {
  const start = mark();
  const cloud = sample.planes.filter.cloud;
  const query = allocate<f64>(cloud.columns);
  for (let i = 0; i < count; i++) {
    cloud.rescale(points.row(i, cloud.columns), query);
    sample.planes.moveTo(query);
    depths[i] = f64(sample.drawn - minorityCount(sample)) / f64(max(sample.drawn, 1));
  }
  release(start);
}

/** How many of the hyperplanes have the current point strictly on their minority side. */
function minorityCount(sample: SampledHyperplanes): i32 {
  const planes = sample.planes;
  const count = sample.count;
  const filter = planes.filter;
  let inMinority = 0;
  for (let k = 0; k < sample.crowded; k++) if (planes.side(sample.places[k]) < 0) inMinority += sample.repeats[k];
  for (let first = 0; first < count; first += STRIP) {
    filter.classify(planes.strips, first);
    inMinority += popcnt(filter.below);
    for (let unsure = filter.unsure(count - first); unsure != 0; unsure &= unsure - 1) {
      inMinority += i32(planes.side(first + ctz(unsure)) < 0);
    }
  }
  return inMinority;
}
