// The log scales of very skewed columns (assembly/cluster/log-scales.ts).
import { kernels } from "../engine/instance.js";
import { copyDoubles, copySample, doubles, readDoubles, withScratch } from "../engine/memory.js";
import type { Doubles } from "../engine/pointers.js";
import type { Sample } from "../input/points.js";

/** x ↦ asinh((x − origin) / unit), for each column whose unit is not 0. */
export interface LogScales {
  origins: Float64Array;
  units: Float64Array;
}

export function findLogScales(sample: Sample): LogScales {
  const { columns } = sample;
  return withScratch(() => {
    const [origins, units] = [columns, columns].map(doubles);
    kernels().findLogScales(copySample(sample), origins, units);
    return { origins: readDoubles(origins, columns), units: readDoubles(units, columns) };
  });
}

/** Gives a function that writes over a block of points. */
export function loadLogScales(scales: LogScales): (points: Doubles, count: number) => void {
  const [origins, units] = [scales.origins, scales.units].map(copyDoubles);
  return (points, count) => kernels().toLogScales(points, count, scales.units.length, origins, units);
}

export function toLogScales(sample: Sample, scales: LogScales): Sample {
  if (scales.units.every((unit) => unit === 0)) return sample;
  return withScratch(() => {
    const cells = copyDoubles(sample.data);
    loadLogScales(scales)(cells, sample.rows);
    return { ...sample, data: readDoubles(cells, sample.data.length) };
  });
}

export function fromLogScales(point: Float64Array, { origins, units }: LogScales): Float64Array {
  const { exp } = kernels();
  return point.map((value, j) => (units[j] > 0 ? origins[j] + (units[j] * (exp(value) - exp(-value))) / 2 : value));
}
