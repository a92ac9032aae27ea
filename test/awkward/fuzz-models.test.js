import { InputError, loadModel } from "datadepth";
import fc from "fast-check";
import { expect, test } from "vitest";
import { argumentsFor, fits, numbersIn, queriesFor } from "../support/calls.js";
import { ordinary, probes } from "./inputs.js";

/** Every member of a JSON value, as its holder and its key. A list of numbers counts as one. */
function* members(holder) {
  for (const [key, value] of Object.entries(holder)) {
    yield [holder, key];
    if (typeof value === "object" && value !== null && typeof value[0] !== "number") yield* members(value);
  }
}

const number = fc.constantFrom(0, 1, -1, 2, 3, 0.5, 1e4, 1e100, -1e100, 1e200, 1e308, -1e308, 1e-200, 5e-324);

/** Most of these leave a model that loads, which is the harder case. */
const edits = [
  (list, value) => list.fill(value),
  (list, value, place) => list.with(place % list.length, value),
  (list, value) => list.map((entry) => entry * value),
  (list, _, place) => list.slice(0, 6 * (1 + (place % 3))),
  (list) => [...list, ...list],
  (list) => list.toReversed(),
];

function spoil(saved, { member, edit, value, place }) {
  const all = [...members(saved)].filter(([holder, key]) => typeof holder[key] === "number" || holder[key]?.at);
  const [holder, key] = all[member % all.length];
  holder[key] = Array.isArray(holder[key]) && holder[key].length > 0 ? edit(holder[key], value, place) : value;
}

const change = fc.record({ member: fc.nat(), edit: fc.constantFrom(...edits), value: number, place: fc.nat() });

/** Edits a saved model in many ways, and returns how often it still answered. */
function fuzz(fitted, { outputs }, points) {
  const text = JSON.stringify(fitted);
  let answered = 0;
  const property = fc.property(fc.array(change, { minLength: 1, maxLength: 3 }), (changes) => {
    const saved = JSON.parse(text);
    for (const one of changes) spoil(saved, one);
    try {
      const model = loadModel(saved);
      const results = Object.keys(outputs).map((name) => model[name](points));
      const isSound = model.kind === "depth" ? (depth) => depth >= 0 && depth <= 1 : Number.isFinite;
      expect(numbersIn(results).every(isSound)).toBe(true);
      expect(results.flat()).not.toContain(undefined);
      answered++;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  });
  fc.assert(property, { numRuns: 300 });
  return answered;
}

const fit = (call, args) => call.kind.fit(call.kind.read(...args));

test.each(fits)("an edited model of $name is refused, or gives numbers", (call) => {
  let answered = 0;
  for (const columns of [1, 2, 3]) {
    const x = ordinary(columns);
    const model = fit(call, argumentsFor(call, { data: x, labels: x.map((_, i) => i % 3) }));
    answered += fuzz(model, call.kind, queriesFor(call, probes(x)));
  }
  expect(answered).toBeGreaterThan(5);
});

const frame = ordinary(2, 60).map(([width, height], i) => ({
  width: i % 7 === 3 ? null : width,
  height,
  colour: ["red", "green", "blue"][i % 3],
}));

// The first variant of each kind has its default options.
test.each(fits.filter((call, i) => call.kind !== fits[i - 1]?.kind))(
  "so is one that $method made from a frame with gaps and categories",
  (call) => {
    const [, ...others] = argumentsFor(call, { data: ordinary(3, frame.length) });
    const complete = frame.filter(({ width }) => width !== null).slice(0, 4);
    expect(fuzz(fit(call, [frame, ...others]), call.kind, complete)).toBeGreaterThan(5);
  },
);
