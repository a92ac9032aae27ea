// A search for a deep fit, in time linear in n. It tilts the fit against the split that shows it to be shallowest, moves
// to the nearest vertex, and stays there if the known splits find it deeper, or as deep and nearer the start
// (after Van Aelst and others 2002). Now
// and then the smoothed halfspace solver looks for a split that is not yet known.
import { allocate, mark, release, zeros } from "../core/arena";
import { power } from "../core/math";
import { Random } from "../core/random";
import { allocateSample } from "../core/sample";
import { Doubles, Ints } from "../core/span";
import { searchedDepths } from "../depth/halfspace/approximate/search";
import { prepareSpatialSigns } from "../depth/halfspace/approximate/spatial-signs";
import { RELATIVE_ERROR } from "../depth/ties/rule";
import { Vectors } from "../depth/ties/vectors";
import { addScaled, normalize } from "../linear/vector";
import { Best } from "./best";
import { Problem } from "./problem";
import { Splits } from "./splits";
import { MARGIN, Vertex } from "./vertex";

/** Small samples gain most from a search and cost least, so they get as many rounds as cover these cells. */
const CELLS_IN_ALL = 100_000;
const FEWEST_ROUNDS = 5;
const MOST_ROUNDS = 100;
const STEPS_PER_ROUND = 12;
/** Splits in random directions, before any is sought. */
const FIRST_SPLITS = 24;
export const SPLITS_OF_CLIMB = FIRST_SPLITS + MOST_ROUNDS + 1;
/** The longest step, in standard errors of a median. The shortest passes about one row. */
const LONGEST_STEP: f64 = 3;
/** In median residuals: a row further than this from the start has no say in whether a fit strays. */
const OUTLYING: f64 = 10;
/** In the same, for each coefficient: what an error of about one and a half standard errors adds to the absolute residuals. */
const MOST_LOSS: f64 = 2;
/** Over √n: a step that gains so many rows shows that the start was wrong, and becomes the start. */
const CLEAR_GAIN = 0.25;

/** Starts from the `vertex`, which `best` has read. The depths that it offers are upper bounds. */
export function climb(best: Best, vertex: Vertex, splits: Splits, seed: f64): void {
  const start = mark();
  const problem = best.problem;
  const size = problem.size;
  const rows = problem.round.rows;
  const random = Random.seeded(seed);
  const design = roundDesign(problem);
  const target = allocate<f64>(size);
  for (let k = 0; k < FIRST_SPLITS; k++) {
    for (let j = 0; j < size; j++) target[j] = random.normal() * f64(k > 0);
    splits.add(design, target);
  }

  const fit = allocate<f64>(size);
  const through = allocate<i32>(size);
  const tilt = allocate<f64>(size);
  fit.copy(best.trial, size);
  through.copy(vertex.rows, size);
  const startResiduals = allocate<f64>(rows);
  measureResiduals(problem, fit, startResiduals);
  const rounds = max(min(CELLS_IN_ALL / size / (rows + size * size), MOST_ROUNDS), FEWEST_ROUNDS);
  for (let round = 0; ; round++) {
    vertex.clear();
    for (let k = 0; k < size; k++) vertex.add(through[k]);
    best.read(vertex);
    const signs = best.signsOf(best.trialCoefficients);
    seekSplit(design, signs, seed + f64(round), splits);
    let depth = boundOf(signs, splits, 0, tilt);
    // A new split can show the best fit so far to be shallower than it seemed.
    if (round > 0) best.depth = min(best.depth, boundOf(best.signsOf(best.coefficients), splits, 0, target));
    best.offer(depth);
    if (round == rounds || best.depth == rows) break;

    for (let step = 0; step < STEPS_PER_ROUND; step++) {
      const length = LONGEST_STEP * best.typicalResidual * power(f64(rows), -0.5 - 0.5 * random.uniform());
      for (let j = 0; j < size; j++) target[j] = fit[j] + length * (tilt[j] + random.normal() / sqrt(f64(size)));
      vertex.moveNear(target);
      if (!best.read(vertex)) continue;
      const found = boundOf(best.signsOf(best.trialCoefficients), splits, depth, target);
      if (found < depth + i32(best.distanceOf(best.trial) >= best.distanceOf(fit))) continue;
      if (strays(best, startResiduals)) {
        if (f64(found - depth) < CLEAR_GAIN * sqrt(f64(rows))) continue;
        measureResiduals(problem, best.trial, startResiduals);
      }
      depth = found;
      tilt.copy(target, size);
      fit.copy(best.trial, size);
      through.copy(vertex.rows, size);
    }
  }
  release(start);
}

function measureResiduals(problem: Problem, fit: Doubles, sizes: Doubles): void {
  for (let i = 0; i < problem.round.rows; i++) sizes[i] = abs(problem.residual(i, fit));
}

/**
 * Whether the trial fit suits the rows clearly worse than the start did. The slope of a rare category hardly changes the
 * depth, and would otherwise drift anywhere.
 */
function strays(best: Best, startResiduals: Doubles): bool {
  const problem = best.problem;
  const outlying = OUTLYING * best.typicalResidual;
  let loss = 0.0;
  for (let i = 0; i < problem.round.rows; i++)
    if (startResiduals[i] <= outlying) loss += abs(problem.residual(i, best.trial)) - startResiduals[i];
  return loss > MOST_LOSS * f64(problem.size) * best.typicalResidual;
}

/** Writes the `tilt` that would deepen the fit. */
function boundOf(signs: Ints, splits: Splits, needed: i32, tilt: Doubles): i32 {
  const start = mark();
  const size = splits.problem.size;
  const bound = splits.bound(splits.bitsOf(signs), needed);
  tilt.clear(size);
  addScaled(tilt, splits.way, splits.tilts.row(splits.worst, size), size);
  release(start);
  return bound;
}

/** The rows (x, 1) in round coordinates, at unit length: only their directions decide a depth. */
function roundDesign(problem: Problem): Vectors {
  const design = Vectors.create(problem.round.rows, problem.size);
  const row = allocate<f64>(problem.size);
  for (let i = 0; i < design.count; i++) {
    row.copy(problem.round.row(i), problem.size);
    const length = normalize(row, problem.size);
    for (let j = 0; j < problem.size; j++) {
      design.values(j)[i] = row[j];
      design.errors(j)[i] = MARGIN * (problem.errors[j] / length + RELATIVE_ERROR * abs(row[j]));
    }
  }
  return design;
}

function seekSplit(design: Vectors, signs: Ints, seed: f64, splits: Splits): void {
  const start = mark();
  const signed = allocateSample(design.count, design.size);
  for (let i = 0; i < design.count; i++)
    for (let j = 0; j < design.size; j++) signed.row(i)[j] = f64(signs[i]) * design.values(j)[i];
  const direction = allocate<f64>(design.size);
  searchedDepths(prepareSpatialSigns(signed), false, seed, zeros<f64>(design.size), 1, allocate<f64>(1), direction);
  splits.add(design, direction);
  release(start);
}
