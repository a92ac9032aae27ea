// The work that is timed, on this thread. It runs in Node and in a page alike.
import * as datadepth from "datadepth";
import { firstRows, twoClasses } from "../harness/samples.js";
import { features } from "./features.js";

export const MOST_POINTS = 256;

export function makeProblem(recipe) {
  const { rows, columns, shape } = recipe;
  const points = twoClasses(MOST_POINTS, columns, { shape, seed: 2 }).x;
  return { ...twoClasses(rows, columns, { shape }), points, recipe };
}

/** In milliseconds: the least of a few runs, or the mean of many where a browser's clock would be too coarse. */
export async function time(run) {
  let least = Infinity;
  for (let tries = 0, spent = 0; tries === 0 || (tries < 3 && spent < 30); tries++) {
    const started = performance.now();
    let runs = 0;
    do {
      const result = run();
      if (result instanceof Promise) await result;
      runs++;
    } while (performance.now() - started < 1);
    spent += performance.now() - started;
    least = Math.min(least, (performance.now() - started) / runs);
  }
  return least;
}

/** Times a whole job: a call, or a fit and then `count` points. */
export function timeJob(name, problem, count) {
  const { method, argumentsOf, fit, score, options } = features[name];
  const given = argumentsOf?.(problem);
  const points = firstRows(problem.points, count);
  return time(() => (given ? datadepth[method](...given) : fit(datadepth, problem, options)[score](points)));
}
