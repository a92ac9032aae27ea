// No call, whether it answers or refuses, leaves anything behind in the kernels' memory but the models that stay resident.
import * as datadepth from "datadepth";
import { expect, test } from "vitest";
import { kernels } from "../../dist/engine/instance.js";
import { argumentsFor, calls, queriesFor } from "../support/calls.js";
import { degenerate, ordinary } from "./inputs.js";

const samples = (columns) =>
  [(rows) => rows, degenerate["a column that is the sum of the others"], degenerate["a row near 1e15"]].map((spoil) =>
    spoil(ordinary(columns)),
  );

function attempt(work) {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof datadepth.InputError)) throw error;
  }
}

/** The bytes that `work` leaves in use. */
function leftBy(work) {
  const before = kernels().mark();
  attempt(work);
  return kernels().mark() - before;
}

test.each(calls.filter(({ method }) => method !== "crossValidate"))("$name leaves memory flat", (call) => {
  for (const data of (call.columns ? [call.columns] : [2, 3]).flatMap(samples)) {
    const run = () => datadepth[call.method](...argumentsFor(call, { data }));
    expect(leftBy(run)).toBe(0);
    const model = call.kind && attempt(run);
    if (!model) continue;
    const score = () => Object.keys(call.kind.outputs).map((output) => model[output](queriesFor(call, data)));
    // A model of curves becomes resident when it is used again.
    for (let use = 0; use < 2; use++) attempt(score);
    expect(leftBy(score)).toBe(0);
  }
});

test("the models of crossValidate's folds stay resident only up to 4 MiB", () => {
  const x = ordinary(10, 2000, "normal");
  const labels = x.map((_, i) => i % 2);
  const start = kernels().mark();
  // Each call makes five models of over 128 kB.
  for (let call = 0; call < 20; call++) {
    datadepth.crossValidate(x, labels, { method: "knn", k: 1, folds: 5, repeats: 1 });
    expect(kernels().mark() - start).toBeLessThan(5 * 2 ** 20);
  }
});
