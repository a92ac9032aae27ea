// Traces the classes of a rectangle by marching squares. A classifier's scores may jump or tie, so a border is placed
// by bisecting on the predicted class alone.
import type { Vertex } from "../summary/polygon.js";

/** Each halves the error of a border. Five take it from the default cell to a sixth of a pixel. */
const BISECTIONS = 5;

export interface TracedRegions {
  /** By class: polygons that tile its region, all wound the same way. */
  tiles: Vertex[][][];
  /** Line segments between unlike classes. */
  borders: Vertex[][];
  /** By class: the nodes of the grid that are in its region. */
  nodes: Vertex[][];
}

/** Gives the index of the class at each point. */
type ClassFinder = (points: Vertex[]) => ArrayLike<number>;

const midpoint = (points: Vertex[]): Vertex =>
  [0, 1].map((j) => points.reduce((sum, point) => sum + point[j], 0) / points.length) as Vertex;

/** Splits the rectangle between two corners among the `classes` that `classify` gives its points. */
export function traceRegions(
  from: Vertex,
  to: Vertex,
  cellSize: number,
  classes: number,
  classify: ClassFinder,
): TracedRegions {
  const [across, down] = [0, 1].map((j) => Math.max(Math.ceil((to[j] - from[j]) / cellSize), 1));
  const stride = across + 1;
  const nodes = Array.from({ length: stride * (down + 1) }, (_, node): Vertex => [
    from[0] + ((node % stride) * (to[0] - from[0])) / across,
    from[1] + (Math.floor(node / stride) * (to[1] - from[1])) / down,
  ]);
  const classOf = classify(nodes);
  const crossing = findCrossings(nodes, classOf, stride, classify);

  const byClass = (): never[][] => Array.from({ length: classes }, () => []);
  const found: TracedRegions = { tiles: byClass(), borders: [], nodes: byClass() };
  nodes.forEach((point, node) => found.nodes[classOf[node]].push(point));
  const cornersOf = (first: number, width = 1): number[] => [
    first,
    first + width,
    first + stride + width,
    first + stride,
  ];
  // Cells whose corners all have one class are merged along each row.
  const isPure = (first: number): boolean => cornersOf(first).every((node) => classOf[node] === classOf[first]);
  for (let start = 0; start < down * stride; start += stride) {
    for (let first = start, width; first < start + across; first += Math.max(width, 1)) {
      for (width = 0; first + width < start + across && isPure(first + width);) width++;
      if (width > 0) found.tiles[classOf[first]].push(cornersOf(first, width).map((node) => nodes[node]));
      else splitCell(cornersOf(first));
    }
  }
  return found;

  /**
   * Joins the crossings on a cell's sides at their middle, which cuts it into one piece for each run of like corners.
   */
  function splitCell(corners: number[]): void {
    const corner = (i: number): number => corners[i % 4];
    const sides = [0, 1, 2, 3].filter((i) => classOf[corner(i)] !== classOf[corner(i + 1)]);
    const points = sides.map((i) => crossing(corner(i), corner(i + 1)));
    const center = midpoint(points);
    sides.forEach((side, k) => {
      const tile = [center, points[k]];
      for (let i = side + 1; i <= (sides[k + 1] ?? sides[0] + 4); i++) tile.push(nodes[corner(i)]);
      found.tiles[classOf[corner(side + 1)]].push([...tile, points[(k + 1) % sides.length]]);
    });
    found.borders.push(...(points.length === 2 ? [points] : points.map((point) => [center, point])));
  }
}

/** Where the class changes between two neighbouring nodes. */
function findCrossings(
  nodes: Vertex[],
  classOf: ArrayLike<number>,
  stride: number,
  classify: ClassFinder,
): (a: number, b: number) => Vertex {
  const keyOf = (a: number, b: number): number => 2 * Math.min(a, b) + Number(Math.abs(a - b) === 1);
  const brackets = new Map<number, { startClass: number; ends: Vertex[] }>();
  nodes.forEach((point, node) => {
    for (const next of (node + 1) % stride === 0 ? [node + stride] : [node + 1, node + stride]) {
      if (next < nodes.length && classOf[next] !== classOf[node])
        brackets.set(keyOf(node, next), { startClass: classOf[node], ends: [point, nodes[next]] });
    }
  });
  const all = [...brackets.values()];
  for (let round = 0; round < BISECTIONS; round++) {
    const middles = all.map(({ ends }) => midpoint(ends));
    const predicted = classify(middles);
    all.forEach(({ startClass, ends }, i) => (ends[Number(predicted[i] !== startClass)] = middles[i]));
  }
  return (a, b) => midpoint(brackets.get(keyOf(a, b))!.ends);
}
