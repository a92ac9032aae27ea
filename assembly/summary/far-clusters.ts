// Finds far, tight clumps of rows. A half of the data that includes one has a tiny determinant, and where there are only
// a few rows a column, the MCD cannot tell that from chance.
//
// Once the data are whitened by their plain covariance, a clump's own rows point at it, and along that direction it
// stands clear of the median. So a few dozen rows are tried as directions, each sharpened by moving to the mean of the
// rows that lie far out along it. The directions are judged on a subsample, and cost O(n·d) each.
import { allocate, indices, mark, release } from "../core/arena";
import { Random } from "../core/random";
import { sampleOf } from "../core/sample";
import { median } from "../core/select";
import { Doubles } from "../core/span";
import { chiSquareQuantile } from "../linear/chi-square";
import { gatherRows, listSmallest, majorityOf, whitenChosen } from "../linear/subsets";
import { transform } from "../linear/transform";
import { addScaled, dot } from "../linear/vector";

const DIRECTIONS = 40;
const SUBSAMPLE = 500;
const SHARPENINGS = 2;
/** In robust standard deviations, where the rows that sharpen a direction begin. */
const FAR_OUT: f64 = 1.5;
/** The first round may see no more than a wild row that distorts the covariance. */
const ROUNDS = 2;
const NORMAL_MAD: f64 = 0.6744897501960817;

/** The median and the robust standard deviation of rows along a direction. Writes their places along it. */
function locate(rows: Doubles, count: i32, columns: i32, direction: Doubles, places: Doubles): v128 {
  const values = places.from(count);
  for (let i = 0; i < count; i++) places[i] = values[i] = inline.always(dot(rows.row(i, columns), direction, columns));
  const center = median(values, count);
  for (let i = 0; i < count; i++) values[i] = abs(values[i] - center);
  return f64x2(center, median(values, count) / NORMAL_MAD);
}

/** Writes how many robust standard deviations each whitened row is out, along the direction that shows it most. */
function measureReach(whitened: Doubles, count: i32, columns: i32, reaches: Doubles): void {
  reaches.clear(count);
  const size = min(count, SUBSAMPLE);
  const direction = allocate<f64>(columns);
  const places = allocate<f64>(2, size);
  for (let first = 0; first < min(count, DIRECTIONS); first++) {
    direction.copy(whitened.row(first, columns), columns);
    for (let step = 0; ; step++) {
      const located = locate(whitened, size, columns, direction, places);
      const center = f64x2.extract_lane(located, 0);
      const spread = f64x2.extract_lane(located, 1);
      if (spread == 0) break;
      if (step == SHARPENINGS) {
        for (let i = 0; i < count; i++) {
          const reach = (inline.always(dot(whitened.row(i, columns), direction, columns)) - center) / spread;
          if (reach > reaches[i]) reaches[i] = reach;
        }
        break;
      }
      direction.clear(columns);
      for (let i = 0; i < size; i++) {
        if (places[i] > center + FAR_OUT * spread) addScaled(direction, 1, whitened.row(i, columns), columns);
      }
    }
  }
}

/** Writes the rows that are in no far clump, always a majority, and returns their number. */
export function withoutClumps(data: Doubles, rows: i32, columns: i32, seed: f64, out: Doubles): i32 {
  const start = mark();
  const kept = indices(rows);
  const nearest = allocate<i32>(rows + 1);
  const reaches = allocate<f64>(rows);
  const center = allocate<f64>(columns);
  const scatter = allocate<f64>(columns, columns);
  const whitener = allocate<f64>(columns, columns);
  // No direction shows a row farther out than its Mahalanobis distance, so few normal rows pass this.
  const limit = sqrt(chiSquareQuantile(0.999, columns));
  Random.seeded(seed).draw(kept, rows, min(rows, 2 * SUBSAMPLE));

  // What is left must give the MCD room to leave out rows of its own.
  const fewest = max(majorityOf(rows, columns), 2 * columns + 3);
  let count = rows;
  for (let round = 0; round < ROUNDS; round++) {
    whitenChosen(sampleOf(data, rows, columns), kept, count, center, scatter, whitener);
    gatherRows(data, columns, kept, count, out);
    transform(out, count, columns, center, whitener, columns, out);
    measureReach(out, count, columns, reaches);

    let left = 0;
    for (let i = 0; i < count; i++) left += i32(reaches[i] <= limit);
    left = max(left, fewest);
    if (left >= count) break;
    listSmallest(reaches, count, left, nearest);
    for (let i = 0; i < left; i++) nearest[i] = kept[nearest[i]];
    kept.copy(nearest, left);
    count = left;
  }
  gatherRows(data, columns, kept, count, out);
  release(start);
  return count;
}
