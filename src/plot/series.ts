// What the planar marks share: rows go in by facet and series, and shapes come out in pixels.
import * as Plot from "@observablehq/plot";
import { InputError } from "../input/errors.js";
import type { FlatPoints } from "../input/points.js";
import type { Vertex } from "../summary/polygon.js";
import { type Channel, type Channels, isMissing, mapChannels, readChannel } from "./channels.js";

export interface PlanarOptions extends Plot.MarkOptions {
  /** The horizontal position. By default, the first of each pair. */
  x?: Plot.ChannelValueSpec;
  /** The vertical position. By default, the second of each pair. */
  y?: Plot.ChannelValueSpec;
  /** Splits the rows into series. By default, `fill` or `stroke` does if it is a channel; `null` makes one series. */
  z?: Plot.ChannelValue;
}

/** What Plot knows of a mark once its scales are set. */
export interface ScaledMark {
  data: unknown[];
  channels: Channels;
  /** Each row's series, unless there is just one. */
  seriesKeys?: ArrayLike<unknown>;
  x: Axis;
  y: Axis;
  dimensions: Plot.Dimensions;
}

export interface Axis {
  /** From a channel's value to its pixel. */
  scale: { (value: unknown): number; invert(pixel: number): number | Date };
  /** The scale's options. Its `percent` or `transform` turned the `given` values into the channel's. */
  options: Plot.Scale;
  given: unknown[];
}

/** One path. It takes its other channels, such as its colour, from the commonest values in `rows`. */
export interface Shape {
  vertices: Vertex[];
  rows: number[];
}

export interface Series {
  /** The rows that Plot would draw. */
  rows: number[];
  points: FlatPoints;
  toPixels: (vertex: Vertex) => Vertex;
}

export interface Update {
  data?: unknown[];
  facets: number[][];
  channels?: Channels;
}

/** Options for a mark that `update` rearranges once the scales are known. Its x may be names, such as months, if it says so. */
export function whenScaled<Options extends PlanarOptions>(
  options: Options,
  update: (facets: number[][], mark: ScaledMark) => Update,
  takesOrdinalX = false,
): Options {
  const { x = (pair: Vertex) => pair[0], y = (pair: Vertex) => pair[1], z } = options;
  // Dots have no z of their own.
  const extras = z == null ? options.channels : { ...options.channels, z: { value: z } };
  return Plot.initializer({ ...options, x, y, channels: extras }, (data, facets, channels, scales, dimensions) => {
    const axisOf = (name: "x" | "y", channel: Plot.ChannelValueSpec): Axis => {
      const given = readChannel(data, channel, name);
      const scale = scales[name];
      if (!scale) throw new InputError(name, "depth needs x and y scales. Project the coordinates, not the plot.");
      if (!("invert" in scale || (takesOrdinalX && name === "x")))
        throw new InputError(name, "depth needs a scale of numbers or dates. Convert text to numbers first.");
      return { scale: scale as unknown as Axis["scale"], options: scales.scales[name]!, given };
    };
    const own = channels as Channels;
    const seriesKeys = z === null ? undefined : (own.z ?? own.fill ?? own.stroke)?.value;
    return update(facets, {
      data,
      channels: own,
      seriesKeys,
      x: axisOf("x", x),
      y: axisOf("y", y),
      dimensions,
    }) as never;
  });
}

/** Does `work` on each facet, and only once for all the parts of a plot, which it knows by their shared scales. */
export function oncePerPlot<Result>(
  work: (facet: number[], mark: ScaledMark) => Result,
): (facets: number[][], mark: ScaledMark) => Result[] {
  const known = new WeakMap<Axis["scale"], Result[]>();
  return (facets, mark) => {
    const results = known.get(mark.x.scale) ?? facets.map((facet) => work(facet, mark));
    known.set(mark.x.scale, results);
    return results;
  };
}

/**
 * On a linear axis depth is found from the values themselves, so that the picture is the library's own result. On any
 * other, such as a logarithmic one, it is found from the positions, where lines are straight.
 */
