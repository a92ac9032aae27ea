// Every kind of model that has a saved form of its own, and what a kept file records of it.
import { fitClassifier, fitDepth } from "datadepth";
import { methods } from "../../dist/classify/methods.js";
import { notions } from "../../dist/depth/notions.js";
import { toRows, twoClasses } from "../support/data.js";

export const folder = new URL("../fixtures/models-v1/", import.meta.url);

const problem = twoClasses(45, 2, { shape: "rounded" });
const x = { ...problem.x, names: ["width", "height"] };
const labels = problem.labels.map((label, i) => (i % 3 === 0 ? "c" : ["a", "b"][label]));
export const points = toRows(twoClasses(6, 2, { shape: "rounded", seed: 2 }).x);

/** One kind for each entry of a registry, and for each of its solvers. */
function kindsOf(registry, key, fit) {
  return Object.entries(registry).flatMap(([name, { options }]) =>
    (options.entries.solver?.wrapped?.options ?? [undefined]).map((solver) => ({
      file: `${[key, name, solver].filter(Boolean).join("-")}.json`,
      fit: () => fit({ [key]: name, solver }),
    })),
  );
}

export const kinds = [
  ...kindsOf(notions, "notion", (options) => fitDepth(x, options)),
  ...kindsOf(methods, "method", (options) => fitClassifier(x, labels, options)),
];

export function answers(model, at) {
  if (model.kind === "depth") return { values: [...model.depth(at)] };
  return { values: [...model.scores(at).data], predicted: model.predict(at) };
}
