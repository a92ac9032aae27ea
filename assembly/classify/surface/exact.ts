// The true optima of U and Δ, each as the halfspace of least weight under the tie rule. The cloud holds the rows of the
// first class and then those of the second. Directions come back in the rows' own units.
import { allocate, filled, mark, release } from "../../core/arena";
import { binaryScale } from "../../core/math";
import { Doubles } from "../../core/span";
import { lightestHalfspace } from "../../depth/halfspace/search";
import { centeredDesign } from "../../depth/regression";
import { Cloud } from "../../depth/ties/cloud";
import { Vectors } from "../../depth/ties/vectors";
import { scale } from "../../linear/vector";

/** The search takes whole weights. A total between this, 2²⁹, and twice this keeps every sum within a 32-bit lane. */
const WHOLE_TOTAL: f64 = f64(1 << 29);

/** Returns the most pairs that a direction puts strictly in order: all, less the depth of 0 among their differences. */
export function mostOrderedPairs(cloud: Cloud, firstRows: i32, direction: Doubles): i32 {
  const start = mark();
  const columns = cloud.columns;
  const secondRows = cloud.rows - firstRows;
  const pairs = firstRows * secondRows;
  const differences = Vectors.create(pairs, columns);
  const offsets = Vectors.create(secondRows, columns);
  const second = allocate<i32>(secondRows);
  const row = allocate<f64>(columns);
  for (let i = 0; i < secondRows; i++) second[i] = firstRows + i;
  for (let i = 0; i < firstRows; i++) {
    cloud.row(i, row);
    cloud.chosenOffsets(row, second, secondRows, offsets);
    for (let j = 0; j < columns; j++) {
      differences.values(j).row(i, secondRows).copy(offsets.values(j), secondRows);
      differences.errors(j).row(i, secondRows).copy(offsets.errors(j), secondRows);
    }
  }
  const disordered = lightestHalfspace(differences, filled<i32>(pairs, 1), i32.MAX_VALUE, 0, direction);
  cloud.rescale(direction, direction);
  release(start);
  return pairs - disordered;
}

/** A direction across which some cut has the least weighted error: the lightest halfspace among the ∓(x, 1). */
export function leastErrorDirection(
  cloud: Cloud,
  firstRows: i32,
  firstWeight: f64,
  secondWeight: f64,
  direction: Doubles,
): void {
  const start = mark();
  const design = centeredDesign(cloud);
  const unit = WHOLE_TOTAL * binaryScale(f64(firstRows) * firstWeight + f64(cloud.rows - firstRows) * secondWeight);
  const weights = allocate<i32>(cloud.rows);
  const withConstant = allocate<f64>(design.size);
  for (let j = 0; j < design.size; j++) scale(design.values(j), -1, firstRows);
  for (let i = 0; i < cloud.rows; i++)
    weights[i] = max(i32(nearest(unit * (i < firstRows ? firstWeight : secondWeight))), 1);
  lightestHalfspace(design, weights, i32.MAX_VALUE, 0, withConstant);
  cloud.rescale(withConstant, direction);
  release(start);
}
