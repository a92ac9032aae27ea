// Halfspace depth over a fixed set of data-driven directions, which all points share.
//
// Sorted projections would take directions × n memory. Instead each direction keeps a cumulative histogram of them,
// which bounds a point's count on either side in O(1). Only the few most promising halfspaces are then counted in
// full. With k directions it costs O(k·n·d) to prepare, and O((k + n)·d) a point.
import { allocate, create, mark, release, zeros } from "../../../core/arena";
import { toInteger } from "../../../core/lanes";
import { Random } from "../../../core/random";
import { Doubles, Ints } from "../../../core/span";
import { Strips, toFloats } from "../../../linear/strips";
import { drawDirection, tilt } from "../../directions";
import { prepareWitness, Witness } from "./witness";

const BINS = 512;
/** A hyperplane through rows counts them all, and on a grid many more. A turn this large spreads them over some bins. */
const TILT = 0.03;
const MOST_FULL_COUNTS = 4;

@unmanaged
export class Survey {
  witness: Witness;
  count: i32 = 0;
  directions: Doubles;
  strips: Strips;
  /** For each direction, BINS + 1 counts: the rows before each bin, and then all. */
  histograms: Ints;
}

export function prepareSurvey(data: Doubles, rows: i32, columns: i32, count: i32, seed: f64): Survey {
  const survey = create<Survey>();
  survey.witness = prepareWitness(data, rows, columns);
  survey.count = count;
  survey.directions = allocate<f64>(count, columns);
  const random = Random.seeded(seed);
  for (let k = 0; k < count; k++) {
    drawDirection(data, rows, columns, k, random, survey.directions.row(k, columns));
    tilt(survey.directions.row(k, columns), columns, TILT, random);
  }
  survey.strips = Strips.of(survey.directions, count, columns);
  survey.histograms = zeros<i32>(count, BINS + 1);

  const start = mark();
  const placed = Strips.of(data, rows, columns);
  for (let k = 0; k < count; k++) {
    fillHistogram(placed, rows, survey.directions.row(k, columns), survey.histograms.row(k, BINS + 1));
  }
  release(start);
  return survey;
}

/** The bin of each vector's dot product t with `weights`. Bins are even in t / (1 + |t|), which suits any tails. */
function binsAlong(vectors: Strips, weights: Doubles): Ints {
  const length = vectors.length;
  const single = allocate<f32>(vectors.columns);
  const dots = allocate<f32>(length);
  toFloats(weights, vectors.columns, single);
  vectors.dots(single, dots);
  const one = f32x4.splat(1);
  const half = f32x4.splat(f32(BINS - 1) / 2);
  const lowBits = i32x4.splat(BINS - 1);
  for (let i = 0; i < length; i += 4) {
    const t = dots.lanes(i);
    const place = f32x4.mul(half, f32x4.add(one, f32x4.div(t, f32x4.add(one, f32x4.abs(t)))));
    dots.setLanes(i, v128.and(toInteger(place), lowBits));
  }
  return changetype<Ints>(dots);
}

function fillHistogram(placed: Strips, rows: i32, direction: Doubles, histogram: Ints): void {
  const start = mark();
  const bins = binsAlong(placed, direction);
  const sizes = histogram.from(1);
  for (let i = 0; i < rows; i++) sizes[bins[i]]++;
  for (let bin = 0; bin < BINS; bin++) sizes[bin] += histogram[bin];
  release(start);
}

export function surveyedDepths(
  survey: Survey,
  points: Doubles,
  count: i32,
  depths: Doubles,
  directions: Doubles | null,
): void {
  const witness = survey.witness;
  for (let i = 0; i < count; i++) {
    witness.open(points.row(i, witness.cloud.columns));
    if (witness.fewest > 0) offerShortlist(survey);
    witness.close(i, depths, directions);
  }
}

/** Offers halfspaces in order of the middle of their bounds, as long as that is below the best count. */
function offerShortlist(survey: Survey): void {
  const start = mark();
  const witness = survey.witness;
  const rows = witness.cloud.rows;
  const count = survey.count;
  const bins = binsAlong(survey.strips, witness.placed);
  // The rows in the bins below the point's, less those in the bins above.
  const imbalances = allocate<i32>(count);
  for (let k = 0, histogram = survey.histograms; k < count; k++, histogram = histogram.from(BINS + 1)) {
    imbalances[k] = histogram[bins[k]] + histogram[bins[k] + 1] - rows;
  }

  for (let round = 0; round < MOST_FULL_COUNTS; round++) {
    let choice = 0;
    for (let k = 1, largest = abs(imbalances[0]); k < count; k++) {
      if (abs(imbalances[k]) > largest) largest = abs(imbalances[(choice = k)]);
    }
    if (rows - abs(imbalances[choice]) >= 2 * witness.fewest) break;
    witness.offer(survey.directions.row(choice, witness.cloud.columns), imbalances[choice] < 0 ? -1 : 1);
    imbalances[choice] = 0;
  }
  release(start);
}
