// Bounded scales without units for the columns (assembly/classify/radial/coordinates.ts), on which no value is wild.
import * as v from "valibot";
import { kernels } from "../../engine/instance.js";
import { copyDoubles, copyInts, copyJoined, doubles, readDoubles, withScratch } from "../../engine/memory.js";
import type { Pointer } from "../../engine/pointers.js";
import { type Sample, takeColumns } from "../../input/points.js";
import { savedList, savedRows } from "../../model/format.js";

/** A broken line from a column's values to its coordinates. */
export interface ColumnScale {
  knots: Float64Array;
  levels: Float64Array;
}

export type ScaleKind = "ranks" | "clipped";

export function fitScales(sample: Sample, kind: ScaleKind): ColumnScale[] {
  const fit = kind === "ranks" ? kernels().fitRankScale : kernels().fitClippedScale;
  const { rows, columns } = sample;
  return Array.from({ length: columns }, (_, j) =>
    withScratch(() => {
      const [knots, levels] = [doubles(rows), doubles(rows)];
      const size = fit(copyDoubles(takeColumns(sample, [j]).data), rows, knots, levels);
      return { knots: readDoubles(knots, size), levels: readDoubles(levels, size) };
    }),
  );
}

export function savedScales(columns: number): v.GenericSchema<unknown, ColumnScale[]> {
  const scale = v.pipe(
    v.strictObject({ knots: savedRows(1), levels: savedRows(1) }),
    v.check(({ knots, levels }) => knots.length === levels.length, "expected a level for each knot"),
  );
  return savedList(scale, columns);
}

export function loadScales(scales: readonly ColumnScale[]): Pointer<"ColumnScales"> {
  const sizes = copyInts(scales.map(({ knots }) => knots.length));
  const [knots, levels] = (["knots", "levels"] as const).map((key) => copyJoined(scales.map((scale) => scale[key])));
  return kernels().prepareColumnScales(sizes, scales.length, knots, levels);
}

export function toCoordinates(sample: Sample, scales: readonly ColumnScale[]): Sample {
  return withScratch(() => {
    const cells = copyDoubles(sample.data);
    kernels().toCoordinates(loadScales(scales), cells, sample.rows, cells);
    return { ...sample, data: readDoubles(cells, sample.data.length) };
  });
}
