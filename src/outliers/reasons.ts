// Puts in a few words why a row was flagged. A reason travels as numbers, as every output of a model does.
import { blockRows, forEachBlock, scoreAll } from "../engine/blocks.js";
import { doubles, readDoubles, withScratch } from "../engine/memory.js";
import type { Sample } from "../input/points.js";
import type { LoadedMethod } from "./method.js";

/** A reason names at most this many columns, each as 7 · column + its fault, or else as −1. */
export const NAMED_COLUMNS = 3;
const FAULTS = ["high", "low", "odd", "unusual", "magnitude: low", "shape", "magnitude: high"] as const;
/** The last three are those of a curve, in the order of its side. */
const SHAPE = FAULTS.indexOf("shape");
/** A column is named if it has this much of the leading column's share. */
const NOTABLE_SHARE = 0.25;
/** A cell is high or low by itself from this many robust standard deviations, which one normal value in 80 is. */
const FAR_BY_ITSELF = 2.5;
/** From this many it is named first, though leaving out an ordinary cell that fails to follow it may explain more. */
const EXTREME = 10;

/** Visits the shares and deviations of each block of points, with the index of its first row. */
export function forEachExplained(
  method: LoadedMethod,
  points: Sample,
  visit: (shares: Float64Array, deviations: Float64Array, first: number) => void,
): void {
  withScratch(() => {
    const [shares, deviations] = [0, 1].map(() => doubles(blockRows(points) * points.columns));
    forEachBlock(points, (block, count, first) => {
      method.explain(block, count, shares, deviations);
      visit(readDoubles(shares, count * points.columns), readDoubles(deviations, count * points.columns), first);
    });
  });
}

/** `NAMED_COLUMNS` numbers for each of the points. */
export function findReasons(method: LoadedMethod, points: Sample): Float64Array {
  const { columns } = points;
  const reasons = new Float64Array(points.rows * NAMED_COLUMNS).fill(-1);
  // A lone column makes no combination.
  const otherwise = columns === 1 ? "unusual" : "odd";
  const sides = method.sides && withScratch(() => scoreAll(points, method.sides!));
  forEachExplained(method, points, (shares, deviations, first) => {
    for (let cell = 0, row = first; cell < shares.length; cell += columns, row++) {
      const extreme = (j: number): number => Number(!sides && Math.abs(deviations[cell + j]) > EXTREME);
      const leading = leadingColumns(shares.subarray(cell, cell + columns), extreme);
      if (sides) {
        reasons[row * NAMED_COLUMNS] = FAULTS.length * (leading[0] ?? 0) + SHAPE + sides[row];
        continue;
      }
      leading.forEach((j, k) => {
        const deviation = deviations[cell + j];
        const fault = deviation >= FAR_BY_ITSELF ? "high" : deviation <= -FAR_BY_ITSELF ? "low" : otherwise;
        reasons[row * NAMED_COLUMNS + k] = FAULTS.length * j + FAULTS.indexOf(fault);
      });
    }
  });
  return reasons;
}

function leadingColumns(shares: Float64Array, extreme: (column: number) => number): number[] {
  const least = NOTABLE_SHARE * Math.max(...shares);
  const notable = Array.from(shares.keys()).filter((j) => shares[j] >= least || extreme(j));
  return notable.sort((a, b) => extreme(b) - extreme(a) || shares[b] - shares[a]).slice(0, NAMED_COLUMNS);
}

/** "mass high; odd combination of length and depth", or "" for a row that has no reason. */
export function reasonInWords(
  reasons: ArrayLike<number>,
  row: number,
  { columns, names }: Pick<Sample, "columns" | "names">,
): string {
  const nameOf = (column: number): string => names?.[column] ?? `column ${column}`;
  const phrases: string[] = [];
  const odd: number[] = [];
  for (let k = row * NAMED_COLUMNS; k < (row + 1) * NAMED_COLUMNS && reasons[k] >= 0; k++) {
    const column = Math.floor(reasons[k] / FAULTS.length);
    const [name, fault] = [nameOf(column), FAULTS[reasons[k] % FAULTS.length]];
    if (fault === "odd") odd.push(column);
    else if (fault === "shape") phrases.push(`shape: odd near ${name}`);
    else phrases.push(fault.startsWith("magnitude") ? fault : `${name} ${fault}`);
  }
  const combined = odd.map(nameOf);
  if (odd.length === 1) combined.push(columns === 2 ? nameOf(1 - odd[0]) : "the rest");
  if (odd.length > 0) phrases.push(`odd combination of ${combined.slice(0, -1).join(", ")} and ${combined.at(-1)}`);
  return phrases.join("; ");
}

/** What is odd about a curve: its level, or its shape. */
export type CurveFault = "magnitude" | "shape";

export function curveFaultIn(reason: string): CurveFault {
  return reason.startsWith("magnitude") ? "magnitude" : "shape";
}
