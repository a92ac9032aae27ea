// The kinds of data that real tables are made of, as seeded samples for the tests and the survey.
// Each kind is made from standard normal rows, so a result can be compared with the one on those plain rows.
import { drawsFrom } from "../../bench/harness/samples.js";

export { drawsFrom };

const sum = (values) => values.reduce((total, value) => total + value, 0);
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
const cells = (change) => (rows, draw) => rows.map((row) => row.map((value, j) => change(value, j, draw)));
const eachRow = (change) => (rows, draw) => rows.map((row, i) => change(row, draw, i));

/** The logistic curve that is within 0.01 of the normal distribution function. */
const normalShare = (z) => 1 / (1 + Math.exp(-1.702 * z));

function poissonQuantile(share, rate) {
  let count = 0;
  for (let mass = Math.exp(-rate), below = mass; below < share && mass > 1e-12; below += mass) mass *= rate / ++count;
  return count;
}

/** Five-point scales that share a factor. A `center` of 4 puts 35% on the commonest value, and one of 5.3 puts 80%. */
const ratings = (center) =>
  eachRow((row, draw) => {
    const factor = draw.normal();
    return row.map((value) => clamp(Math.round(center + 0.7 * factor + 0.6 * value), 1, 5));
  });

/** Normal quantiles that leave 50%, 20%, 6% and 1% above them. */
const FLAG_THRESHOLDS = [0, 0.8416, 1.5548, 2.3263];

const percentages = (digits) =>
  eachRow((row) => {
    const parts = row.map((value) => Math.exp(0.4 * value));
    return parts.map((part) => Number(((100 * part) / sum(parts)).toFixed(digits)));
  });

/** Group g is moved to a point of its own, at least 12 standard deviations from the others. */
const groups = (count) =>
  eachRow((row, draw) => {
    const group = Math.floor(count * draw.uniform());
    const place = row.length === 1 ? [group] : [group % 3, 2 * Math.floor(group / 3) + ((group % 3) % 2)];
    return row.map((value, j) => value + 12 * place[j % place.length]);
  });

export const CODES = [-999, 9999, 9999999, 9.97e36];

const coded = (code, share) => cells((value, _, draw) => (draw.uniform() < share ? code : value));
const oneCode = (code) => (rows) => rows.with(rows.length >> 1, rows[rows.length >> 1].with(0, code));

const NEW_YEAR_2024 = 1_704_067_200_000;
const MONTH = 30 * 86_400_000;

/**
 * `make(rows, draw)` turns normal rows into the kind's. The other members say what a test may expect:
 *
 *   coded       some cells are codes for a missing value
 *   dependent   one column follows from the others, so the covariance is singular
 *   discrete    the columns take few values
 *   skewed      distances mean more on the log scale
 */
export const ordinaryKinds = {
  normal: { make: (rows) => rows },
  ratings: { make: ratings(4), discrete: true },
  "top-heavy ratings": { make: ratings(5.3), discrete: true },
  flags: { make: cells((value, j) => Number(value > FLAG_THRESHOLDS[j % 4])), discrete: true },
  "a rare flag": { make: eachRow((row) => row.with(-1, Number(row.at(-1) > FLAG_THRESHOLDS[2]))) },
  dummies: {
    make: eachRow((row) => {
      const levels = Math.min(3, row.length);
      const level = Math.min(Math.floor(levels * normalShare(row.at(-1))), levels - 1);
      return row.map((value, j) => (j < row.length - levels ? value : Number(row.length - 1 - j === level)));
    }),
    dependent: true,
  },
  counts: { make: cells((value) => poissonQuantile(normalShare(value), 3)), discrete: true },
  "zero-inflated counts": {
    make: cells((value) => (value < FLAG_THRESHOLDS[1] ? 0 : poissonQuantile(5 * normalShare(value) - 4, 3))),
    discrete: true,
  },
  lognormal: { make: cells((value) => Math.exp(value)), skewed: true },
  "very skewed": { make: cells((value) => Math.exp(2 * value)), skewed: true },
  exponential: { make: cells((value) => -Math.log(normalShare(-value))), skewed: true },
  t3: {
    make: eachRow((row, draw) => {
      const divisor = Math.sqrt((draw.normal() ** 2 + draw.normal() ** 2 + draw.normal() ** 2) / 3);
      return row.map((value) => value / divisor);
    }),
  },
  ...Object.fromEntries(
    CODES.flatMap((code) => [
      [`one code ${code}`, { make: oneCode(code), coded: true }],
      [`codes ${code}`, { make: coded(code, 0.05), coded: true }],
    ]),
  ),
  "a total": { make: eachRow((row) => row.with(-1, sum(row.slice(0, -1)))), dependent: true },
  "percentages to 2 digits": { make: percentages(2), dependent: true },
  "percentages to 4 digits": { make: percentages(4), dependent: true },
  "percentages to 10 digits": { make: percentages(10), dependent: true },
  "a ratio": {
    make: eachRow((row) => {
      const height = Math.round(170 + 9 * row[0]);
      const weight = Math.round(72 * Math.exp(0.1 * row[0] + 0.15 * (row[1] ?? 0)));
      const body = [height, weight, Number((weight / (height / 100) ** 2).toFixed(1))];
      return row.map((value, j) => body[j] ?? value);
    }),
  },
  "start and end times": {
    make: eachRow((row, draw) => {
      const start = NEW_YEAR_2024 + Math.floor(MONTH * draw.uniform());
      const times = [start, start + Math.round(500 + 60 * (row[1] ?? 0))];
      return row.map((value, j) => times[j] ?? value);
    }),
  },
  "places in one town": {
    make: cells((value, j) => (j < 2 ? Number(([48.8566, 2.3522][j] + 0.01 * value).toFixed(6)) : value)),
  },
  "two groups": { make: groups(2) },
  "three groups": { make: groups(3) },
  "ten groups": { make: groups(10) },
  "every row twice": { make: (rows) => rows, source: (i) => i >> 1 },
  "a tenth identical": { make: (rows) => rows, source: (i) => (i % 10 === 0 ? 0 : i) },
  "a class of 2%": { make: (rows) => rows, label: (i) => Number(i % 50 === 1) },
  "a class of two rows": { make: (rows) => rows, label: (i) => Number(i === 1 || i === 3) },
  wide: { make: (rows) => rows, columns: (rows) => rows + 10, dependent: true },
};

/** The names of the kinds whose members pass a test: `kindsWhere(({ coded }) => !coded)`. */
export const kindsWhere = (test) => Object.keys(ordinaryKinds).filter((name) => test(ordinaryKinds[name], name));

/**
 * A list of rows `x` of one kind, the normal rows `plain` that they were made from, and their `labels`, 0 or 1. The plain
 * rows of class 1 are moved by `shift` in every column. "wide" has more columns than rows, unless `columns` is more still.
 */
export function ordinarySample(name, rows, columns, { seed = 1, shift = 0 } = {}) {
  const { make, source = (i) => i, label = (i) => i % 2, columns: widened = () => 0 } = ordinaryKinds[name];
  const draw = drawsFrom(seed);
  const length = Math.max(columns, widened(rows));
  const drawn = Array.from({ length: rows }, (_, i) => Array.from({ length }, () => draw.normal() + shift * label(i)));
  const plain = drawn.map((_, i) => drawn[source(i)]);
  return { x: make(plain, draw), plain, labels: plain.map((_, i) => label(source(i))) };
}

/** The rows with a `share` of their cells replaced by a code for a missing value. */
export const withCodes = (rows, code, share, seed = 1) => coded(code, share)(rows, drawsFrom(seed + 0.5));
