import { kernels } from "../engine/instance.js";
import { copySample } from "../engine/memory.js";
import type { Pointer } from "../engine/pointers.js";

/** Puts rows in memory, in their raw coordinates, for the kernels that follow the tie rule. */
export function loadCloud(data: Float64Array, columns: number): Pointer<"Cloud"> {
  return kernels().prepareCloud(copySample({ data, columns }));
}

/** The same for a depth, which is exact also where two columns are as close as a start and an end time. */
export function loadDepthCloud(data: Float64Array, columns: number): Pointer<"Cloud"> {
  return kernels().prepareCloudWithDifferences(copySample({ data, columns }));
}
