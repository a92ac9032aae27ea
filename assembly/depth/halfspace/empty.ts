// A quick look for an empty halfspace, which is all that a point outside the data needs.
//
// The first guess points away from the vectors' mean. If that leaves few on its side, Newton's method on
// Σ max(0, 1 + u·z)² tries to leave none: just outside the data, the empty halfspaces are a narrow target for boxes.
import { allocate, mark, release, zeros } from "../../core/arena";
import { laneSum } from "../../core/math";
import { Doubles } from "../../core/span";
import { addScaled, dot } from "../../linear/vector";
import { invertRoot } from "../../linear/whitening";
import { Frame } from "./frame";
import { Problem } from "./problem";

const MOST_STEPS = 16;

/** Tells whether the problem is solved. Even if not, it may have gained a good direction to prune against. */
export function findsEmptyHalfspace(problem: Problem, frame: Frame): bool {
  const start = mark();
  const size = frame.size;
  const heights = allocate<f64>(frame.stride);
  const direction = allocate<f64>(size);
  const trial = allocate<f64>(size);
  for (let j = 0; j < size; j++) {
    let sum = f64x2.splat(0);
    for (let i = 0; i < frame.stride; i += 2) sum = f64x2.sub(sum, frame.column(j).lanes(i));
    direction[j] = laneSum(sum);
  }
  let fewest = countPositive(frame, direction, heights);
  if (fewest <= 3 * size) {
    // The first guess has no scale of its own, so the first step takes the vectors above the mean height.
    let floor = -dot(direction, direction, size) / f64(frame.count);
    for (let step = 0, before = 0; step < MOST_STEPS && fewest > 0; step++, floor = -1) {
      const active = newtonStep(frame, heights, floor, trial);
      const positive = countPositive(frame, trial, heights);
      if (positive < fewest) direction.copy(trial, size);
      fewest = min(fewest, positive);
      if (active == before) break;
      before = active;
    }
    frame.toOriginal(direction);
    offer(problem, direction);
  }
  release(start);
  return !problem.isOpen(problem.unavoidable);
}

/** Weighs a direction by the tie rule, and keeps it if it is the lightest yet. */
function offer(problem: Problem, direction: Doubles): void {
  const vectors = problem.vectors;
  let weight = problem.unavoidable;
  for (let row = 0; row < vectors.count; row++) weight += problem.weights[row] * i32(vectors.side(row, direction) >= 0);
  if (weight >= problem.best) return;
  problem.best = weight;
  problem.direction.copy(direction, vectors.size);
}

function countPositive(frame: Frame, direction: Doubles, heights: Doubles): i32 {
  heights.clear(frame.stride);
  for (let j = 0; j < frame.size; j++) addScaled(heights, direction[j], frame.column(j), frame.stride);
  let positive = 0;
  for (let i = 0; i < frame.count; i++) positive += i32(heights[i] >= 0);
  return positive;
}

/** The u that brings the vectors now above `floor` nearest to a height of −1. Returns their number. */
function newtonStep(frame: Frame, heights: Doubles, floor: f64, direction: Doubles): i32 {
  const start = mark();
  const size = frame.size;
  const products = zeros<f64>(size, size);
  const whitener = allocate<f64>(size, size);
  const sum = zeros<f64>(size);
  const vector = allocate<f64>(size);
  let active = 0;
  for (let i = 0; i < frame.count; i++) {
    if (heights[i] <= floor) continue;
    active++;
    for (let j = 0; j < size; j++) {
      sum[j] += vector[j] = frame.column(j)[i];
      addScaled(products.row(j, size), vector[j], vector, j + 1);
    }
  }
  invertRoot(products, size, whitener);
  direction.clear(size);
  for (let j = 0; j < size; j++)
    addScaled(direction, -dot(whitener.row(j, size), sum, j + 1), whitener.row(j, size), j + 1);
  release(start);
  return active;
}
