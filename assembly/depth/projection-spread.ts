// The spread of the rows along a direction, by which projection depth divides. Without ties it is the MAD.
//
// On tied data, such as ratings and 0/1 columns, the MAD falls to nothing near each hyperplane that holds half of the
// rows, and a depth would hang on how near to one a random direction came. So there the MAD is raised to the spread
// that the ties alone give the direction, but not past the mean absolute deviation.
import { allocate, create, mark, release, zeros } from "../core/arena";
import { Sample } from "../core/sample";
import { keepBetween, median } from "../core/select";
import { Doubles } from "../core/span";
import {
  copyColumn,
  fadedDeviation,
  medianDeviation,
  resistantDeviation,
  roundingAt,
  tiedSpread,
} from "../linear/columns";
import { dot, scale } from "../linear/vector";
import { countEqualToRank } from "./ranks";

/** Directions are scaled so that the rows spread by about 1 along them. A spread below this is rounding. */
export const NEGLIGIBLE = 1e-5;
/** A column is tied if this share of it equals a middle value: enough to make a quartile equal it too. */
const TIED_SHARE = 0.25;
/**
 * A value is wild, as codes are and ratings and counts are not, if it is this many usual deviations from the median.
 */
const WILD_DEVIATIONS = 20;
/** With fewer rows a column, the d rows that any hyperplane can hold are too near to half of them to show a tie. */
const FEWEST_ROWS_PER_COLUMN = 4;

/** A column's MAD or, where that is 0, its mean absolute deviation. It is 0 only if the column is constant. */
export function columnSpread(sample: Sample, column: i32, center: f64, values: Doubles): f64 {
  copyColumn(sample.data, sample.rows, sample.columns, column, values);
  const mad = medianDeviation(values, sample.rows, center);
  return mad > 0 ? mad : resistantDeviation(values, sample.rows, 0, roundingAt(center));
}

@unmanaged
export class DirectionalSpread {
  private rows: i32 = 0;
  private columns: i32 = 0;
  /** By column: its mean absolute deviation if it is tied, and otherwise 0. */
  private tiedSpreads: Doubles;
  /** By column: the usual distance from its median of the values that differ from that. */
  private usualDeviations: Doubles;
  /** Whether a slanting hyperplane holds most of the rows, as where rounded percentages mostly sum to 100. */
  hasSlantingTie: bool = false;
  /** If so, its normal in the round frame, as long as the spread across it. */
  private slant: Doubles;

  /** `spreads` are those of `columnSpread`. */
  static create(sample: Sample, medians: Doubles, spreads: Doubles): DirectionalSpread {
    const spread = create<DirectionalSpread>();
    const rows = (spread.rows = sample.rows);
    const columns = (spread.columns = sample.columns);
    spread.tiedSpreads = zeros<f64>(columns);
    spread.slant = zeros<f64>(columns);
    spread.usualDeviations = allocate<f64>(columns);
    spread.usualDeviations.copy(spreads, columns);
    const values = allocate<f64>(rows);
    for (let j = 0; j < columns; j++) {
      copyColumn(sample.data, rows, columns, j, values);
      // The median of an evenly split 0/1 column lies between its two middle values.
      const equal = max(countEqualToRank(values, rows, (rows - 1) / 2), countEqualToRank(values, rows, rows / 2));
      if (equal < 2 || equal == rows || f64(equal) < TIED_SHARE * f64(rows)) continue;
      spread.tiedSpreads[j] = tiedSpread(values, rows, medians[j]);
      spread.usualDeviations[j] = (spread.tiedSpreads[j] * f64(rows)) / f64(rows - equal);
    }
    return spread;
  }

  /**
   * The spread along the unit vector `inFrame`, which is `inUnits` in the user's units. `values` are the rows'
   * projections on it, and `center` is their median. Writes over them.
   */
  along(inFrame: Doubles, inUnits: Doubles, values: Doubles, center: f64): f64 {
    const rows = this.rows;
    const mad = medianDeviation(values, rows, center);
    const least = this.ofTies(inFrame, inUnits);
    if (mad > NEGLIGIBLE && mad >= least) return mad;

    let usual = 0.0;
    for (let j = 0; j < this.columns; j++) usual += abs(inUnits[j]) * this.usualDeviations[j];
    const mean = fadedDeviation(values, rows, 0, WILD_DEVIATIONS * usual);
    if (mad > NEGLIGIBLE) return max(mad, min(least, mean));
    // Most rows have one value along this direction, but not all, and no tied column accounts for it.
    const isNewTie = !this.hasSlantingTie && mean > NEGLIGIBLE && least <= NEGLIGIBLE;
    if (isNewTie && rows >= FEWEST_ROWS_PER_COLUMN * this.columns) {
      this.hasSlantingTie = true;
      this.slant.copy(inFrame, this.columns);
      scale(this.slant, min(mean, resistantDeviation(values, rows, 0, NEGLIGIBLE)), this.columns);
    }
    return max(mean, NEGLIGIBLE);
  }

  /** The spread that the ties alone give a direction. */
  ofTies(inFrame: Doubles, inUnits: Doubles): f64 {
    let squares = 0.0;
    for (let j = 0; j < this.columns; j++) {
      const tied = inUnits[j] * this.tiedSpreads[j];
      squares += tied * tied;
    }
    return max(sqrt(squares), abs(dot(inFrame, this.slant, this.columns)));
  }
}

/**
 * The median deviation of the values above `center` if `way` is 1, or below it if −1. It is `spread`, that of both sides,
 * if under a quarter of the values lie on that side: the rest are tied with the centre, and those few may be codes.
 */
export function sideSpread(values: Doubles, count: i32, center: f64, way: f64, spread: f64): f64 {
  const start = mark();
  const kept = allocate<f64>(count + 1);
  const gap = max(NEGLIGIBLE * spread, roundingAt(center));
  const beyond = keepBetween(
    values,
    count,
    way > 0 ? center + gap : -Infinity,
    way > 0 ? Infinity : center - gap,
    kept,
  ).kept;
  const side = f64(beyond) >= TIED_SHARE * f64(count) ? way * (median(kept, beyond) - center) : spread;
  release(start);
  return side;
}