export function coordinatesOn({ scale, options }: Axis): {
  read(value: unknown): number;
  toPixel(value: number): number;
} {
  const isLinear = ["linear", "utc", "time"].includes(options.type!);
  return { read: isLinear ? Number : scale, toPixel: isLinear ? scale : Number };
}

/** The rows that Plot would draw: it passes over those with a missing position or colour. */
export function drawnRows(rows: ArrayLike<number>, { channels, x, y }: ScaledMark): number[] {
  const colors = [channels.fill, channels.stroke].filter(Boolean);
  return Array.from(rows).filter(
    (i) =>
      Number.isFinite(x.scale(channels.x.value[i]) + y.scale(channels.y.value[i])) &&
      !colors.some(({ value }) => isMissing(value[i])),
  );
}

export function seriesOf(facet: number[], mark: ScaledMark): Series[] {
  const { channels, seriesKeys } = mark;
  const [x, y] = [coordinatesOn(mark.x), coordinatesOn(mark.y)];
  // Two dates are one series if their times are equal.
  return groupRows(drawnRows(facet, mark), (i) => seriesKeys?.[i]?.valueOf()).map((rows) => ({
    rows,
    points: planarPoints(rows, (i) => [x.read(channels.x.value[i]), y.read(channels.y.value[i])]),
    toPixels: (vertex) => [x.toPixel(vertex[0]), y.toPixel(vertex[1])],
  }));
}

/** The rows that share a key, in the order in which the keys first appear. */
export function groupRows(rows: number[], keyOf: (row: number) => unknown): number[][] {
  const groups = new Map<unknown, number[]>();
  for (const row of rows) {
    const key = keyOf(row);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(row);
  }
  return [...groups.values()];
}

export function planarPoints<Item>(items: readonly Item[], pair: (item: Item) => Vertex): FlatPoints {
  const data = new Float64Array(2 * items.length);
  items.forEach((item, i) => data.set(pair(item), 2 * i));
  return { data, columns: 2 };
}

/** The value that most of the rows have, or the first of several such; undefined if none has a value. */
function commonest(values: ArrayLike<unknown>, rows: number[]): unknown {
  const present = rows.filter((i) => !isMissing(values[i]));
  const largest = groupRows(present, (i) => values[i]).reduce((a, b) => (b.length > a.length ? b : a), []);
  return values[largest[0]];
}

/**
 * Replaces a mark's rows by the vertices of each facet's shapes. `override` may change the value that a shape takes
 * from its rows in a channel.
 */
export function asVertices<Own extends Shape>(
  facets: Own[][],
  mark: ScaledMark,
  override: (value: unknown, channel: string, shape: Own) => unknown = (value) => value,
): Required<Update> {
  const shapes = facets.flat();
  const vertices = shapes.flatMap((shape) => shape.vertices);
  const eachVertex = (valueOf: (shape: Own, i: number) => unknown): unknown[] =>
    shapes.flatMap((shape, i) => new Array<unknown>(shape.vertices.length).fill(valueOf(shape, i)));
  const { x, y, ...others } = mark.channels;
  const inherited = mapChannels(others, (values, name) =>
    eachVertex((shape) => override(commonest(values, shape.rows), name, shape)),
  );
  // A tip shows a channel's source: here, values in place of pixels.
  const position = (channel: Channel, { scale }: Axis, j: number): Channel => ({
    value: vertices.map((vertex) => vertex[j]),
    source: "invert" in scale ? { ...channel, value: vertices.map((vertex) => scale.invert(vertex[j])) } : null,
  });
  let next = 0;
  return {
    data: eachVertex(({ rows }) => mark.data[rows[0]]),
    facets: facets.map((own) => own.flatMap((shape) => shape.vertices.map(() => next++))),
    channels: {
      ...inherited,
      x: position(x, mark.x, 0),
      y: position(y, mark.y, 1),
      z: { value: eachVertex((_, i) => i), source: null },
    },
  };
}
