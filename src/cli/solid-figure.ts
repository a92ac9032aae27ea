// Nested depth regions of three columns, in one fixed view from above and to the side.
import * as Plot from "@observablehq/plot";
import type { Label } from "../input/labels.js";
import { type Sample, takeRows } from "../input/points.js";
import { roundNumbers } from "../plot/layout.js";
import { cross, dot, minus, type Polyhedron } from "../summary/polyhedron.js";
import { depthRegions } from "../summary/solids.js";
import { type Figure, legible, PLAIN_COLOR } from "./figure.js";

/** More than three regions hide each other. */
const LEVELS = [0.02, 0.1, 0.25];

// The viewer's axes, 30° round from the front and 22° up. The roots give their sines without the host's `Math.sin`.
const [SINE, COSINE, RISE] = [0.5, Math.sqrt(0.75), 0.375];
const RUN = Math.sqrt(1 - RISE * RISE);
const RIGHT = [COSINE, SINE, 0];
const UP = [-RISE * SINE, RISE * COSINE, RUN];
const TOWARDS = [RUN * SINE, -RUN * COSINE, RISE];
/** From above and from the viewer's left. */
const LIGHT = [-0.3, -0.5, 0.81];
/** Faces of one shade are drawn as one path, so that no seams show and the file stays small. */
const SHADES = 12;

/** More ticks than this would crowd an edge of the box. */
const MOST_STEPS = 5;
/** Longer numbers would run into each other along a level edge, so only the first and the last are written. */
const MOST_DIGITS = 7;

const WALL = "#d5d9e0";

type Spot = [number, number];

interface Axis {
  name: string;
  /** A value's place from −1 to 1. */
  place: (value: number) => number;
  ticks: number[];
}

const project = (place: readonly number[]): Spot => [dot(place, RIGHT), dot(place, UP)];

/** `labels` has each row's class, or is empty. `dotted` picks the rows that get a dot. */
export function solidFigure(
  sample: Sample,
  labels: readonly Label[],
  dotted: (row: number) => boolean,
  levels: readonly number[] = LEVELS,
): Pick<Figure, "marks" | "x" | "y"> {
  const axes = [0, 1, 2].map((j) => axisOf(sample, j));
  const placeOf = (point: ArrayLike<number>): number[] => axes.map((axis, j) => axis.place(point[j]));
  const rows = Array.from({ length: sample.rows }, (_, i) => i);
  const places = rows.map((i) => placeOf(sample.data.subarray(3 * i)));
  const rising = [...levels].sort((a, b) => a - b);

  const groups = (labels.length > 0 ? [...new Set(labels)] : [undefined]).map((label) => {
    const members = rows.filter((i) => labels[i] === label);
    const { data } = takeRows(sample, members);
    const solids = depthRegions({ data, columns: 3, names: sample.names }, rising).map((region) => ({
      ...region,
      vertices: region.vertices.map(placeOf) as Polyhedron["vertices"],
    }));
    const nearness = members.reduce((sum, i) => sum + dot(places[i], TOWARDS), 0) / members.length;
    return {
      solids,
      nearness,
      color: label === undefined ? PLAIN_COLOR : { value: () => label, scale: "color" as const },
    };
  });
  groups.sort((a, b) => a.nearness - b.nearness);

  const shown = rows.filter(dotted);
  const fill = labels.length > 0 ? { value: (i: number) => labels[i], scale: "color" as const } : PLAIN_COLOR;
  const [x, y] = [0, 1].map((k) => (i: number) => project(places[i])[k]);
  return {
    x: { axis: null, domain: [-1.9, 1.9] },
    y: { axis: null, domain: [-1.5, 1.45] },
    marks: [
      boxMarks(axes),
      Plot.dot(shown, { x, y, fill, r: 1.5, fillOpacity: 0.55 }),
      groups.map(({ solids, color }) => solids.map((solid, i) => solidMarks(solid, color, (i + 1) / solids.length))),
      Plot.text([`Depth, from the outside in: ${rising.join(", ")}`], { frameAnchor: "bottom-right", dy: 44 }),
    ],
  };
}

