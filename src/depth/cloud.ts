import { kernels } from "../engine/instance.js";
import { copyDoubles, type Pointer } from "../engine/memory.js";

/** Puts rows in memory, in their raw coordinates, for the kernels that follow the tie rule. */
export function loadCloud(data: Float64Array, columns: number): Pointer {
  return kernels().prepareCloud(copyDoubles(data), data.length / columns, columns);
}
