// Tells the samples that the tie rule cannot be trusted with: those with a coarse column, such as ratings, and with
// values far beyond a gap, such as codes for a missing value.
//
// On a coarse grid, many hyperplanes would pass exactly through other rows if the code M were infinite. One that is laid
// through k coded rows can then miss by M⁻ᵏ of its size, which no tolerance tells from a tie.
//
// Distances from a column's median are counted by octave, which is their binary exponent.
import { allocate, mark, release, zeros } from "../../../core/arena";
import { Doubles, Ints } from "../../../core/span";
import { Cloud } from "../../ties/cloud";
import { wholeFactor } from "../../ties/decimals";

/** Every exponent of a double. Zero has the first to itself, but for subnormal numbers. */
const OCTAVES = 2048;
/** So many empty octaves are a gap. A long tail seldom has one, and a code of 99 among counts does. */
const GAP = 3;
/** A column is coarse if its ordinary distances span at most so many octaves: some 250 values, as ages have at most. */
const COARSE_OCTAVES = 7;
/** Misses down to 2⁻²⁴ are well clear of the tie rule's 2⁻⁴⁰, which leaves room for the grid's own steps. */
const SAFE_OCTAVES = 24;
/** Surveys have a few codes, such as 97, 98 and 99. More far values than this are a group or a tail. */
const MOST_CODES = 8;
/** A spread beyond this may be a code that spread.ts took for a real value. */
const HUGE_SPREAD: f64 = 1e11;
/** In the plane a miss is a product of just two values, so only a code beyond this can matter. */
const LEAST_PLANAR_RANGE: f64 = 50000;

/** A quick test that most samples without codes fail. */
function mayHaveCodes(cloud: Cloud): bool {
  const least = cloud.columns == 2 ? LEAST_PLANAR_RANGE : 0;
  for (let j = 0; j < cloud.columns; j++) {
    const range = (cloud.highest[j] - cloud.lowest[j]) / cloud.scales[j];
    const spread = cloud.spreads[j] / cloud.scales[j];
    if (range > max(least, f64(1 << GAP) * spread) || spread > HUGE_SPREAD) return true;
  }
  return false;
}

/**
 * Whether the sample has a coarse column, and codes whose misses could together be too small for the tie rule. If no other
 * column is rounded, ties lie only along that column's axis and involve two codes at most, so those must be very far out.
 */
export function hasCodesOnCoarseGrid(cloud: Cloud): bool {
  if (cloud.columns == 1 || !mayHaveCodes(cloud)) return false;
  const start = mark();
  const medians = cloud.medians();
  let hasCoarse = false;
  let roundedColumns = 0;
  let farOctaves = 0.0;
  let farthest = 0;
  for (let j = 0; j < cloud.columns; j++) {
    const counts = countByOctave(cloud.column(j), cloud.rows, medians[j]);
    const nearest = nextOccupied(counts, 0);
    if (nearest == OCTAVES) continue;
    const last = lastOrdinary(counts, cloud.rows);
    // A few unrounded values can span as few octaves as a coarse column, but none of them repeats.
    const isRounded = counts[0] > 1 || decimalFactor(cloud, j, 1) < Infinity;
    roundedColumns += i32(isRounded);
    if (isRounded && last - nearest <= COARSE_OCTAVES) hasCoarse = true;
    if (!areCodesBeyond(cloud, j, medians[j], reinterpret<f64>(u64(last + 1) << 52))) continue;
    for (let octave = last + 1; octave < OCTAVES; octave++) {
      farOctaves += f64(counts[octave]) * f64(octave - last);
      if (counts[octave] > 0) farthest = max(farthest, octave - last);
    }
  }
  release(start);
  return hasCoarse && farOctaves > SAFE_OCTAVES && (roundedColumns > 1 || 2 * farthest > SAFE_OCTAVES);
}

/** The `wholeFactor` of all the values in column j, in the user's units. */
export function decimalFactor(cloud: Cloud, j: i32, factor: f64): f64 {
  for (let i = 0; i < cloud.rows && factor < Infinity; i++)
    factor = wholeFactor(cloud.column(j)[i] / cloud.scales[j], factor);
  return factor;
}

/** Whether column j has few enough distinct values at `distance` or more from `center` for them all to be codes. */
export function areCodesBeyond(cloud: Cloud, j: i32, center: f64, distance: f64): bool {
  const start = mark();
  const column = cloud.column(j);
  const codes = allocate<f64>(MOST_CODES + 1);
  let count = 0;
  for (let i = 0; i < cloud.rows && count <= MOST_CODES; i++) {
    if (abs(column[i] - center) < distance) continue;
    codes[count] = column[i];
    let k = 0;
    while (codes[k] != column[i]) k++;
    count += i32(k == count);
  }
  release(start);
  return count <= MOST_CODES;
}

function countByOctave(values: Doubles, count: i32, center: f64): Ints {
  const counts = zeros<i32>(OCTAVES);
  for (let i = 0; i < count; i++) counts[i32(reinterpret<u64>(abs(values[i] - center)) >> 52)]++;
  return counts;
}

/** The first octave after this one that has a value, or `OCTAVES`. */
function nextOccupied(counts: Ints, octave: i32): i32 {
  do octave++;
  while (octave < OCTAVES && counts[octave] == 0);
  return octave;
}

/** The octave before the first gap that has a third of the values within it. */
function lastOrdinary(counts: Ints, rows: i32): i32 {
  let octave = nextOccupied(counts, 0);
  let within = counts[0] + counts[octave];
  while (3 * within < rows || nextOccupied(counts, octave) - octave <= GAP) {
    octave = nextOccupied(counts, octave);
    within += counts[octave];
  }
  return octave;
}
