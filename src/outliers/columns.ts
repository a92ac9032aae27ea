// Each column's centre and scales (assembly/outliers/columns.ts), by which the methods standardise rows.
import * as v from "valibot";
import { scoreAll } from "../engine/blocks.js";
import { kernels } from "../engine/instance.js";
import { copyDoubles, copySample, doubles, readDoubles, withScratch } from "../engine/memory.js";
import type { Pointer } from "../engine/pointers.js";
import type { Sample } from "../input/points.js";
import { savedNumbers } from "../model/format.js";

export interface ColumnScales {
  /** Each column's median. */
  centers: Float64Array;
  /** Its standard deviation without wild values. */
  scales: Float64Array;
  /** Its robust standard deviations below and above the median, in pairs, in units of the scale. */
  sides: Float64Array;
}

export interface ColumnDescription {
  scales: ColumnScales;
  /** The noise that would blur each column's ties, in units of its scale. */
  noises: Float64Array;
  /** In pairs, the values below and above which a column's are wild. */
  limits: Float64Array;
  /** The number of columns that are not constant. */
  varying: number;
}

export function describeColumns(sample: Sample): ColumnDescription {
  const { columns } = sample;
  return withScratch(() => {
    const [centers, scales, noises, sides, limits] = [1, 1, 1, 2, 2].map((each) => doubles(each * columns));
    const described = kernels().columnsOf(columns, centers, scales, sides);
    const varying = kernels().describeColumns(copySample(sample), described, noises, limits);
    return {
      scales: {
        centers: readDoubles(centers, columns),
        scales: readDoubles(scales, columns),
        sides: readDoubles(sides, 2 * columns),
      },
      noises: readDoubles(noises, columns),
      limits: readDoubles(limits, 2 * columns),
      varying,
    };
  });
}

/** A caller that lets a kernel change the sides gives their place. */
export function loadColumns(columns: ColumnScales, sides = copyDoubles(columns.sides)): Pointer<"Columns"> {
  const { centers, scales } = columns;
  return kernels().columnsOf(centers.length, copyDoubles(centers), copyDoubles(scales), sides);
}

/** 1 for each row with a value beyond the `limits`, and 0 for the others. */
export function wildRows(sample: Sample, limits: Float64Array): Float64Array {
  return withScratch(() => {
    const loaded = copyDoubles(limits);
    return scoreAll(sample, (block, count, out) => kernels().markWildRows(block, count, sample.columns, loaded, out));
  });
}

export function savedPositives(length: number): v.GenericSchema<unknown, Float64Array> {
  return v.pipe(
    savedNumbers(length),
    v.check((values) => values.every((value) => value > 0), "expected only positive numbers"),
  );
}

export function savedColumns(columns: number): v.GenericSchema<unknown, ColumnScales> {
  return v.strictObject({
    centers: savedNumbers(columns),
    scales: savedPositives(columns),
    sides: savedPositives(2 * columns),
  });
}
