// Arguments for every call of the library, made from a list of rows, and the numbers in what comes back.
import { argumentsOf, calls as allCalls } from "../../bench/harness/calls.js";
import { readDepthOptions } from "../../dist/depth/notions.js";

/** The most directions and samples that a test needs to draw. */
const FEW_DRAWS = { directions: 50, samples: 200 };

function withFewDraws(options) {
  if (options?.depth) return { ...options, depth: withFewDraws(options.depth) };
  if (!options?.notion) return options;
  const settled = readDepthOptions(options);
  return { ...options, ...Object.fromEntries(Object.entries(FEW_DRAWS).filter(([key]) => key in settled)) };
}

export const calls = allCalls.map((call) => ({ ...call, options: withFewDraws(call.options) }));
export const fits = calls.filter(({ kind }) => kind);

const half = (data, which) => data.filter((_, i) => i % 2 === which);

/** Classes take the rows in turn. A response is the last column, and the fits are level, at the points' last values. */
const makers = {
  data: ({ data }) => data,
  points: ({ data, points = data }) => points,
  x: ({ data, hasResponse }) => (hasResponse ? data.map((row) => row.slice(0, Math.max(row.length - 1, 1))) : data),
  y: ({ data }) => data.map((row) => row.at(-1)),
  labels: ({ data, labels }) => labels ?? Array.from(data, (_, i) => i % 2),
  fits: ({ data, points = data }) =>
    points.map((point) => [point.at(-1), ...point.map(() => 0)].slice(0, Math.max(point.length, 2))),
  first: ({ data }) => half(data, 0),
  second: ({ data }) => half(data, 1),
  direction: ({ data }) => data[0].map(() => 1),
  steepness: () => 3,
  u: ({ data }) => Array.from(data[0], (_, j) => (j === 0 ? 0.5 : 0)),
  levels: () => [0.01, 0.2, 0.4, 1],
};

/** `problem` has `data`, and may have `points` and `labels`. */
export const argumentsFor = (call, problem) =>
  argumentsOf(call, makers, { ...problem, hasResponse: call.parameters.includes("y") });

/** The points as a model from these arguments takes them: without the response, if it has one. */
export const queriesFor = (call, points) => argumentsFor(call, { data: points })[0];

/** Every number in a result, however deep. */
export function numbersIn(value) {
  if (typeof value === "number") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(numbersIn) : [];
}
