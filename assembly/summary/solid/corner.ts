// The point where the boundaries of a few cuts meet, and its side of any other cut.
//
// Another cut's normal is a weighted sum of theirs. The same weights carry their errors over to the corner's height above
// it, so a boundary that passes through the corner cuts nothing off, however sharp or blunt the corner is.
import { allocate, create, mark, release, zeros } from "../../core/arena";
import { Doubles, Span } from "../../core/span";
import { signWithin } from "../../depth/ties/rule";
import { invertByLargestPivots } from "../../linear/pivoted-inverse";
import { addScaled, dot } from "../../linear/vector";
import { Cut } from "./cut";

/** The first step finds the corner, and the others take out what rounding in the inverse has left. */
const NEWTON_STEPS = 3;
/** A coordinate this near to a row's takes that value: in a column with an IQR of 0, the tie rule allows no rounding. */
const ROUNDING: f64 = 64 * f64.EPSILON;
/** A vague corner would count as lying on cuts that visibly miss it. So its error is at most this many times a row's. */
const MOST_GROWTH: f64 = 16;

@unmanaged
export class Corner {
  /** The number of cuts and of coordinates: the cloud's, or one more. */
  size: i32 = 0;
  cuts: Span<Cut>;
  position: Doubles;
  /** Row i is the move that raises the height above cut i by 1, and keeps the others. */
  moves: Doubles;
  /** The error of the height above each cut. */
  errors: Doubles;

  static create(size: i32): Corner {
    const corner = create<Corner>();
    corner.size = size;
    corner.cuts = allocate<Cut>(size);
    corner.position = zeros<f64>(size + 2, size);
    corner.errors = corner.position.row(1, size);
    corner.moves = corner.position.row(2, size);
    return corner;
  }

  /** Moves from the present position to where the cuts meet. Returns false, and stays, if they meet in no one point. */
  locate(): bool {
    const size = this.size;
    const start = mark();
    const normals = allocate<f64>(size, size);
    const heights = allocate<f64>(size);
    for (let i = 0; i < size; i++) normals.row(i, size).copy(this.cuts[i].normal, size);
    const meet = invertByLargestPivots(normals, size, this.moves) > 0;
    if (!meet) this.moves.clear(size * size);
    for (let step = 0; step < NEWTON_STEPS; step++) {
      for (let i = 0; i < size; i++) heights[i] = this.heightAbove(this.cuts[i]);
      for (let i = 0; i < size; i++) addScaled(this.position, -heights[i], this.moves.row(i, size), size);
    }
    for (let i = 0; i < size; i++) {
      const anchor = this.cuts[i].anchor;
      for (let j = 0; j < size; j++) if (abs(this.position[j] - anchor[j]) < ROUNDING) this.position[j] = anchor[j];
    }
    this.measureErrors();
    release(start);
    return meet;
  }

  /** Call it after any change of position. */
  measureErrors(): void {
    for (let i = 0; i < this.size; i++)
      this.errors[i] = this.cuts[i].heightError(this.position) + abs(this.heightAbove(this.cuts[i]));
  }

  /** The corner's height above a cut. @noinline */
  heightAbove(cut: Cut): f64 {
    const columns = cut.cloud.columns;
    const height = cut.height(this.position);
    return this.size > columns ? height + cut.normal[columns] * (this.position[columns] - cut.anchor[columns]) : height;
  }

  /** The weight of cut i's normal in a vector. */
  weight(i: i32, vector: Doubles): f64 {
    return dot(this.moves.row(i, this.size), vector, this.size);
  }

  /** The error of the position along a vector. */
  errorAlong(vector: Doubles): f64 {
    let error = 0.0;
    for (let i = 0; i < this.size; i++) error += abs(this.weight(i, vector)) * this.errors[i];
    return error;
  }

  /** 1 outside the cut, 0 on its boundary, −1 inside. */
  side(cut: Cut): i32 {
    const error = cut.heightError(this.position) + this.errorAlong(cut.normal);
    const isInSpace = this.size == cut.cloud.columns;
    return signWithin(this.heightAbove(cut), isInSpace ? min(error, MOST_GROWTH * cut.ownError(this.position)) : error);
  }
}
