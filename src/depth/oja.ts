import type { Scorer } from "../engine/blocks.js";
import { kernels } from "../engine/instance.js";
import { copySample } from "../engine/memory.js";
import type { Sample } from "../input/points.js";
import { type Ellipsoid, fitEllipsoid } from "../linear/ellipsoid.js";
import { loadAffine } from "../linear/matrix.js";
import { nestedSweepWork, subsetNotion } from "./subsets.js";

const whiteningOf = (sample: Sample): Ellipsoid => fitEllipsoid(sample, "spatial depth", { estimator: "moment" });

function loadOja(sample: Sample, subsets: number, seed: number): Scorer {
  const { center, whitener } = whiteningOf(sample);
  const model = kernels().prepareOja(copySample(sample), loadAffine(center, whitener), subsets, seed);
  return (points, count, out) => kernels().ojaDepths(model, points, count, out);
}

export const oja = subsetNotion({
  name: "Oja",
  subsetSize: (columns) => columns,
  work: nestedSweepWork,
  // This is paid for each point, so it is kept to some tens of milliseconds.
  affordableWork: 1e6,
  check: (sample) => void whiteningOf(sample),
  prepare: (data, columns): Sample => ({ data, columns, rows: data.length / columns, subject: "data" }),
  exact: (sample) => loadOja(sample, 0, 0),
  sampled: (sample, { samples, seed }) => loadOja(sample, samples, seed),
});
