import { kernels } from "../engine/instance.js";
import type { Doubles } from "../engine/pointers.js";
import { InputError } from "../input/errors.js";

/** A saved model may hold any finite numbers, and only using it shows whether their products overflow. */
export function checkResults(results: Doubles, count: number): void {
  if (kernels().areFinite(results, count)) return;
  throw new InputError(
    "model",
    "its numbers overflow at these points. If it was edited, restore it; otherwise rescale the columns and fit again.",
  );
}
