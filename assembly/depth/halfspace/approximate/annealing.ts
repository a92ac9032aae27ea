// Halfspace depth by simulated annealing on the count itself.
//
// A move changes one coordinate of the direction, so it is judged in O(n) rather than O(n·d). One that lets k more
// rows in is accepted with probability exp(−k / temperature). The temperature falls in stages, and the size of the
// moves follows it, so that about a third are accepted.
import { allocate } from "../../../core/arena";
import { Random } from "../../../core/random";
import { Doubles } from "../../../core/span";
import { addProducts, STRIP } from "../../../linear/strips";
import { normalize } from "../../../linear/vector";
import { SpatialSigns } from "./spatial-signs";

/** A few thousand moves in all, and more with more columns: enough to come within 0.001 of the depth in four columns. */
const STAGES = 30;
const MOVES_PER_STAGE = 80;
const FURTHER_MOVES_PER_COLUMN = 8;
/** The count's roughness grows as its square root, and so does the first temperature. */
const TEMPERATURE_PER_ROOT_COUNT = 0.06;
/** At the end, a move that lets one more row in is accepted with probability e⁻⁴. */
const LAST_TEMPERATURE = 0.25;
/** Within the range, from a quarter to a half, at which a Metropolis walk explores fastest. */
const ACCEPTED_SHARE = 1.0 / 3;

/** Leaves the best direction that it meets in `signs.best`. */
export function anneal(signs: SpatialSigns, random: Random): void {
  const columns = signs.strips.columns;
  const direction = allocate<f64>(columns);
  signs.record(direction, signs.bestAxis(direction));
  direction.copy(signs.best, columns);
  const moves = MOVES_PER_STAGE + FURTHER_MOVES_PER_COLUMN * columns;
  const temperatureRange = TEMPERATURE_PER_ROOT_COUNT * sqrt(f64(signs.fewest));
  let stepSize = 0.5;
  for (let stage = 0; stage < STAGES && signs.fewest > 0; stage++) {
    const temperature = LAST_TEMPERATURE + temperatureRange * (1 - f64(stage) / f64(STAGES));
    const accepted = walkAtTemperature(signs, direction, moves, stepSize, temperature, random);
    stepSize = min(stepSize * (1 + f64(accepted) / f64(moves) - ACCEPTED_SHARE), 1);
  }
}

/** Tries `moves` moves of up to `stepSize` at one temperature, and returns the number accepted. */
function walkAtTemperature(
  signs: SpatialSigns,
  direction: Doubles,
  moves: i32,
  stepSize: f64,
  temperature: f64,
  random: Random,
): i32 {
  const columns = signs.strips.columns;
  normalize(direction, columns);
  let count = signs.measure(direction);
  let accepted = 0;
  for (let move = 0; move < moves && count > 0; move++) {
    const j = random.below(columns);
    const step = f32(stepSize * (random.uniform() - random.uniform()));
    const proposed = signs.countInside(signs.margins, j, step);
    if (proposed > count && f64(proposed - count) > -temperature * Math.log(1 - random.uniform())) continue;
    shiftMargins(signs, j, step);
    direction[j] += step;
    signs.record(direction, proposed);
    count = proposed;
    accepted++;
  }
  return accepted;
}

/** Updates the margins for `step` added to coordinate j of the direction. */
function shiftMargins(signs: SpatialSigns, j: i32, step: f32): void {
  const margins = signs.margins;
  const column = signs.strips.column(j);
  const steps = f32x4.splat(step);
  for (let i = 0, length = signs.strips.length; i < length; i += STRIP) {
    const some = margins.from(i);
    const moved = column.from(i);
    some.setLanes(0, addProducts(some.lanes(0, 0), steps, moved.lanes(0, 0)), 0);
    some.setLanes(0, addProducts(some.lanes(0, 1), steps, moved.lanes(0, 1)), 1);
    some.setLanes(0, addProducts(some.lanes(0, 2), steps, moved.lanes(0, 2)), 2);
    some.setLanes(0, addProducts(some.lanes(0, 3), steps, moved.lanes(0, 3)), 3);
  }
}
