import { mark, release } from "../../../core/arena";
import { Random } from "../../../core/random";
import { Doubles } from "../../../core/span";
import { anneal } from "./annealing";
import { Bearings } from "./bearings";
import { descendRepeatedly } from "./smoothed";

function search(bearings: Bearings, byAnnealing: bool, random: Random): void {
  if (byAnnealing) anneal(bearings, random);
  else descendRepeatedly(bearings, random);
}

/** Every point gets the same random numbers, so that its result does not depend on the others. */
export function searchedDepths(
  bearings: Bearings,
  byAnnealing: bool,
  seed: f64,
  points: Doubles,
  count: i32,
  depths: Doubles,
  directions: Doubles | null,
): void {
  const witness = bearings.witness;
  for (let i = 0; i < count; i++) {
    const start = mark();
    witness.open(points.row(i, witness.cloud.columns));
    if (witness.fewest > 0) {
      bearings.take();
      // On a line, the first direction is the better of the only two.
      if (witness.cloud.columns > 1) search(bearings, byAnnealing, Random.seeded(seed));
      witness.offer(bearings.best);
    }
    witness.close(i, depths, directions);
    release(start);
  }
}
