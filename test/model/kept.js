// The saved models that are kept from each version of the format, and what a kept file records of its model.
import { argumentsFor, fits, queriesFor } from "../support/calls.js";
import { toRows, twoClasses } from "../support/data.js";

export const folderOf = (version) => new URL(`../fixtures/models-v${version}/`, import.meta.url);

const problem = twoClasses(45, 2, { shape: "rounded" });
const labels = problem.labels.map((label, i) => (i % 3 === 0 ? "c" : ["a", "b"][label]));
const points = toRows(twoClasses(6, 2, { shape: "rounded", seed: 2 }).x);

/** A file for each variant of each kind. */
export const keptFiles = fits.map((call) => ({
  file: `${call.name.replace(":", "-")}.json`,
  record() {
    const [rows, ...others] = argumentsFor(call, { data: toRows(problem.x), labels });
    const columns = rows[0].length;
    const x = { data: new Float64Array(rows.flat()), columns, names: ["width", "height"].slice(0, columns) };
    const model = call.kind.fit(call.kind.read(x, ...others));
    const at = queriesFor(call, points);
    return { model, points: at, answers: answersOf(model, Object.keys(call.kind.outputs), at) };
  },
}));

/** The results of the named methods, as JSON holds them. */
export function answersOf(model, outputs, at) {
  const results = Object.fromEntries(outputs.map((name) => [name, model[name](at)]));
  return JSON.parse(JSON.stringify(results, (_, value) => (ArrayBuffer.isView(value) ? [...value] : value)));
}
