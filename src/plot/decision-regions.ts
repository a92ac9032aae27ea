import * as Plot from "@observablehq/plot";
import { Classifier, fitClassifier } from "../classify/classifier.js";
import type { ClassifierOptions } from "../classify/methods.js";
import { counted, InputError } from "../input/errors.js";
import type { Label } from "../input/labels.js";
import { readQueries } from "../input/points.js";
import type { Vertex } from "../summary/polygon.js";
import { longForm, readLabels } from "./channels.js";
import { traceRegions } from "./marching-squares.js";
import {
  asVertices,
  drawnRows,
  oncePerPlot,
  type PlanarOptions,
  planarPoints,
  type ScaledMark,
  type Shape,
  type Update,
  whenScaled,
} from "./series.js";
import { valueAtPixel } from "./untransform.js";

export interface DecisionRegionOptions extends Omit<PlanarOptions, "z" | "fill"> {
  /** Each row's class, to fit on. The regions take the colours that dots with this `fill` would. */
  label?: Plot.ChannelValueSpec;
  /** The options of a classifier to fit in each facet, or one that is already fitted on x and y. */
  classifier?: ClassifierOptions | Classifier;
  /** The spacing, in pixels, of the grid on which regions are sought; 5 by default. */
  cellSize?: number;
}

/** A facet's classes, and the index among them of the class at each pixel. */
interface Predictor {
  classes: readonly Label[];
  classify: (pixels: Vertex[]) => Int32Array;
}

/** The part of the frame that one class has. Its `rows` are those of that class. */
interface Region extends Shape {
  name: Label;
  /** Points that cover it evenly, for a tip to point at. */
  nodes: Vertex[];
}

/** Ends one piece of a path and starts the next. Pieces of one path show no seams. */
const GAP: Vertex = [NaN, NaN];

/**
 * Fills the frame with the colour of the class that a classifier predicts, and draws the borders. A region takes its
 * `title`, `href` and other channels from the rows of its class.
 *
 * @example decisionRegions(iris, { x: "sepal_length", y: "sepal_width", label: "class", classifier: { method: "qda" } })
 */
export function decisionRegions(data: Plot.Data, options: DecisionRegionOptions = {}): Plot.CompoundMark {
  const { label, classifier, cellSize = 5, fillOpacity = 0.16, stroke = "currentColor", ...rest } = options;
  const { title, href, ariaLabel, channels, tip, ...shared } = rest;
  checkOptions({ label, classifier, cellSize });

  const partition = oncePerPlot((facet, mark) => findRegions(facet, mark, { label, classifier, cellSize }));
  // Plot decides from this channel whether the classes go through the colour scale or are colours themselves.
  const fill = longForm(label ?? { transform: () => [...(classifier as Classifier).classes] });
  const described = { ...shared, z: null, fill, title, href, ariaLabel, channels };

  const tiles = whenScaled({ ariaDescription: "decision regions", ...described }, (facets, mark) =>
    withClasses(
      partition(facets, mark).map(({ regions }) => regions),
      mark,
    ),
  );
  const borders = whenScaled({ ariaDescription: "decision borders", ...shared, z: null }, (facets, mark) =>
    asVertices(
      partition(facets, mark).map(({ borders }) => [borders]),
      mark,
    ),
  );
  const tipTargets = whenScaled({ ...described, tip, render: () => null }, (facets, mark) =>
    withClasses(
      partition(facets, mark).map(({ regions }) => regions.map((region) => ({ ...region, vertices: region.nodes }))),
      mark,
    ),
  );
  return Plot.marks(
    Plot.line(data, { ...tiles, curve: "linear-closed", fillOpacity, stroke: "none" }),
    Plot.line(data, { strokeWidth: 1, strokeOpacity: 0.45, ...borders, stroke }),
    tip ? Plot.dot(data, tipTargets) : null,
  );
}

function checkOptions({ label, classifier, cellSize }: DecisionRegionOptions): void {
  if (!(cellSize! >= 1)) throw new InputError("cellSize", "expected a number of pixels. Give 1 or more.");
  if (!(classifier instanceof Classifier) && label == null)
    throw new InputError(
      "label",
      "there is nothing to fit on. Give the channel of the classes, or a fitted classifier.",
    );
  if (classifier instanceof Classifier && classifier.columns !== 2) {
    throw new InputError(
      "classifier",
      `it was fitted on ${counted(classifier.columns, "column")}. Fit it on x and y alone.`,
    );
  }
}

