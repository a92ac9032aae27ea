// Means and covariances, and the whitening that they give.
import { kernels } from "../engine/instance.js";
import { copyDoubles, copySample, doubles, readDoubles, viewDoubles, withScratch } from "../engine/memory.js";
import type { Sample } from "../input/points.js";
import { loadResiduals } from "./columns.js";

/** A centre for each group, and one d × d scatter matrix for them all. */
export interface Scatter {
  centers: Float64Array[];
  matrix: Float64Array;
  /** Lower triangular; it maps the scatter to the identity. It has a row of zeros for each of `dependentColumns`. */
  whitener: Float64Array;
  /** For the MCD, how many of the rows it rests on. */
  support?: { kept: number; rows: number };
}

/** The columns that are constant or, up to the rounding of the data, follow from those before them. */
export function dependentColumns({ centers, whitener }: Scatter): number[] {
  const columns = centers[0].length;
  const dependent: number[] = [];
  for (let j = 0; j < columns; j++) if (whitener[j * columns + j] === 0) dependent.push(j);
  return dependent;
}

/** The groups' means, and their pooled covariance on so many degrees of `freedom`. */
export function momentScatter(groups: readonly Sample[], freedom: number): Scatter {
  const { columns } = groups[0];
  const matrix = new Float64Array(columns * columns);
  const centers = groups.map((group) =>
    withScratch(() => {
      const mean = doubles(columns);
      const products = doubles(matrix.length);
      kernels().moments(copySample(group), mean, products);
      const sums = viewDoubles(products, matrix.length);
      for (let cell = 0; cell < matrix.length; cell++) matrix[cell] += sums[cell] / freedom;
      return readDoubles(mean, columns);
    }),
  );
  return withScratch(() => {
    const scatter = copyDoubles(matrix);
    const whitener = doubles(matrix.length);
    kernels().invertRoot(scatter, columns, whitener);
    if (kernels().hasThinDirection(scatter, columns, whitener)) {
      const sizes = centers[0].map((_, j) => centers.reduce((most, center) => Math.max(most, Math.abs(center[j])), 0));
      const { cells, count } = loadResiduals(groups, centers);
      kernels().whitenResiduals(
        kernels().sampleOf(cells, count / columns, columns),
        copyDoubles(sizes),
        scatter,
        freedom,
        whitener,
      );
    }
    return { centers, matrix, whitener: readDoubles(whitener, matrix.length) };
  });
}
