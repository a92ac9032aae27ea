// Every way to call the library, from its own tables of operations and of kinds of model. The tests and the survey start
// from these lists, so that neither can miss a function.
//
// A call has a `name` such as "halfspace:smoothed", the `method` of the library or of a pool that it calls, that method's
// `parameters` and `options`, and the traits of its variant (src/model/variant.ts). A fit also has its `kind`.
import { notionVariants } from "../../dist/depth/notions.js";
import { kinds } from "../../dist/kinds.js";
import { operations } from "../../dist/operations.js";

export const fitsOf = (kind) =>
  Object.entries(kind.variants).map(([name, variant]) => ({
    name,
    method: kind.fitName,
    parameters: kind.parameters,
    kind,
    ...variant,
  }));

export const fits = Object.values(kinds).flatMap(fitsOf);

export const functionCalls = Object.entries(operations).flatMap(([method, { parameters, columns, notion, variants }]) =>
  // A depth's other variants are among the fits.
  Object.entries(variants ?? { default: notion ? Object.values(notionVariants[notion])[0] : {} }).map(
    ([name, variant], i) => ({
      name: i === 0 ? method : `${method}:${name}`,
      method,
      parameters,
      columns,
      notion,
      ...variant,
    }),
  ),
);

export const calls = [...fits, ...functionCalls];

/** A call's arguments for a problem. `makers` has a function of the problem for each name of a parameter. */
export function argumentsOf({ parameters, options }, makers, problem) {
  return [...parameters.map((parameter) => makers[parameter](problem)), ...(options ? [options] : [])];
}
