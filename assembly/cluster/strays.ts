// Gross errors that all lie to one side look like a cluster to the mixture, as its background is centred on the rows.
import { allocate, mark, release, zeros } from "../core/arena";
import { Ints } from "../core/span";
import { Mixture, NOISE } from "./mixture";

/** Clusters are taken for noise only while together they hold no more than this share of the rows. */
export const MOST_STRAY_SHARE = 0.1;
/** A small cluster is noise if it is this many times as wide as the largest one, on average over the directions. */
const DIFFUSE: f64 = 4;

/**
 * Turns small clusters into noise, the smallest first: those that are diffuse, and any beyond the number `wanted` (if
 * that is not 0). Numbers the others anew, and returns how many they are.
 */
export function dropStrays(mixture: Mixture, clusters: i32, wanted: i32, clusterOf: Ints): i32 {
  const start = mark();
  const sizes = zeros<f64>(clusters);
  // The mean over a cluster's rows of the logarithm of their component's width.
  const widths = zeros<f64>(clusters);
  const columns = mixture.sample.columns;
  let largest = 0;
  for (let k = 0; k < mixture.count; k++) {
    if (clusterOf[k] == NOISE) continue;
    sizes[clusterOf[k]] += mixture.sizes[k];
    for (let j = 0; j < columns; j++)
      widths[clusterOf[k]] -= (mixture.sizes[k] * Math.log(mixture.whitener(k)[j * columns + j])) / f64(columns);
  }
  for (let c = 0; c < clusters; c++) {
    widths[c] /= sizes[c];
    if (sizes[c] > sizes[largest]) largest = c;
  }

  const renumbered = allocate<i32>(clusters);
  let left = clusters;
  let room = MOST_STRAY_SHARE * f64(mixture.sample.rows);
  for (let turn = 0; turn < clusters; turn++) {
    let c = 0;
    for (let other = 1; other < clusters; other++) if (sizes[other] < sizes[c]) c = other;
    const isUnwanted = wanted > 0 ? left > wanted : widths[c] - widths[largest] > Math.log(DIFFUSE);
    const isStray = isUnwanted && sizes[c] <= room;
    renumbered[c] = isStray ? NOISE : c;
    if (isStray) room -= sizes[c];
    left -= i32(isStray);
    sizes[c] = Infinity;
  }
  for (let c = 0, next = 0; c < clusters; c++) if (renumbered[c] != NOISE) renumbered[c] = next++;
  for (let k = 0; k < mixture.count; k++) if (clusterOf[k] != NOISE) clusterOf[k] = renumbered[clusterOf[k]];
  release(start);
  return left;
}
