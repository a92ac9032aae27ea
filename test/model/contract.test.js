import { expect, test } from "vitest";
import { methods, methodVariants } from "../../dist/classify/methods.js";
import { notions, notionVariants } from "../../dist/depth/notions.js";
import { fits } from "../support/calls.js";
import { describeContract } from "../support/contract.js";

test.each([
  ...Object.keys(notions).map((name) => [name, notions[name], notionVariants[name]]),
  ...Object.keys(methods).map((name) => [name, methods[name], methodVariants[name]]),
])("the variants of %s start with its defaults, and have each of its solvers", (_, { options }, variants) => {
  const [first, ...others] = Object.values(variants);
  expect(first.options).toBeUndefined();
  const otherSolvers = options.entries.solver?.wrapped.options.slice(1) ?? [];
  expect(others.map((variant) => variant.options.solver)).toEqual(expect.arrayContaining(otherSolvers));
});

for (const call of fits) describeContract(call);