/** The regions as vertices, each filled by its class. */
function withClasses(regions: Region[][], mark: ScaledMark): Update {
  const update = asVertices(regions, mark, (value, channel, { name }) => {
    // A class that is a big integer in the data must be one in the colour scale too.
    if (channel === "fill") return typeof value === "bigint" ? value : name;
    if (value !== undefined) return value;
    // Plot would not draw a region that lacks a value, as that of a class without rows does.
    return channel === "title" || channel === "ariaLabel" ? name : (mark.channels[channel].value[0] ?? "");
  });
  const { value, scale, label } = update.channels.fill;
  return { ...update, channels: { ...update.channels, fill: { value, scale, label } } };
}

function findRegions(
  facet: number[],
  mark: ScaledMark,
  { label, classifier, cellSize }: DecisionRegionOptions,
): { regions: Region[]; borders: Shape } {
  const { x, y, channels, dimensions } = mark;
  const given = label == null ? undefined : readLabels(mark.data, label);
  const rows = drawnRows(facet, given ? mark : { ...mark, channels: { x: channels.x, y: channels.y } });
  const labels = given ? rows.map((i) => given[i]) : undefined;
  const { classes, classify } =
    classifier instanceof Classifier
      ? fittedPredictor(classifier, mark)
      : fitPredictor(rows, labels!, mark, classifier);
  if (classes.length === 0) return { regions: [], borders: { vertices: [], rows } };

  const pixelOf = (i: number): Vertex => [x.scale(channels.x.value[i]), y.scale(channels.y.value[i])];
  const isDescribed = Object.keys(channels).some((name) => !["x", "y", "fill"].includes(name));
  const classOf = labels ?? (isDescribed ? Array.from(classify(rows.map(pixelOf)), (k) => classes[k]) : []);
  const from: Vertex = [dimensions.marginLeft, dimensions.marginTop];
  const to: Vertex = [dimensions.width - dimensions.marginRight, dimensions.height - dimensions.marginBottom];
  const { tiles, nodes, borders } = traceRegions(from, to, cellSize!, classes.length, classify);
  const regions = classes.map((name, k) => ({
    name,
    vertices: asOnePath(tiles[k]),
    nodes: nodes[k],
    rows: rows.filter((_, i) => classOf[i] === name),
  }));
  return { regions, borders: { vertices: asOnePath(borders), rows: [rows[0] ?? 0] } };
}

function asOnePath(pieces: Vertex[][]): Vertex[] {
  return pieces.flatMap((piece) => [...piece, GAP]);
}

function predictorOf(model: Classifier, pointAt: (pixel: Vertex) => Vertex): Predictor {
  return {
    classes: model.classes,
    classify: (pixels) => model.winners(readQueries(planarPoints(pixels, pointAt), model)),
  };
}

/** A model that the user fitted takes the data's own units, and its columns in its own order. */
function fittedPredictor(model: Classifier, { x, y, channels }: ScaledMark): Predictor {
  const [xAt, yAt] = [valueAtPixel(x), valueAtPixel(y)];
  const [first, second] = model.names ?? [];
  const [xName, yName] = [channels.x.label, channels.y.label];
  const isSwapped = model.names && xName !== first && (xName === second || yName === first);
  return predictorOf(model, ([px, py]) => (isSwapped ? [yAt(py), xAt(px)] : [xAt(px), yAt(py)]));
}

/** Fits on the values that the axes show. */
function fitPredictor(rows: number[], labels: Label[], mark: ScaledMark, options?: ClassifierOptions): Predictor {
  const { x, y, channels } = mark;
  const classes = [...new Set(labels)];
  // A facet may hold a single class, which then has it all.
  if (classes.length <= 1) return { classes, classify: (pixels) => new Int32Array(pixels.length) };
  const points = planarPoints(rows, (i) => [Number(channels.x.value[i]), Number(channels.y.value[i])]);
  const pointAt = ([px, py]: Vertex): Vertex => [Number(x.scale.invert(px)), Number(y.scale.invert(py))];
  return predictorOf(fitClassifier(points, labels, options), pointAt);
}
