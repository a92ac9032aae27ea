import { scoreAll } from "../engine/blocks.js";
import { kernels } from "../engine/instance.js";
import { withScratch } from "../engine/memory.js";
import { counted, InputError } from "../input/errors.js";
import { readList } from "../input/lists.js";
import { refuseExtraArguments } from "../input/options.js";
import { checkCell, type Points, readData, readPoints } from "../input/points.js";
import { loadCloud, loadDepthCloud } from "./cloud.js";
import { checkExactLimit } from "./halfspace/exact.js";

/**
 * For each fit `[intercept, ...slopes]` of `y` on `x`: the least share of the observations whose removal would make it a
 * nonfit (Rousseeuw and Hubert 1999). It is exact.
 *
 * @example regressionDepth([[0, 1]], [[1], [2], [3]], [1, 2, 3]) // [1]
 */
export function regressionDepth(fits: Points, x: Points, y: ArrayLike<number>): Float64Array {
  refuseExtraArguments("regressionDepth", arguments, 3);
  const predictors = readData(x, "x");
  const { rows, columns } = predictors;
  const responses = Float64Array.from(readList(y, rows, "y", "value"), (value, row) =>
    checkCell(value, { subject: "y" }, row, 0),
  );
  const candidates = readPoints(fits, "fits");
  if (candidates.rows > 0 && candidates.columns !== columns + 1) {
    throw new InputError(
      "fits",
      `each has ${counted(candidates.columns, "number")}, but x has ${counted(columns, "column")}. Give an intercept, then a slope for each.`,
    );
  }
  checkExactLimit(predictors, columns + 1, "regression depth", "Use fewer rows or columns.");

  return withScratch(() => {
    const xCloud = loadCloud(predictors.data, columns);
    const places = loadDepthCloud(predictors.data, columns);
    const yCloud = loadCloud(responses, 1);
    return scoreAll(candidates, (block, count, out) =>
      kernels().regressionDepths(xCloud, places, yCloud, block, count, out),
    );
  });
}
