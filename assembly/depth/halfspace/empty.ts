// A quick look for an empty halfspace, which is all that a point outside the data needs. Just outside, the empty
// halfspaces are too narrow a target for boxes.
//
// The first guess points away from the vectors' mean. If that leaves few on its side, Wolfe's algorithm (1976) walks to
// the point of their convex hull that is nearest the origin: the opposite direction has none, if any has.
import { allocate, create, filled, mark, release } from "../../core/arena";
import { Doubles } from "../../core/span";
import { addScaled, dot } from "../../linear/vector";
import { invertRoot } from "../../linear/whitening";
import { Frame } from "./frame";
import { Problem } from "./problem";

/** Tells whether the problem is solved. Even if not, it may have gained a good direction to prune against. */
export function findsEmptyHalfspace(problem: Problem, frame: Frame): bool {
  const start = mark();
  const size = frame.size;
  const heights = filled<f64>(frame.stride, -1);
  const direction = allocate<f64>(size);
  for (let j = 0; j < size; j++) direction[j] = dot(frame.column(j), heights, frame.stride);
  let fewest = countPositive(frame, direction, heights);
  // With more vectors than this on its side, an empty halfspace is too unlikely to pay for the walk, which takes O(d)
  // steps.
  if (fewest <= 3 * size + frame.count / 64) {
    const activeSet = ActiveSet.create(size);
    const trial = allocate<f64>(size);
    for (let step = 0; step < 8 * size && fewest > 0 && activeSet.add(frame, highest(heights, frame.count)); step++) {
      activeSet.opposite(trial);
      const positive = countPositive(frame, trial, heights);
      if (positive < fewest) direction.copy(trial, size);
      fewest = min(fewest, positive);
    }
    frame.toOriginal(direction);
    problem.tryDirection(direction);
  }
  release(start);
  return !problem.isOpen(problem.baseWeight);
}

/** Writes each vector's height along a direction, and returns how many are not negative. */
function countPositive(frame: Frame, direction: Doubles, heights: Doubles): i32 {
  heights.clear(frame.stride);
  for (let j = 0; j < frame.size; j++) addScaled(heights, direction[j], frame.column(j), frame.stride);
  let positive = 0;
  for (let i = 0, count = frame.count; i < count; i++) positive += i32(heights[i] >= 0);
  return positive;
}

/** The row with the greatest height. */
function highest(heights: Doubles, count: i32): i32 {
  let row = 0;
  for (let i = 1; i < count; i++) if (heights[i] > heights[row]) row = i;
  return row;
}

/**
 * Wolfe's corral: a few vectors, and the positive shares of them that make the point of their hull nearest the origin.
 */
@unmanaged
class ActiveSet {
  size: i32 = 0;
  count: i32 = 0;
  members: Doubles;
  shares: Doubles;

  static create(size: i32): ActiveSet {
    const activeSet = create<ActiveSet>();
    activeSet.size = size;
    activeSet.members = allocate<f64>(size + 1, size);
    activeSet.shares = allocate<f64>(size + 1);
    return activeSet;
  }

  /** Takes a vector in, and drops those that it makes needless. Returns false if the hull now holds the origin. */
  add(frame: Frame, row: i32): bool {
    const size = this.size;
    const shares = this.shares;
    const goal = allocate<f64>(size + 1);
    for (let j = 0; j < size; j++) this.members[this.count * size + j] = frame.column(j)[row];
    shares[this.count++] = 0;
    while (this.nearestInFlat(goal)) {
      // Move towards the goal, and stop where a share runs out.
      let step = 1.0;
      let spent = -1;
      for (let k = 0; k < this.count; k++) {
        if (goal[k] > 0 || shares[k] > step * (shares[k] - goal[k])) continue;
        step = shares[k] > 0 ? shares[k] / (shares[k] - goal[k]) : 0;
        spent = k;
      }
      for (let k = 0; k < this.count; k++) shares[k] += step * (goal[k] - shares[k]);
      if (spent < 0) return this.count <= size;
      shares[spent] = shares[--this.count];
      this.members.row(spent, size).copy(this.members.row(this.count, size), size);
    }
    return false;
  }

  /** Shares of either sign that minimise ‖Σ share · member‖² + (1 − Σ share)². Returns false if they are not unique. */
  private nearestInFlat(shares: Doubles): bool {
    const start = mark();
    const size = this.size;
    const count = this.count;
    const products = allocate<f64>(count, count);
    const whitener = allocate<f64>(count, count);
    for (let a = 0; a < count; a++) {
      for (let b = 0; b <= a; b++)
        products[a * count + b] = 1 + dot(this.members.row(a, size), this.members.row(b, size), size);
    }
    const unique = count > 0 && invertRoot(products, count, whitener) == count;
    shares.clear(count);
    for (let a = 0; a < count; a++) {
      let sum = 0.0;
      for (let b = 0; b <= a; b++) sum += whitener[a * count + b];
      addScaled(shares, sum, whitener.row(a, count), a + 1);
    }
    release(start);
    return unique;
  }

  /** Writes the direction from the nearest point towards the origin. */
  opposite(direction: Doubles): void {
    direction.clear(this.size);
    for (let k = 0; k < this.count; k++)
      addScaled(direction, -this.shares[k], this.members.row(k, this.size), this.size);
  }
}
