// The work that is timed, on this thread. It runs in Node and in a page alike.
import * as datadepth from "datadepth";
import { ordinaryKinds, ordinarySample } from "../../test/support/ordinary.js";
import { firstRows, shapes, twoClasses } from "../harness/samples.js";
import { leastTimes } from "../harness/timing.js";
import { features } from "./features.js";
import { frameForms, objectsOf } from "./frames.js";

export const MOST_POINTS = 256;

/** The benchmarks' shapes, the kinds of data that real tables are made of, and the forms of a frame. */
export const shapeNames = Object.keys({ ...shapes, ...ordinaryKinds, ...frameForms });

function draw(shape, rows, columns, seed) {
  if (shape in frameForms) return draw("normal", rows, columns, seed);
  if (shape in shapes) return twoClasses(rows, columns, { shape, seed });
  const { x, labels } = ordinarySample(shape, rows, columns, { seed, shift: 1 });
  return { x: { data: new Float64Array(x.flat()), columns: x[0].length }, labels };
}

/** A kind that sets its own number of columns is drawn only at the sizes that have it. */
export const suits = ({ rows, columns, shape }) => (ordinaryKinds[shape]?.columns?.(rows) ?? 0) <= columns;

/** `x` and `points` are flat. `data` and `firstPoints` give them in the shape's own form. */
export function makeProblem(recipe) {
  const { rows, columns, shape } = recipe;
  // So many rows would be wider than the data.
  const points = draw(ordinaryKinds[shape]?.columns ? "normal" : shape, MOST_POINTS, columns, 2).x;
  const { x, labels } = draw(shape, rows, columns, 1);
  const inForm = (flat) => frameForms[shape]?.(objectsOf(flat)) ?? flat;
  return { x, labels, points, recipe, data: inForm(x), firstPoints: (count) => inForm(firstRows(points, count)) };
}

/** In milliseconds. A run that takes longer than the limit is not repeated. */
export const time = async (run) => (await leastTimes([run], { limit: 30 }))[0];

/** Times a whole job: a call, or a fit and then `count` points. */
export function timeJob(name, problem, count) {
  const { method, argumentsOf, score } = features[name];
  const given = argumentsOf(problem);
  const points = score && problem.firstPoints(count);
  return time(() => (score ? datadepth[method](...given)[score](points) : datadepth[method](...given)));
}
