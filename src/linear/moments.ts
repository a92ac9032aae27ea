import { kernels } from "../engine/instance.js";
import { copyDoubles, doubles, readDoubles, withScratch } from "../engine/memory.js";
import type { Sample } from "../input/points.js";

/** A centre for each group, and one d × d scatter matrix for them all. */
export interface Scatter {
  centers: Float64Array[];
  matrix: Float64Array;
  /** For the MCD, how many of the rows it rests on. */
  support?: { kept: number; rows: number };
}

/** The groups' means, and their pooled covariance. */
export function momentScatter(groups: readonly Sample[], freedom: number): Scatter {
  const { columns } = groups[0];
  const matrix = new Float64Array(columns * columns);
  const centers = groups.map(({ data, rows }) =>
    withScratch(() => {
      const mean = doubles(columns);
      const products = doubles(matrix.length);
      kernels().moments(copyDoubles(data), rows, columns, mean, products);
      const sums = readDoubles(products, matrix.length);
      for (let cell = 0; cell < matrix.length; cell++) matrix[cell] += sums[cell] / freedom;
      return readDoubles(mean, columns);
    }),
  );
  return { centers, matrix };
}
