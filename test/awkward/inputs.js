// Legal data of awkward kinds. Each takes 24 ordinary rows and spoils them.
import { toRows, twoClasses } from "../support/data.js";

export const ordinary = (columns, rows = 24, shape = "rounded") => toRows(twoClasses(rows, columns, { shape }).x);

const cells = (change) => (rows) => rows.map((row, i) => row.map((value, j) => change(value, i, j, row)));
const lastColumn = (change) => cells((value, i, j, row) => (j === row.length - 1 ? change(value, i, row) : value));
const sumOfOthers = (row) => row.slice(0, -1).reduce((sum, value) => sum + value, 0);

/** Data of full rank, which everything must take. */
export const regular = {
  "times 1e99": cells((value) => value * 1e99),
  "times 1e-99": cells((value) => value * 1e-99),
  "columns of 1e99 and 1e-99": cells((value, _, j) => value * (j % 2 ? 1e-99 : 1e99)),
  "timestamps in milliseconds": cells((value) => 1.7e12 + Math.round(1e4 * value)),
  "each row three times": (rows) => [...rows, ...rows, ...rows],
};

/** Data that a method which inverts a scatter matrix may refuse. */
export const degenerate = {
  "a row near 1e15": (rows) => [...rows, rows[0].map((_, j) => 1e15 + j)],
  "rows at ±1e100": (rows) => [...rows, rows[0].map(() => 1e100), rows[1].map((_, j) => (j % 2 ? 1e100 : -1e100))],
  "identical rows": cells((_, i, j) => 0.1 + j),
  "nothing but 0 and −0": cells((_, i) => (i % 3 ? 0 : -0)),
  "two distinct rows, one a class": cells((_, i, j) => (i % 2) * (j + 0.1)),
  "the same rows in both classes": (rows) => rows.map((_, i) => rows[i >> 1]),
  "rows on a line": cells((_, i, j, row) => row[0] * (j + 1)),
  "a constant column": lastColumn(() => 0.3),
  "a rare 0/1 column": lastColumn((_, i) => Number(i % 11 === 0)),
  "a column that is the sum of the others": lastColumn((_, i, row) => sumOfOthers(row)),
  "two rows in three on a hyperplane": lastColumn((value, i, row) => (i % 3 ? sumOfOthers(row) : value)),
  "two rows in three identical": cells((value, i) => (i % 3 ? 1 : value)),
  ...Object.fromEntries(
    [1e-9, 1e-11, 1e-12, 1e-13].map((thickness) => [
      `a slab ${thickness} thick`,
      lastColumn((value, i, row) => sumOfOthers(row) + thickness * value),
    ]),
  ),
  "a spread of a few last bits": cells((value) => 1 + Math.round(3 * value) * Number.EPSILON),
  "a spread of 1e-99 and a row at 1e100": cells((value, i) => (i === 5 ? 1e100 : value * 1e-99)),
  "every magnitude from 1e-96 to 1e88": cells((value, i) => value * 10 ** (8 * i - 96)),
};

/** Data that anything may refuse, if it says why. */
export const scant = {
  "one row": (rows) => rows.slice(0, 1),
  "two rows": (rows) => rows.slice(0, 2),
  "three rows": (rows) => rows.slice(0, 3),
  "five rows": (rows) => rows.slice(0, 5),
  "times 1e-200": cells((value) => value * 1e-200),
  "a cell of 5e-324 among zeros and ones": lastColumn((_, i) => (i === 3 ? 5e-324 : Number(i > 20))),
  "subnormal numbers": cells((value) => value * 1e-320),
};

/** Rows of the data, a point between two, the origin, and points at the extremes of size. */
export function probes(data) {
  const [first, last] = [data[0], data.at(-1)];
  return [
    first,
    last,
    first.map((value, j) => (value + last[j]) / 2),
    first.map(() => 0),
    first.map(() => 1e100),
    first.map((_, j) => (j % 2 ? 1e100 : -1e100)),
    first.map(() => 5e-324),
  ];
}
