// Gross errors that all lie to one side look like a cluster to the mixture, as its background is centred on the rows.
import { allocate, mark, release, zeros } from "../core/arena";
import { Ints } from "../core/span";
import { risingOrder } from "../linear/columns";
import { Mixture, NOISE } from "./mixture";

/** Clusters are taken for noise only while together they hold no more than this share of the rows. */
export const MOST_STRAY_SHARE = 0.1;
/** A small cluster is noise if it is this many times as wide as the largest one, on average over the directions. */
const DIFFUSE: f64 = 4;

/**
 * Turns small clusters into noise, the smallest first: those that are diffuse, and any beyond the number `wanted` (if
 * that is not 0). Returns how many are left. A cluster goes by its first component.
 */
export function dropStrays(mixture: Mixture, wanted: i32, clusterOf: Ints): i32 {
  const start = mark();
  const count = mixture.count;
  const columns = mixture.sample.columns;
  const sizes = zeros<f64>(count);
  // The sum over a cluster's rows of the logarithm of their component's width.
  const widths = zeros<f64>(count);
  let largest = 0;
  let left = 0;
  for (let k = 0; k < count; k++) {
    const cluster = clusterOf[k];
    if (cluster == NOISE) continue;
    left += i32(cluster == k);
    if ((sizes[cluster] += mixture.sizes[k]) > sizes[largest]) largest = cluster;
    for (let j = 0; j < columns; j++)
      widths[cluster] -= (mixture.sizes[k] * Math.log(mixture.whitener(k)[j * columns + j])) / f64(columns);
  }

  const widest = widths[largest] / sizes[largest] + Math.log(DIFFUSE);
  const order = allocate<i32>(count);
  risingOrder(sizes, count, order);
  let room = MOST_STRAY_SHARE * f64(mixture.sample.rows);
  for (let turn = count - left; turn < count; turn++) {
    const cluster = order[turn];
    const isUnwanted = wanted > 0 ? left > wanted : widths[cluster] > widest * sizes[cluster];
    if (!isUnwanted || sizes[cluster] > room) continue;
    room -= sizes[cluster];
    left--;
    for (let k = 0; k < count; k++) if (clusterOf[k] == cluster) clusterOf[k] = NOISE;
  }
  release(start);
  return left;
}
