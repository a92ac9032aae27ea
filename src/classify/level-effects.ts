// What the level of a category tells of a label or a response: a one-way analysis of variance.
import type { Training } from "../input/labels.js";
import { classSizes } from "./folds.js";

/**
 * What is to be predicted, as a table with one cell in each row that is not 0: a response, or a 1 for the row's class.
 */
export interface Target {
  /** The column of each row's cell. */
  columns: Int32Array;
  values: Float64Array;
  /** By column, the variance of a cell about its mean; for classes, as Pearson's chi-square takes it. */
  variances: readonly number[];
  /** Of the last columns, which are free to vary. The first class's share follows from the others'. */
  names: readonly string[];
}

export function classTarget({ labels, classes }: Training): Target {
  const sizes = classSizes(labels, classes.length);
  return {
    columns: labels,
    values: new Float64Array(labels.length).fill(1),
    variances: sizes.map((size) => size / labels.length),
    names: classes.slice(1).map(String),
  };
}

/** For each level, its number of rows and, row-major, how far its sums lie from what the overall means would give. */
function departures(
  groups: Int32Array,
  levels: number,
  target: Target,
  rows?: Int32Array,
): { sizes: Int32Array; excess: Float64Array } {
  const width = target.variances.length;
  const sizes = new Int32Array(levels);
  const excess = new Float64Array(levels * width);
  const sums = new Float64Array(width);
  let total = 0;
  for (let i = 0; i < (rows ?? groups).length; i++) {
    const row = rows ? rows[i] : i;
    if (groups[row] < 0) continue;
    sizes[groups[row]]++;
    excess[groups[row] * width + target.columns[row]] += target.values[row];
    sums[target.columns[row]] += target.values[row];
    total++;
  }
  return {
    sizes,
    excess: excess.map((sum, cell) => sum - (sizes[Math.floor(cell / width)] * sums[cell % width]) / (total || 1)),
  };
}

/**
 * A chi-square so many of its standard deviations above its mean comes by chance about once in fifty times, or less.
 */
const CLEAR_DEVIATIONS = 3;

/**
 * Whether the levels differ by more than chance, and by how many rows at the overall mean a level's own rows should be
 * diluted: the ratio of the variance within levels to that between them. A group of −1 is left out.
 */
export function testAssociation(
  groups: Int32Array,
  levels: number,
  target: Target,
): { isClear: boolean; priorRows: number } {
  const { sizes, excess } = departures(groups, levels, target);
  const width = target.variances.length;
  const chiSquare = excess.reduce(
    (sum, gap, cell) => sum + (gap && (gap * gap) / (sizes[Math.floor(cell / width)] * target.variances[cell % width])),
    0,
  );
  const seen = sizes.filter((size) => size > 0);
  const freedom = (seen.length - 1) * target.names.length;
  const meanSize = seen.reduce((sum, size) => sum + size, 0) / seen.length;
  const correlation = Math.min((chiSquare / freedom - 1) / (meanSize - 1), 1);
  return {
    isClear: freedom > 0 && chiSquare > freedom + CLEAR_DEVIATIONS * Math.sqrt(2 * freedom),
    priorRows: 1 / correlation - 1,
  };
}

/** For each named column of the target, each level's mean less the overall mean, shrunk towards 0. */
export function levelEffects(
  groups: Int32Array,
  levels: number,
  target: Target,
  priorRows: number,
  rows?: Int32Array,
): number[][] {
  const { sizes, excess } = departures(groups, levels, target, rows);
  const width = target.variances.length;
  const first = width - target.names.length;
  return target.names.map((_, t) =>
    Array.from(sizes, (size, l) => size && excess[l * width + first + t] / (size + priorRows)),
  );
}
