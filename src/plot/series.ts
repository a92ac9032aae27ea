// What the marks share: rows go in by facet and series, and shapes come out in pixels.
import * as Plot from "@observablehq/plot";
import { InputError } from "../input/errors.js";
import type { FlatPoints } from "../input/points.js";
import type { Vertex } from "../summary/polygon.js";

export interface PlanarOptions extends Plot.MarkOptions {
  /** By default, the first of each pair. */
  x?: Plot.ChannelValueSpec;
  /** By default, the second of each pair. */
  y?: Plot.ChannelValueSpec;
  /** Splits the rows into series. By default, `fill` or `stroke` does if it is a channel. */
  z?: Plot.ChannelValue;
}

export type Channels = Record<string, Omit<Plot.Channel, "value"> & { value: ArrayLike<unknown> }>;

/** What Plot knows once its scales are set. */
export interface Scene {
  channels: Channels;
  x: Scale;
  y: Scale;
  dimensions: Plot.Dimensions;
}

export interface Scale {
  (value: unknown): number;
  invert(pixel: number): number | Date;
  type: string;
}

/** One path. It takes its other channels, such as its colour, from the row `like`. */
export interface Shape {
  vertices: Vertex[];
  like: number;
}

export interface Series {
  /** The rows that have a place on both axes. */
  rows: number[];
  points: FlatPoints;
  toPixels: (vertex: Vertex) => Vertex;
}

type Update = { data?: unknown[]; facets: number[][]; channels?: Channels };

/** Options for a mark that `update` rearranges once the scales are known. */
export function whenScaled<Options extends PlanarOptions>(
  options: Options,
  update: (facets: number[][], scene: Scene) => Update,
): Options {
  const { x = (pair: Vertex) => pair[0], y = (pair: Vertex) => pair[1], z } = options;
  // Dots have no z of their own.
  const channels = z == null ? options.channels : { ...options.channels, z: { value: z } };
  return Plot.initializer({ ...options, x, y, channels }, (_, facets, channels, scales, dimensions) => {
    for (const name of ["x", "y"] as const) {
      if (!(scales[name] && "invert" in scales[name]))
        throw new InputError(name, "depth needs a scale of numbers or dates. Convert text to numbers first.");
    }
    return update(facets, { channels, x: scales.x, y: scales.y, dimensions } as unknown as Scene) as never;
  });
}

/** Does `work` on each facet, and only once for all the parts of a plot, which it knows by their shared scales. */
export function oncePerPlot<Result>(
  work: (facet: number[], scene: Scene) => Result,
): (facets: number[][], scene: Scene) => Result[] {
  const known = new WeakMap<Scale, Result[]>();
  return (facets, scene) => {
    const results = known.get(scene.x) ?? facets.map((facet) => work(facet, scene));
    known.set(scene.x, results);
    return results;
  };
}

/**
 * On a linear axis depth is found from the values themselves, so that the picture is the library's own result. On any
 * other, such as a logarithmic one, it is found from the positions, where lines are straight.
 */
function axisOf(scale: Scale): { read: (value: unknown) => number; toPixel: (value: number) => number } {
  const isLinear = ["linear", "utc", "time"].includes(scale.type);
  return { read: isLinear ? Number : scale, toPixel: isLinear ? scale : Number };
}

/** The rows that Plot would draw: it passes over those with a missing x or y. */
export function placedRows(rows: ArrayLike<number>, { channels, x, y }: Scene): number[] {
  return Array.from(rows).filter((i) => Number.isFinite(x(channels.x.value[i]) + y(channels.y.value[i])));
}

export function seriesOf(facet: number[], scene: Scene): Series[] {
  const { channels } = scene;
  const [x, y] = [axisOf(scene.x), axisOf(scene.y)];
  const keys = (channels.z ?? channels.fill ?? channels.stroke)?.value;
  const groups = new Map<unknown, number[]>();
  for (const i of placedRows(facet, scene)) {
    // Two dates are one series if their times are equal.
    const key = keys?.[i]?.valueOf();
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(i);
  }
  return [...groups.values()].map((rows) => ({
    rows,
    points: planarPoints(rows, (i) => [x.read(channels.x.value[i]), y.read(channels.y.value[i])]),
    toPixels: (vertex) => [x.toPixel(vertex[0]), y.toPixel(vertex[1])],
  }));
}

export function planarPoints<Item>(items: readonly Item[], pair: (item: Item) => Vertex): FlatPoints {
  const data = new Float64Array(2 * items.length);
  items.forEach((item, i) => data.set(pair(item), 2 * i));
  return { data, columns: 2 };
}

/** Replaces a mark's rows by the vertices of each facet's shapes. */
export function asVertices(facets: Shape[][], { channels }: Scene): Required<Update> {
  const shapes = facets.flat();
  const data = shapes.flatMap(({ vertices }) => vertices);
  const eachVertex = (value: (shape: Shape, i: number) => unknown): unknown[] =>
    shapes.flatMap((shape, i) => shape.vertices.map(() => value(shape, i)));
  const inherited = Object.entries(channels).map(([name, channel]): [string, Channels[string]] => [
    name,
    { ...channel, value: eachVertex(({ like }) => channel.value[like]) },
  ]);
  let next = 0;
  return {
    data,
    facets: facets.map((own) => own.flatMap(({ vertices }) => vertices.map(() => next++))),
    channels: {
      ...Object.fromEntries(inherited),
      x: { value: data.map(([x]) => x) },
      y: { value: data.map(([, y]) => y) },
      z: { value: eachVertex((_, i) => i) },
    },
  };
}

/** Fill and stroke, each standing in for the other, so that either one colours a whole mark. */
export function colorsOf({ fill, stroke }: Plot.MarkOptions): Pick<Plot.MarkOptions, "fill" | "stroke"> {
  const color = [fill, stroke].find((given) => given != null && given !== "none") ?? "currentColor";
  return { fill: fill === undefined ? color : fill, stroke: stroke === undefined ? color : stroke };
}
