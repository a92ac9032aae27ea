import { kernels } from "../engine/instance.js";
import { copyDoubles, doubles, withScratch } from "../engine/memory.js";
import type { Doubles, Pointer } from "../engine/pointers.js";

/** Rows in a panel; see assembly/linear/panels.ts. */
const PANEL = 8;

/** Room for so many rows, rounded up to whole panels. */
export function paddedRows(rows: number): number {
  return Math.ceil(rows / PANEL) * PANEL;
}

/** Puts rows in memory in the layout of the distance kernels, after passing them through a loaded `scaling`. */
export function loadPanels(data: Float64Array, columns: number, scaling?: Pointer<"Scaling">): Doubles {
  const rows = data.length / columns;
  const panels = doubles(paddedRows(rows) * columns);
  withScratch(() => {
    const copy = copyDoubles(data);
    if (scaling !== undefined) kernels().scalePoints(scaling, copy, rows, copy);
    kernels().toPanels(kernels().sampleOf(copy, rows, columns), panels);
  });
  return panels;
}
