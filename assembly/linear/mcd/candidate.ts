// One candidate of the MCD search, and the concentration step that improves it: keep the rows nearest to the
// ellipsoid, and fit it to them again. No step raises the determinant, and each costs O(n·d²).
import { allocate, create, mark, release } from "../../core/arena";
import { Sample } from "../../core/sample";
import { Doubles, Ints, Span } from "../../core/span";
import { chosenMoments, listSmallest, majorityOf } from "../subsets";
import { squaredDistances } from "../transform";
import { invertPaddedRoot } from "../whitening";

/**
 * Added to each variance, as a share of it and outright, so that flat rows still give an ellipsoid: a very thin one,
 * which draws in the other rows of their hyperplane. The rows are in units of their columns' spreads.
 */
const RELATIVE_PADDING = 4e-12;
const LEAST_VARIANCE = 1e-24;
/** A step that lowers the logarithm of the volume by less than this is the last. */
const SETTLED = 1e-4;

export type Candidates = Span<Candidate>;

@unmanaged
export class Candidate {
  columns: i32 = 0;
  center: Doubles;
  whitener: Doubles;
  /** Half the logarithm of the covariance's determinant. */
  logVolume: f64 = 0;

  static create(columns: i32): Candidate {
    const candidate = create<Candidate>();
    candidate.columns = columns;
    candidate.center = allocate<f64>(columns);
    candidate.whitener = allocate<f64>(columns, columns);
    return candidate;
  }

  /** Sets the ellipsoid to the mean and covariance of the chosen rows. */
  fit(sample: Sample, chosen: Ints, count: i32): void {
    const start = mark();
    const columns = this.columns;
    const covariance = allocate<f64>(columns, columns);
    chosenMoments(sample.data, columns, chosen, count, this.center, covariance);
    invertPaddedRoot(covariance, columns, RELATIVE_PADDING, LEAST_VARIANCE, this.whitener);
    this.logVolume = 0;
    for (let j = 0; j < columns; j++) this.logVolume -= Math.log(this.whitener[j * columns + j]);
    release(start);
  }

  /** Writes each row's squared Mahalanobis distance. */
  measure(sample: Sample, squares: Doubles): void {
    squaredDistances(sample.data, sample.rows, this.columns, this.center, this.whitener, squares);
  }

  /** Takes up to `steps` concentration steps, each of which keeps h of the rows. */
  concentrate(sample: Sample, steps: i32): void {
    const rows = sample.rows;
    const kept = majorityOf(rows, this.columns);
    const start = mark();
    const squares = allocate<f64>(rows);
    const chosen = allocate<i32>(kept + 1);
    for (let step = 0, before = f64.POSITIVE_INFINITY; step < steps; step++) {
      this.measure(sample, squares);
      listSmallest(squares, rows, kept, chosen);
      this.fit(sample, chosen, kept);
      if (before - this.logVolume < SETTLED) break;
      before = this.logVolume;
    }
    release(start);
  }
}
