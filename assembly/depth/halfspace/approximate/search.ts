// The loop over points that "smoothed" and "annealing" share.
import { mark, release } from "../../../core/arena";
import { Random } from "../../../core/random";
import { Doubles } from "../../../core/span";
import { anneal } from "./annealing";
import { SpatialSigns } from "./spatial-signs";
import { descendRepeatedly } from "./smoothed";

function search(signs: SpatialSigns, byAnnealing: bool, random: Random): void {
  if (byAnnealing) anneal(signs, random);
  else descendRepeatedly(signs, random);
}

/**
 * Writes depths, and directions unless null. Every point gets the same random numbers, so that its result does not
 * depend on the others.
 */
export function searchedDepths(
  signs: SpatialSigns,
  byAnnealing: bool,
  seed: f64,
  points: Doubles,
  count: i32,
  depths: Doubles,
  directions: Doubles | null,
): void {
  const counter = signs.counter;
  for (let i = 0; i < count; i++) {
    const start = mark();
    counter.startPoint(points.row(i, counter.cloud.columns));
    if (counter.fewest > 0) {
      signs.compute();
      // On a line, the first direction is the better of the only two.
      if (counter.cloud.columns > 1) search(signs, byAnnealing, Random.seeded(seed));
      counter.tryDirection(signs.best);
    }
    counter.writeResult(i, depths, directions);
    release(start);
  }
}
