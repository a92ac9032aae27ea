import * as Plot from "@observablehq/plot";
import { fitDepth } from "../depth/model.js";
import type { DepthOptions } from "../depth/notions.js";
import { InputError, listed } from "../input/errors.js";
import { compareLabels, type Label } from "../input/labels.js";

export interface DdPlotOptions extends Omit<Plot.DotOptions, "x" | "y"> {
  /** The measurements: any number of channels. */
  columns: readonly Plot.ChannelValue[];
  /** Each row's class. */
  label: Plot.ChannelValue;
  /** The classes of the x and the y axis. They are needed if there are more than two. */
  classes?: readonly [Label, Label];
  /** The options of `fitDepth`. */
  depth?: DepthOptions;
}

/**
 * Each row's depth in one class against its depth in another (Liu, Parelius and Singh 1999). Classes that are alike
 * lie along the diagonal; classes that can be told apart leave it.
 *
 * @example ddPlot(salmon, { columns: ["freshwater", "marine"], label: "class" })
 */
export function ddPlot(data: Plot.Data, options: DdPlotOptions): Plot.CompoundMark {
  const { columns, label, classes, depth, initializer, ...style } = options ?? {};
  if (!Array.isArray(columns) || columns.length === 0 || label == null)
    throw new InputError(
      "options",
      'a DD-plot needs columns and label, such as { columns: ["a", "b"], label: "class" }.',
    );
  const labels = Plot.valueof(data, label) as (Label | null)[];
  const pair = choosePair(labels, classes);
  const values = columns.map((column: Plot.ChannelValue) =>
    Array.from(Plot.valueof(data, column)!, (value) => Number(value ?? NaN)),
  );
  const pointsOf = (rows: number[]): number[][] => rows.map((i) => values.map((column) => column[i]));

  const axes = pair.map(() => new Array<number>(labels.length));
  const [x, y] = axes.map((depths, k) => ({ transform: () => depths, label: `Depth in ${pair[k]}` }));
  const stroke = style.fill === undefined ? label : undefined;
  const dots = Plot.transform({ stroke, ...style }, (data, facets) => {
    for (const depths of axes) depths.fill(NaN);
    for (const facet of facets) {
      const rows = Array.from(facet).filter((i) => values.every((column) => Number.isFinite(column[i])));
      pair.forEach((name, k) => {
        const own = rows.filter((i) => labels[i] === name);
        if (own.length === 0) return;
        fitDepth(pointsOf(own), depth)
          .depth(pointsOf(rows))
          .forEach((value, i) => (axes[k][rows[i]] = value));
      });
    }
    return { data, facets };
  });

  // Marks are set up in order, so the depths are known by the time that the diagonal asks for them.
  const deepest = (): number[] => [Math.max(...axes.map((depths) => depths.reduce((a, b) => (b > a ? b : a), 0)))];
  const end = { transform: deepest };
  return Plot.marks(
    Plot.dot(data, { ...dots, x, y, initializer }),
    Plot.link([0], { x1: 0, y1: 0, x2: end, y2: end, strokeOpacity: 0.4, strokeDasharray: "3 4" }),
  );
}

function choosePair(labels: (Label | null)[], chosen?: readonly Label[]): readonly Label[] {
  const found = [...new Set(labels)].filter((name) => name != null).sort(compareLabels);
  const pair = chosen ?? found;
  if (pair.length === 2 && pair[0] !== pair[1] && pair.every((name) => found.includes(name))) return pair;
  throw new InputError("classes", `a DD-plot compares two classes. Name two of: ${listed(found) || "none"}.`);
}
