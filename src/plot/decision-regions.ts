import * as Plot from "@observablehq/plot";
import { Classifier, fitClassifier } from "../classify/classifier.js";
import type { ClassifierOptions } from "../classify/methods.js";
import { counted, InputError } from "../input/errors.js";
import type { Label } from "../input/labels.js";
import { readQueries } from "../input/points.js";
import type { Vertex } from "../summary/polygon.js";
import {
  asVertices,
  oncePerPlot,
  placedRows,
  type PlanarOptions,
  planarPoints,
  type Scene,
  type Shape,
  whenScaled,
} from "./series.js";
import { type Territories, traceTerritories } from "./territories.js";

export interface DecisionRegionOptions extends Omit<PlanarOptions, "z" | "fill"> {
  /** Each row's class, to fit on. */
  label?: Plot.ChannelValue;
  /** The options of a classifier to fit in each facet, or one that is already fitted on x and y. */
  classifier?: ClassifierOptions | Classifier;
  /** The spacing, in pixels, of the grid on which regions are sought. */
  cellSize?: number;
}

type Regions = Territories & { classes: readonly Label[] };

/** Ends one piece of a path and starts the next. Pieces of one path show no seams. */
const GAP: Vertex = [NaN, NaN];

/**
 * Fills the frame with the colour of the class that a classifier predicts, and draws the borders.
 *
 * @example decisionRegions(iris, { x: "sepal_length", y: "sepal_width", label: "class", classifier: { method: "qda" } })
 */
export function decisionRegions(data: Plot.Data, options: DecisionRegionOptions = {}): Plot.CompoundMark {
  const { label, classifier, cellSize = 5, fillOpacity = 0.16, stroke = "currentColor", ...rest } = options;
  if (!(cellSize >= 1)) throw new InputError("cellSize", "expected a number of pixels. Give 1 or more.");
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

  const regionsOf = oncePerPlot((facet, scene) => findRegions(facet, scene, classifier, cellSize));
  const shared = { ...rest, z: label };
  const tiles = whenScaled({ ariaDescription: "decision regions", ...shared }, (facets, scene) => {
    const regions = regionsOf(facets, scene);
    const shapes = regions.map(({ tiles }) => tiles.map(joined));
    const update = asVertices(shapes, scene);
    const classes = regions.flatMap(({ classes }, f) =>
      classes.flatMap((name, k) => shapes[f][k].vertices.map(() => name)),
    );
    return { ...update, channels: { ...update.channels, fill: { value: classes, scale: "color" } } };
  });
  const borders = whenScaled({ ariaDescription: "decision borders", ...shared }, (facets, scene) =>
    asVertices(
      regionsOf(facets, scene).map(({ borders }) => [joined(borders)]),
      scene,
    ),
  );
  return Plot.marks(
    Plot.line(data, { ...tiles, curve: "linear-closed", fill: "currentColor", fillOpacity, stroke: "none" }),
    Plot.line(data, { strokeWidth: 1, strokeOpacity: 0.45, ...borders, stroke }),
  );
}

function joined(pieces: Vertex[][]): Shape {
  return { vertices: pieces.flatMap((piece) => [...piece, GAP]), like: 0 };
}

function findRegions(
  facet: number[],
  scene: Scene,
  given: DecisionRegionOptions["classifier"],
  cellSize: number,
): Regions {
  const { x, y, dimensions } = scene;
  const from: Vertex = [dimensions.marginLeft, dimensions.marginTop];
  const to: Vertex = [dimensions.width - dimensions.marginRight, dimensions.height - dimensions.marginBottom];
  const trace = (classes: readonly Label[], judge: (pixels: Vertex[]) => Int32Array): Regions => ({
    classes,
    ...traceTerritories(from, to, cellSize, classes.length, judge),
  });
  const traceModel = (model: Classifier): Regions =>
    trace(model.classes, (pixels) => {
      const points = planarPoints(pixels, (pixel) => [Number(x.invert(pixel[0])), Number(y.invert(pixel[1]))]);
      return model.winners(readQueries(points, model));
    });
  if (given instanceof Classifier) return traceModel(given);

  const { channels } = scene;
  const rows = placedRows(facet, scene).filter((i) => channels.z.value[i] != null);
  const labels = rows.map((i) => channels.z.value[i] as Label);
  if (rows.length === 0) return { classes: [], tiles: [], borders: [] };
  // A facet may hold a single class, which then has it all.
  if (new Set(labels).size === 1) return trace([labels[0]], (pixels) => new Int32Array(pixels.length));
  const points = planarPoints(rows, (i) => [Number(channels.x.value[i]), Number(channels.y.value[i])]);
  return traceModel(fitClassifier(points, labels, given));
}