function axisOf({ data, names }: Sample, column: number): Axis {
  const values = data.filter((_, cell) => cell % 3 === column);
  const [low, high] = [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
  const place = (value: number): number => (high > low ? (2 * (value - low)) / (high - low) - 1 : 0);
  return { name: legible(names![column]), place, ticks: high > low ? roundNumbers(low, high, MOST_STEPS) : [low] };
}

/** The floor and the two far walls, ruled at the ticks, with each axis named along a near edge. */
function boxMarks(axes: readonly Axis[]): Plot.Markish {
  const far = [-1, 1, -1];
  // Where each axis's numbers stand, and the way out of the box from there.
  const edges = [
    { at: [0, -1, -1], out: [0, -1, 0], textAnchor: "end" },
    { at: [1, 0, -1], out: [1, 0, 0], textAnchor: "start" },
    { at: [-1, -1, 0], out: [-COSINE, -SINE, 0], textAnchor: "end" },
  ] as const;
  const set = (place: readonly number[], j: number, value: number): number[] =>
    place.map((old, k) => (k === j ? value : old));

  return axes.map(({ name, place, ticks }, j) => {
    const rules = [-1, 1, ...ticks.map(place)].map((value) => {
      const corner = set(far, j, value);
      const [a, b] = [(j + 1) % 3, (j + 2) % 3];
      return [set(corner, a, -far[a]), corner, set(corner, b, -far[b])].map(project);
    });
    const { at, out, textAnchor } = edges[j];
    const beside = (value: number, gap: number): Spot =>
      project(set(at, j, value).map((part, k) => part + gap * out[k]));
    const isCrowded = j < 2 && ticks.some((value) => String(value).length > MOST_DIGITS);
    const named = ticks.filter((_, i) => !isCrowded || i === 0 || i === ticks.length - 1);
    const numbers = named.map((value) => beside(place(value), 0.07));
    const title = j === 2 ? { dy: -18, spot: beside(1, 0) } : { dy: 28, spot: beside(0, 0.3) };
    return [
      Plot.geo({ type: "MultiLineString", coordinates: rules }, { stroke: WALL }),
      Plot.text(numbers, { text: named.map(String), textAnchor, dy: j === 2 ? -2 : 8, fontSize: 11 }),
      Plot.text([title.spot], { text: () => name, textAnchor: "middle", dy: title.dy, fontWeight: 600 }),
    ];
  });
}

/** The faces that the viewer sees, shaded, and their outline. `weight` rises to 1 for the deepest region. */
function solidMarks({ vertices, faces }: Polyhedron, color: Plot.ChannelValueSpec, weight: number): Plot.Markish {
  const spots = vertices.map(project);
  const style = { ariaDescription: "depth regions" };
  if (faces.length === 0) return Plot.line(spots, { ...style, z: null, stroke: color, strokeWidth: 6 * weight });

  const shades = Array.from({ length: SHADES }, () => ({ type: "MultiPolygon", coordinates: [] as Spot[][][] }));
  for (const [a, b, c] of faces) {
    const normal = cross(minus(vertices[b], vertices[a]), minus(vertices[c], vertices[a]));
    if (!(dot(normal, TOWARDS) > 0)) continue;
    const darkness = Math.min((1 - dot(normal, LIGHT) / Math.sqrt(dot(normal, normal))) / 1.5, 1);
    shades[Math.round(Math.max(darkness, 0) * (SHADES - 1))].coordinates.push([[a, b, c, a].map((i) => spots[i])]);
  }
  const opacity = (_: unknown, shade: number): number => (0.1 + 0.4 * weight) * (0.35 + (1.1 * shade) / SHADES);
  return [
    Plot.geo(shades as Plot.Data, { ...style, fill: color, fillOpacity: { value: opacity, scale: null } }),
    Plot.hull(spots, { z: null, stroke: color, strokeWidth: 1, strokeOpacity: 0.8 }),
  ];
}
