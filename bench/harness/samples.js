// Seeded samples for the benchmarks and the tests, as flat points.
import { randomLcg, randomNormal } from "d3-random";

/** Each shape turns a standard normal row into its own kind, in place. */
export const shapes = {
  normal() {},
  rounded(row) {
    row.forEach((value, j) => (row[j] = Math.round(10 * value) / 10));
  },
  /** Five-point scales. */
  scale(row) {
    row.forEach((value, j) => (row[j] = Math.max(1, Math.min(5, Math.round(3 + value)))));
  },
  /** Elliptical Cauchy. */
  heavy(row, normal) {
    const divisor = Math.abs(normal());
    row.forEach((value, j) => (row[j] = value / divisor));
  },
  /** A correlation of 0.99 between any two columns. */
  correlated(row, normal) {
    const common = Math.sqrt(0.99) * normal();
    row.forEach((value, j) => (row[j] = common + 0.1 * value));
  },
  /** Normal, in the order of the first column. */
  sorted() {},
  /** Three tight clusters. */
  clustered(row, normal) {
    const cluster = Math.round(Math.max(-1, Math.min(1, normal())));
    row.forEach((value, j) => (row[j] = 0.1 * value + (j % 2 === 0 ? cluster : cluster * cluster) * 2));
  },
};

/** Seeded sources of uniform and of standard normal numbers. */
export function drawsFrom(seed) {
  // The generator's first draws follow its seed closely, so spread the seeds out.
  const uniform = randomLcg((seed * 0.6180339887498949) % 1);
  return { uniform, normal: randomNormal.source(uniform)() };
}

export function sample(rows, columns, { shape = "normal", seed = 1 } = {}) {
  const { normal } = drawsFrom(seed);
  const data = new Float64Array(rows * columns);
  for (let i = 0; i < rows; i++) {
    const row = data.subarray(i * columns, (i + 1) * columns);
    for (let j = 0; j < columns; j++) row[j] = normal();
    shapes[shape](row, normal);
  }
  if (shape === "sorted")
    data.set(
      toRows({ data, columns })
        .sort(([a], [b]) => a - b)
        .flat(),
    );
  return { data, columns };
}

/** Rows of classes 0, 1, … in turn, each moved from the one before by `shift` in every column. */
export function inClasses(classes, rows, columns, { shift = 1, ...options } = {}) {
  const x = sample(rows, columns, options);
  const labels = Array.from({ length: rows }, (_, i) => i % classes);
  x.data.forEach((value, cell) => (x.data[cell] = value + shift * labels[Math.floor(cell / columns)]));
  return { x, labels };
}

export const twoClasses = (rows, columns, options) => inClasses(2, rows, columns, options);

export function firstRows({ data, columns }, rows) {
  return { data: data.subarray(0, rows * columns), columns };
}

export function toRows({ data, columns }) {
  return Array.from({ length: data.length / columns }, (_, i) =>
    Array.from(data.subarray(i * columns, (i + 1) * columns)),
  );
}
