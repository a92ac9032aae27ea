// Orders of the rows that come from their values. A search that takes its random rows from one gives the same result
// however the table is sorted.
import { allocate, indices, mark, release } from "../core/arena";
import { Random } from "../core/random";
import { Sample } from "../core/sample";
import { sortItems } from "../core/sort";
import { Doubles, Ints } from "../core/span";
import { whitenChosen } from "./subsets";
import { squaredDistances } from "./transform";

/** In a larger sample, searches from different random rows differ too little to be worth a sort. */
const MOST_ORDERED_ROWS = 20_000;

/** Sorts a list of rows by their `distances`. Single precision keeps a change of units from reordering it. */
export function sortByDistance(list: Ints, count: i32, distances: Doubles): void {
  const start = mark();
  const items = allocate<u64>(count);
  for (let k = 0; k < count; k++) items[k] = (u64(reinterpret<u32>(f32(distances[list[k]]))) << 32) | u64(list[k]);
  sortItems(items, count, 0);
  for (let k = 0; k < count; k++) list[k] = i32(items[k]);
  release(start);
}

/**
 * Lists all the rows in a shuffled order, and sets `random` for the draws that follow. On skewed or grouped data many
 * fits are about equally good, and the draws choose among them. So the `seed` has a say only in a large sample. A smaller
 * one is shuffled from the order of its Mahalanobis distances, which no affine map changes.
 */
export function shuffleRows(sample: Sample, seed: f64, random: Random): Ints {
  const rows = sample.rows;
  const columns = sample.columns;
  const order = indices(rows);
  const start = mark();
  if (rows <= MOST_ORDERED_ROWS) {
    const center = allocate<f64>(columns);
    const whitener = allocate<f64>(columns, columns);
    const squares = allocate<f64>(rows);
    whitenChosen(sample, order, rows, center, allocate<f64>(columns, columns), whitener);
    squaredDistances(sample.data, rows, columns, center, whitener, squares);
    sortByDistance(order, rows, squares);
  }
  random.state = Random.seeded(rows <= MOST_ORDERED_ROWS ? 0 : seed).state;
  release(start);
  random.draw(order, rows, rows);
  return order;
}
