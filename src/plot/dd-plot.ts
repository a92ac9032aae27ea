import * as Plot from "@observablehq/plot";
import { fitDepth } from "../depth/model.js";
import type { DepthOptions } from "../depth/notions.js";
import { InputError, listed, show } from "../input/errors.js";
import { compareLabels, type Label } from "../input/labels.js";
import { asNumber, type Channels, isMissing, longForm, mapChannels, readChannel, readLabels } from "./channels.js";

export interface DdPlotOptions extends Omit<Plot.DotOptions, "x" | "y"> {
  /** The measurements: any number of channels. */
  columns: readonly Plot.ChannelValue[];
  /** Each row's class. It colours the dots, unless `fill` or `stroke` is given. */
  label: Plot.ChannelValueSpec;
  /** The classes of the x and the y axis. They are needed if there are more than two. */
  classes?: readonly [Label, Label];
  /** The options of `fitDepth`; spatial depth by default. */
  depth?: DepthOptions;
}

/**
 * The dots of one plot. Dot i is row i where it first appears. A row that is in several facets, as under
 * `facet: "exclude"`, has other depths in each, so it gets further dots after all of those.
 */
interface Dots {
  pair: readonly Label[];
  /** For each dot: its row, and its depths in the two classes. */
  rowOf: number[];
  depths: number[][];
  facets: number[][];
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

  // Plot runs a mark's transform before it reads its channels, and sets up the marks in order.
  let dots: Dots;
  const stroke = style.fill === undefined ? longForm(label) : undefined;
  // A sort by a channel, such as x, must wait for the depths.
  const sortsByChannel = typeof style.sort === "object" && style.sort !== null && "channel" in style.sort;
  const placed = Plot.transform({ stroke, ...style, ...(sortsByChannel && { sort: null }) }, (data, facets) => {
    dots = placeDots(data, facets, { columns, label, classes, depth });
    return { data, facets };
  });
  const [x, y] = [0, 1].map((k) => ({
    transform: () => dots.depths[k],
    get label() {
      return dots && `Depth in ${dots.pair[k]}`;
    },
  }));
  const repeated = Plot.initializer({ ...placed, x, y }, (data, _, channels) => {
    const eachDot = (values: ArrayLike<unknown>): unknown[] => dots.rowOf.map((row) => values[row]);
    const others = Object.entries(channels as Channels).filter(([name]) => name !== "x" && name !== "y");
    return {
      data: eachDot(data),
      facets: dots.facets,
      channels: mapChannels(Object.fromEntries(others), eachDot) as never,
    };
  });

  const customized = Plot.initializer(repeated, initializer!);
  const end = { transform: () => [dots.depths.flat().reduce((a, b) => (b > a ? b : a), 0)] };
  return Plot.marks(
    Plot.dot(data, sortsByChannel ? Plot.sort(style.sort as Plot.SortOrder, customized) : customized),
    Plot.link([0], { x1: 0, y1: 0, x2: end, y2: end, strokeOpacity: 0.4, strokeDasharray: "3 4" }),
  );
}

function placeDots(data: Plot.Data, facets: number[][], { columns, label, classes, depth }: DdPlotOptions): Dots {
  const labels = readLabels(data, label);
  const values = columns.map((column, j) => readNumbers(data, column, j));
  const pointsOf = (rows: number[]): number[][] => rows.map((i) => values.map((column) => column[i]));
  const complete = facets.map((facet) =>
    Array.from(facet).filter((i) => values.every((column) => Number.isFinite(column[i]))),
  );
  const pair = choosePair(
    facets.flatMap((facet) => Array.from(facet, (i) => labels[i])),
    classes,
  );

  const rowOf = labels.map((_, i) => i);
  const depths = pair.map(() => labels.map(() => NaN));
  const hasDot = new Uint8Array(labels.length);
  const dotsByFacet = complete.map((rows) => {
    const dots = rows.map((row) => (hasDot[row] ? rowOf.push(row) - 1 : row));
    for (const row of rows) hasDot[row] = 1;
    pair.forEach((name, k) => {
      const own = rows.filter((i) => labels[i] === name);
      const found = own.length > 0 ? fitDepth(pointsOf(own), depth).depth(pointsOf(rows)) : [];
      dots.forEach((dot, i) => (depths[k][dot] = found[i] ?? NaN));
    });
    return dots;
  });
  return { pair, rowOf, depths, facets: dotsByFacet };
}

/** NaN where a value is missing. */
function readNumbers(data: Plot.Data, column: Plot.ChannelValue, index: number): number[] {
  const numbers = readChannel(data, column, "columns").map(asNumber);
  if (numbers.length === 0 || numbers.some(Number.isFinite)) return numbers;
  const name = typeof column === "string" ? show(column) : index;
  throw new InputError("columns", `column ${name} has no numbers. Give columns of numbers or dates.`);
}

function choosePair(labels: Label[], chosen?: readonly Label[]): readonly Label[] {
  const found = [...new Set(labels)].filter((name) => !isMissing(name)).sort(compareLabels);
  const pair = chosen ?? found;
  if (pair.length === 2 && pair[0] !== pair[1] && pair.every((name) => found.includes(name))) return pair;
  throw new InputError("classes", `a DD-plot compares two classes. Name two of: ${listed(found) || "none"}.`);
}
