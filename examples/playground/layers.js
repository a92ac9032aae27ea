// What can be drawn under the points. Each layer is computed in the pool, and comes back as a function that paints it.
import { channelsOf, toImage } from "./chart.js";
import { COLORS, groups, subset } from "./cloud.js";
import { eachOf, pool } from "./job.js";

const LEVELS = [0.01, 0.05, 0.1, 0.2, 0.3, 0.4];
/** More rings than this would be one blot. */
const MOST_RINGS = 1000;
const CHANNELS = COLORS.map(channelsOf);

export async function contours(cloud, job) {
  const found = await eachOf(groups(cloud), job, async ({ label, points }, job) => ({
    color: COLORS[label],
    regions: await pool.depthContours(points, LEVELS, job),
  }));
  return (chart) => {
    for (const { color, regions } of found) {
      for (const { polygon } of regions) chart.polygon(polygon, { fill: color, opacity: 0.1, stroke: color });
    }
  };
}

export async function bagplots(cloud, job) {
  const found = await eachOf(groups(cloud), job, async ({ label, points }, job) => {
    const plot = await pool.bagplot(points, job);
    const ringed = plot.outliers.length > MOST_RINGS ? [] : plot.outliers;
    return {
      ...plot,
      color: COLORS[label],
      rings: ringed.flatMap((i) => [points.data[2 * i], points.data[2 * i + 1]]),
    };
  });
  return (chart) => {
    for (const { color, loop, bag } of found) {
      chart.polygon(loop, { fill: color, opacity: 0.1, stroke: color });
      chart.polygon(bag, { fill: color, opacity: 0.35, stroke: color, lineWidth: 1.5 });
    }
    for (const { color, rings, median } of found) {
      chart.discs(rings, 6, { stroke: color, lineWidth: 1.5 });
      chart.discs(median, 8, { fill: chart.paper, stroke: color, lineWidth: 3 });
    }
  };
}

/** Paints each cell of a grid with the colour of a class, at an opacity from 0 to 1. */
function raster({ across, down }, labelAt, opacityAt) {
  const pixels = new ImageData(across, down);
  for (let i = 0; i < across * down; i++) {
    const channels = CHANNELS[labelAt(i)];
    for (let c = 0; c < 3; c++) pixels.data[4 * i + c] = channels[c];
    pixels.data[4 * i + 3] = 255 * opacityAt(i);
  }
  const image = toImage(pixels);
  return (chart) => chart.cover(image);
}

/** Each place takes the colour of the class in which it is deepest. */
export async function depthMap(cloud, grid, options, job) {
  const classes = groups(cloud);
  const depths = await eachOf(classes, job, async ({ points }, job) =>
    pool.depth(await pool.fitDepth(points, { ...options, signal: job.signal }), grid.points, job),
  );
  const deepest = depths[0].slice();
  const labels = new Int32Array(deepest.length).fill(classes[0].label);
  depths.forEach((own, k) =>
    own.forEach((depth, i) => {
      if (depth > deepest[i]) [deepest[i], labels[i]] = [depth, classes[k].label];
    }),
  );
  const peak = deepest.reduce((a, b) => Math.max(a, b)) || 1;
  return raster(
    grid,
    (i) => labels[i],
    (i) => 0.8 * (deepest[i] / peak) ** 0.6,
  );
}

export function fit(cloud, options, { signal }) {
  const { points, names } = subset(cloud, () => true);
  if (new Set(names).size < 2) throw new Error("A classifier needs two classes. Choose a column under Classes.");
  return pool.fitClassifier(points, names, { ...options, signal });
}

export async function regions(cloud, grid, model, job) {
  const predicted = await pool.predict(model, grid.points, job);
  const labels = new Map(cloud.classes.map((name, label) => [name, label]));
  const isBorder = (i) =>
    (i % grid.across > 0 && predicted[i] !== predicted[i - 1]) ||
    (i >= grid.across && predicted[i] !== predicted[i - grid.across]);
  return raster(
    grid,
    (i) => labels.get(predicted[i]),
    (i) => (isBorder(i) ? 0.5 : 0.17),
  );
}
