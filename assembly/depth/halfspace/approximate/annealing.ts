// Halfspace depth by simulated annealing on the count itself.
//
// A move changes one coordinate of the direction, so it is judged in O(n) rather than O(n·d). One that lets k more
// rows in is accepted with probability exp(−k / temperature). The temperature falls in stages, and the size of the
// moves follows it, so that about a third are accepted.
import { allocate } from "../../../core/arena";
import { Random } from "../../../core/random";
import { Doubles } from "../../../core/span";
import { addProducts } from "../../../linear/strips";
import { normalize } from "../../../linear/vector";
import { Bearings } from "./bearings";

const STAGES = 30;
const MOVES_PER_STAGE = 80;
const FURTHER_MOVES_PER_COLUMN = 8;
/** The count's roughness grows as its square root, and so does the first temperature. */
const HEAT = 0.06;
const LAST_TEMPERATURE = 0.25;
const ACCEPTED_SHARE = 1.0 / 3;

export function anneal(bearings: Bearings, random: Random): void {
  const columns = bearings.strips.columns;
  const direction = allocate<f64>(columns);
  bearings.record(direction, bearings.bestAxis(direction));
  direction.copy(bearings.best, columns);
  const moves = MOVES_PER_STAGE + FURTHER_MOVES_PER_COLUMN * columns;
  const heat = HEAT * sqrt(f64(bearings.fewest));
  let reach = 0.5;
  for (let stage = 0; stage < STAGES && bearings.fewest > 0; stage++) {
    const temperature = LAST_TEMPERATURE + heat * (1 - f64(stage) / f64(STAGES));
    const accepted = wander(bearings, direction, moves, reach, temperature, random);
    reach = min(reach * (1 + f64(accepted) / f64(moves) - ACCEPTED_SHARE), 1);
  }
}

/** Tries `moves` moves of up to `reach` at one temperature, and returns the number accepted. */
function wander(bearings: Bearings, direction: Doubles, moves: i32, reach: f64, temperature: f64, random: Random): i32 {
  const columns = bearings.strips.columns;
  normalize(direction, columns);
  let count = bearings.measure(direction);
  let accepted = 0;
  for (let move = 0; move < moves && count > 0; move++) {
    const j = random.below(columns);
    const step = f32(reach * (random.uniform() - random.uniform()));
    const proposed = bearings.countInside(bearings.margins, j, step);
    if (proposed > count && f64(proposed - count) > -temperature * Math.log(1 - random.uniform())) continue;
    shiftMargins(bearings, j, step);
    direction[j] += step;
    bearings.record(direction, proposed);
    count = proposed;
    accepted++;
  }
  return accepted;
}

function shiftMargins(bearings: Bearings, j: i32, step: f32): void {
  const margins = bearings.margins;
  const column = bearings.strips.column(j);
  const steps = f32x4.splat(step);
  for (let i = 0, length = bearings.strips.length; i < length; i += 4) {
    margins.setLanes(i, addProducts(margins.lanes(i), steps, column.lanes(i)));
  }
}
