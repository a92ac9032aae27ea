// What can be drawn with the points. Each layer is computed in the pool, and comes back as functions that paint it.
import { type ClassifierOptions, type DepthOptions, InputError } from "datadepth";
import type { JobOptions } from "datadepth/parallel";
import { counted, show } from "#datadepth/input/errors.js";
import { CONTOUR_LEVELS } from "#datadepth/plot/layout.js";
import { rounded } from "../format.js";
import { eachOf } from "../job.js";
import { type Bounds, classSizes, type Cloud, pointOf, pointsOf, subset } from "./cloud.js";
import { colorOf } from "./colors.js";
import type { Painter } from "./painter.js";
import { isCrowded, paintRings } from "./points.js";
import { pool } from "./pool.js";
import { gridOver, raster, regions } from "./rasters.js";

export interface Layer {
  /** Paints under the points, and over them. */
  under?: (painter: Painter) => void;
  over?: (painter: Painter) => void;
  /** The depth that has the strongest colour. */
  peak?: string;
  /** What could not be drawn, and why. */
  faults?: string[];
}

export const notions = {
  "Halfspace depth": { notion: "halfspace" },
  "Spatial depth": { notion: "spatial" },
  "Simplicial depth": { notion: "simplicial" },
  "Projection depth": { notion: "projection", directions: 200 },
  "Mahalanobis depth": { notion: "mahalanobis" },
  "Robust Mahalanobis depth": { notion: "mahalanobis", estimator: "mcd" },
} as const satisfies Record<string, DepthOptions>;

export const methods = {
  "H-depth, linear": { method: "hdepth" },
  "H-depth, quadratic": { method: "hdepth", degree: 2 },
  "R-depth, linear": { method: "rdepth" },
  "Maximum depth": { method: "max-depth" },
  "DD classifier": { method: "dd" },
  LDA: { method: "lda" },
  QDA: { method: "qda" },
  "Nearest neighbours": { method: "knn" },
  Automatic: { method: "auto" },
} as const satisfies Record<string, ClassifierOptions>;

export interface LayerChoice {
  view: "points" | "contours" | "bagplot" | "map" | "regions";
  notion: keyof typeof notions;
  method: keyof typeof methods;
}

/** Fewer points enclose no area. */
const FEWEST_POINTS = 3;

export async function findLayer(cloud: Cloud, bounds: Bounds, choice: LayerChoice, job: JobOptions): Promise<Layer> {
  if (choice.view === "points") return {};
  const [x, y] = cloud.axes.map(({ name }) => name);
  const { column } = cloud.classes;
  if (x === y)
    return { faults: [`Across and Up are both ${show(x)}, so the points lie on a line. Choose two columns.`] };
  if (x === column || y === column)
    return {
      faults: [`${show(column)} gives the classes, so each lies on a line. Choose another column for the axis.`],
    };
  if (choice.view === "contours") return contours(cloud, job);
  if (choice.view === "bagplot") return bagplots(cloud, job);
  if (choice.view === "map") return depthMap(cloud, bounds, notions[choice.notion], job);
  return classifier(cloud, bounds, methods[choice.method], job);
}

/** The library's cause, with a remedy that the page has in place of the library's options. */
function inPageWords(error: unknown, remedy: string): string {
  if (!(error instanceof InputError)) throw error;
  const cause = error.message
    .replace(/^(data|x|labels): /, "")
    .replace("the MCD is an exact fit", "a robust fit has no width")
    .replace(/\. [A-Z][^.]*\.$/, "");
  return `${cause}. ${remedy}`;
}

/** Does `work` on each class. One that fails is named, and does not hide the others. */
async function byClass<Result>(
  cloud: Cloud,
  job: JobOptions,
  work: (own: Cloud, job: JobOptions) => Promise<Result>,
): Promise<{ found: { label: number; color: string; result: Result }[]; faults: string[] }> {
  const { names, labels } = cloud.classes;
  const sizes = classSizes(cloud);
  const outcomes = await eachOf(
    [...sizes.keys()].filter((label) => sizes[label] > 0),
    job,
    async (label, job) => {
      const missing = names.length > 1 ? `Class ${show(names[label])} is not drawn` : "Nothing is drawn";
      if (sizes[label] < FEWEST_POINTS) return `${missing}: it has only ${counted(sizes[label], "point")}.`;
      try {
        return {
          label,
          color: colorOf(label),
          result: await work(
            subset(cloud, (i) => labels[i] === label),
            job,
          ),
        };
      } catch (error) {
        return `${missing}: ${inPageWords(error, "Choose another depth, or other columns.")}`;
      }
    },
  );
  return {
    found: outcomes.filter((outcome) => typeof outcome !== "string"),
    faults: outcomes.filter((outcome) => typeof outcome === "string"),
  };
}

