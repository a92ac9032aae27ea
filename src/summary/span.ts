// Rows that lie in a plane or on a line have the depths that they have in fewer columns.
import { loadCloud } from "../depth/cloud.js";
import { kernels } from "../engine/instance.js";
import { copyDoubles, doubles, readDoubles, withScratch, writeDoubles } from "../engine/memory.js";
import type { Pointer } from "../engine/pointers.js";
import type { Sample } from "../input/points.js";

export interface RowSpan {
  /** The rows in as few coordinates as they need: none, if they are all the same. */
  inner: Sample;
  /** A point in those coordinates, in the sample's own. */
  lift: (coordinates: readonly number[]) => number[];
  /** The sample's own columns, for the exact kernels. */
  cloud: Pointer<"Cloud">;
}

/** Valid until the scratch frame ends. */
export function loadSpan({ data, rows, columns, subject }: Sample): RowSpan {
  const cloud = loadCloud(data, columns);
  const span = kernels().spanOfRows(cloud);
  const size = kernels().spanSize(span);
  const inner = withScratch(() => {
    const cells = doubles(rows * size);
    kernels().rowsInSpan(span, cells);
    return { data: readDoubles(cells, rows * size), rows, columns: size, subject };
  });
  const [input, output] = [doubles(size), doubles(columns)];
  return {
    inner,
    lift(coordinates) {
      kernels().pointFromSpan(span, writeDoubles(input, coordinates.slice(0, size)), output);
      return Array.from(readDoubles(output, columns));
    },
    cloud,
  };
}

/** Gives each of a point's values the bits of one in its column that it is tied with. */
export function snapToValues(cloud: Pointer<"Cloud">, point: readonly number[]): number[] {
  return withScratch(() => {
    const values = copyDoubles(point);
    kernels().snapToValues(cloud, values);
    return Array.from(readDoubles(values, point.length));
  });
}

/** One column, or none, as rows on the x axis of a plane. */
export function inPlane(sample: Sample): Sample {
  if (sample.columns === 2) return sample;
  const data = new Float64Array(2 * sample.rows);
  sample.data.forEach((x, i) => (data[2 * i] = x));
  return { ...sample, data, columns: 2 };
}
