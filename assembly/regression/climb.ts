// A search for a deep fit, in time linear in n (after Van Aelst and others 2002). It tilts the fit against the split that
// shows it to be shallowest, moves to the nearest vertex, and stays there if the known splits find it deeper, or as deep
// and nearer the start. Now and then the smoothed halfspace solver looks for a split that is not yet known.
import { allocate, mark, release, zeros } from "../core/arena";
import { power } from "../core/math";
import { Random } from "../core/random";
import { allocateSample } from "../core/sample";
import { Doubles } from "../core/span";
import { searchedDepths } from "../depth/halfspace/approximate/search";
import { prepareSpatialSigns } from "../depth/halfspace/approximate/spatial-signs";
import { RELATIVE_ERROR } from "../depth/ties/rule";
import { Vectors } from "../depth/ties/vectors";
import { addScaled, normalize } from "../linear/vector";
import { Best, OUTLYING } from "./best";
import { Problem } from "./problem";
import { Splits } from "./splits";
import { MARGIN, Vertex } from "./vertex";

/** Small samples gain most from a search and cost least, so they get as many rounds as cover these cells. */
const CELLS_IN_ALL = 100_000;
const FEWEST_ROUNDS = 4;
const MOST_ROUNDS = 100;
const STEPS_PER_ROUND = 12;
/** Splits in random directions, before any is sought. */
const FIRST_SPLITS = 24;
export const SPLITS_OF_CLIMB = FIRST_SPLITS + MOST_ROUNDS + 2;
/** The longest step, in standard errors of a median. The shortest passes about one row. */
const LONGEST_STEP: f64 = 3;
/** In median residuals, for each coefficient: what an error of 1.5 standard errors adds to the absolute residuals. */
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
  const startResiduals = problem.rowValues();
  const residuals = problem.rowValues();
  const bestBits = allocate<u64>(2, splits.words);
  problem.residuals(fit, startResiduals);
  const rounds = max(min(CELLS_IN_ALL / size / (rows + size * size), MOST_ROUNDS), FEWEST_ROUNDS);
  for (let round = 0; ; round++) {
    vertex.clear();
    for (let k = 0; k < size; k++) vertex.add(through[k]);
    best.read(vertex);
    writeSigns(best, best.trialCoefficients, residuals);
    seekSplit(design, residuals, seed + f64(round), splits);
    let depth = boundOf(residuals, 0, splits, 0, tilt);
    // A new split can show the best fit so far to be shallower than it seemed.
    if (round > 0) best.depth = min(best.depth, splits.bound(bestBits, 0));
    if (best.offer(depth)) bestBits.copy(splits.bitsOf(residuals, 0), 2 * splits.words);
    if (round == rounds || best.depth == rows) break;

    for (let step = 0; step < STEPS_PER_ROUND; step++) {
      const length = LONGEST_STEP * best.typicalResidual * power(f64(rows), -0.5 - 0.5 * random.uniform());
      for (let j = 0; j < size; j++) target[j] = fit[j] + length * (tilt[j] + random.normal() / sqrt(f64(size)));
      vertex.moveNear(target);
      if (!best.read(vertex)) continue;
      // A step is judged without the tie rule, which is slow. The next round corrects what that gets wrong.
      problem.residuals(best.trial, residuals);
      for (let k = 0; k < size; k++) residuals[vertex.rows[k]] = 0;
      const found = boundOf(residuals, roundingOf(problem, best.trial), splits, depth, target);
      if (found < depth + i32(best.distanceOf(best.trial) >= best.distanceOf(fit))) continue;
      if (fitsWorse(best, residuals, startResiduals)) {
        if (f64(found - depth) < CLEAR_GAIN * sqrt(f64(rows))) continue;
        startResiduals.copy(residuals, rows);
      }
      depth = found;
      tilt.copy(target, size);
      fit.copy(best.trial, size);
      through.copy(vertex.rows, size);
    }
  }
  release(start);
}

/** An upper bound on the depth of the best coefficients, if they are not the ones that the climb found. */
export function boundAfterClimb(best: Best, splits: Splits, seed: f64): i32 {
  const signs = allocate<f64>(best.problem.round.rows);
  writeSigns(best, best.coefficients, signs);
  seekSplit(roundDesign(best.problem), signs, seed, splits);
  return splits.bound(splits.bitsOf(signs, 0), 0);
}

/** The tie rule's signs of the residuals of a fit in the user's units. */
function writeSigns(best: Best, coefficients: Doubles, out: Doubles): void {
  const signs = best.signsOf(coefficients);
  for (let i = 0; i < best.problem.round.rows; i++) out[i] = f64(signs[i]);
}

/** About what the tie rule allows the residual of an ordinary row. */
function roundingOf(problem: Problem, fit: Doubles): f64 {
  let rounding = problem.errors[problem.size] + RELATIVE_ERROR;
  for (let j = 0; j < problem.size; j++) rounding += (problem.errors[j] + RELATIVE_ERROR) * abs(fit[j]);
  return MARGIN * rounding;
}

/**
 * Whether a fit suits the rows clearly worse than the start did. The slope of a rare category hardly changes the depth,
 * and would otherwise drift anywhere.
 */
function fitsWorse(best: Best, residuals: Doubles, startResiduals: Doubles): bool {
  const problem = best.problem;
  const outlying = OUTLYING * best.typicalResidual;
  let loss = 0.0;
  for (let i = 0; i < problem.round.rows; i++)
    if (abs(startResiduals[i]) <= outlying) loss += abs(residuals[i]) - abs(startResiduals[i]);
  return loss > MOST_LOSS * f64(problem.size) * best.typicalResidual;
}

/** Writes the `tilt` that would deepen the fit. */
function boundOf(residuals: Doubles, rounding: f64, splits: Splits, needed: i32, tilt: Doubles): i32 {
  const start = mark();
  const size = splits.problem.size;
  const bound = splits.bound(splits.bitsOf(residuals, rounding), needed);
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

function seekSplit(design: Vectors, signs: Doubles, seed: f64, splits: Splits): void {
  const start = mark();
  const signed = allocateSample(design.count, design.size);
  for (let i = 0; i < design.count; i++)
    for (let j = 0; j < design.size; j++) signed.row(i)[j] = signs[i] * design.values(j)[i];
  const direction = allocate<f64>(design.size);
  searchedDepths(prepareSpatialSigns(signed), false, seed, zeros<f64>(design.size), 1, allocate<f64>(1), direction);
  splits.add(design, direction);
  release(start);
}