async function contours(cloud: Cloud, job: JobOptions): Promise<Layer> {
  const { found, faults } = await byClass(cloud, job, (own, job) =>
    pool.depthContours(pointsOf(own), CONTOUR_LEVELS, job),
  );
  const all = found.flatMap(({ color, result }) =>
    result.map(({ polygon }, k) => ({ color, polygon, level: CONTOUR_LEVELS[k] })),
  );
  return {
    faults,
    under(painter) {
      for (const { color, polygon } of all) painter.polygon(polygon, { fill: color, opacity: 0.1, stroke: color });
    },
    over(painter) {
      const [[left, right], [bottom, top]] = painter.frame.bounds;
      for (const { color, polygon, level } of all.toSorted((a, b) => a.level - b.level)) {
        const inView = polygon.filter(([x, y]) => x > left && x < right && y > bottom && y < top);
        // The highest vertices alone, so that a crowded class loses labels and not its shape.
        const places = inView.sort((a, b) => b[1] - a[1]).slice(0, Math.ceil(inView.length / 4));
        painter.label(`${Math.round(100 * level)}%`, places, color);
      }
    },
  };
}

async function bagplots(cloud: Cloud, job: JobOptions): Promise<Layer> {
  const { found, faults } = await byClass(cloud, job, async (own, job) => {
    const plot = await pool.bagplot(pointsOf(own), job);
    return { ...plot, rings: plot.outliers.map((i) => pointOf(own, i)) };
  });
  return {
    faults,
    under(painter) {
      for (const { color, result } of found) {
        painter.polygon(result.loop, { fill: color, opacity: 0.1, stroke: color });
        painter.polygon(result.bag, { fill: color, opacity: 0.35, stroke: color, lineWidth: 1.5 });
      }
    },
    over(painter) {
      for (const { color, result } of found) paintRings(painter, result.rings, color);
      for (const { color, result } of found) {
        // Many rings would hide the shapes beneath them.
        if (isCrowded(cloud))
          for (const shape of [result.loop, result.bag]) painter.polygon(shape, { stroke: painter.inks.text });
        painter.cross(result.median, color);
      }
    },
  };
}

/** Each place takes the colour of the class in which it is deepest. */
async function depthMap(cloud: Cloud, bounds: Bounds, options: DepthOptions, job: JobOptions): Promise<Layer> {
  const grid = gridOver(cloud, bounds, "coarse");
  const { found, faults } = await byClass(cloud, job, async (own, job) =>
    pool.depth(await pool.fitDepth(pointsOf(own), { ...options, signal: job.signal }), grid.points, job),
  );
  if (found.length === 0) return { faults };
  const deepest = new Float64Array(grid.across * grid.down);
  const labels = new Int32Array(deepest.length);
  for (const { label, result } of found)
    result.forEach((depth, i) => {
      if (depth > deepest[i]) [deepest[i], labels[i]] = [depth, label];
    });
  const peak = deepest.reduce((a, b) => Math.max(a, b)) || 1;
  return { faults, peak: rounded(peak, 2), under: raster(grid, labels, (i) => 0.8 * Math.sqrt(deepest[i] / peak)) };
}

async function classifier(cloud: Cloud, bounds: Bounds, options: ClassifierOptions, job: JobOptions): Promise<Layer> {
  if (classSizes(cloud).filter((size) => size > 0).length < 2)
    return { faults: ["A classifier needs two classes. Choose a column under “Classes”."] };
  const { names, labels } = cloud.classes;
  const training = subset(cloud, (i) => labels[i] >= 0);
  const own = Array.from(training.classes.labels, (label) => names[label]);
  try {
    const model = await pool.fitClassifier(pointsOf(training), own, { ...options, signal: job.signal });
    return await regions(cloud, bounds, model, job);
  } catch (error) {
    return { faults: [`No regions are drawn: ${inPageWords(error, "Choose another classifier, or other columns.")}`] };
  }
}
