// The vote of the k nearest neighbours.
//
// Rows that tie with the k-th nearest all vote, so that neither the order of the rows nor their units decide. A tied
// vote goes to the class with the larger sum of 1 / rank, where rows at one distance share their middle rank.
import { allocate, create, mark, release } from "../core/arena";
import { Doubles, Ints } from "../core/span";
import { SAME_DISTANCE } from "./nearest";
import { Neighbours } from "./neighbours";
import { Tree } from "./tree";

const NOBODY = -1;

@unmanaged
class Ballot {
  neighbours: Neighbours;
  votes: Doubles;
  closeness: Doubles;
  cast: i32 = 0;
  private next: i32 = 0;
  private absent: i32 = 0;

  static create(tree: Tree, wanted: i32): Ballot {
    const ballot = create<Ballot>();
    ballot.neighbours = Neighbours.create(tree, wanted);
    ballot.votes = allocate<f64>(tree.classes);
    ballot.closeness = allocate<f64>(tree.classes);
    return ballot;
  }

  /** Starts a vote on `point`. Unless `absent` is NOBODY, the point is a row of that class, and has no say itself. */
  open(point: Doubles, absent: i32): void {
    this.neighbours.find(point);
    this.votes.clear(this.neighbours.tree.classes);
    this.closeness.clear(this.neighbours.tree.classes);
    this.cast = this.next = 0;
    this.absent = absent;
  }

  private weight(place: i32): i32 {
    const tree = this.neighbours.tree;
    const row = this.neighbours.rows[place];
    return tree.weights[row] - i32(tree.labels[row] == this.absent && this.neighbours.squares[place] == 0);
  }

  /** Lets the next nearest rows vote, all those at one distance together, until `wanted` votes are cast. */
  collect(wanted: i32): void {
    const neighbours = this.neighbours;
    while (this.cast < wanted && this.next < neighbours.count) {
      const reach = neighbours.squares[this.next] * SAME_DISTANCE;
      let end = this.next;
      let voters = 0;
      do voters += this.weight(end++);
      while (end < neighbours.count && neighbours.squares[end] <= reach);
      const rank = f64(this.cast) + 0.5 * f64(voters + 1);
      for (; this.next < end; this.next++) {
        const label = neighbours.tree.labels[neighbours.rows[this.next]];
        this.votes[label] += f64(this.weight(this.next));
        this.closeness[label] += f64(this.weight(this.next)) / rank;
      }
      this.cast += voters;
    }
  }

  winner(): i32 {
    let winner = 0;
    for (let k = 1; k < this.neighbours.tree.classes; k++) {
      const lead = this.votes[k] - this.votes[winner];
      if (lead > 0 || (lead == 0 && this.closeness[k] > this.closeness[winner])) winner = k;
    }
    return winner;
  }
}

/** Writes each class's share of the vote, and the winner, for each point. */
export function neighbourVotes(tree: Tree, k: i32, points: Doubles, count: i32, scores: Doubles, winners: Ints): void {
  const start = mark();
  const ballot = Ballot.create(tree, k);
  for (let i = 0; i < count; i++) {
    ballot.open(points.row(i, tree.columns), NOBODY);
    ballot.collect(k);
    for (let c = 0; c < tree.classes; c++) scores[i * tree.classes + c] = ballot.votes[c] / f64(ballot.cast);
    winners[i] = ballot.winner();
  }
  release(start);
}

/** errors[k − 1] counts the rows, trying one in every `step`, that their k nearest other rows misclassify. */
export function leaveOneOutErrors(
  tree: Tree,
  data: Doubles,
  classSizes: Ints,
  step: i32,
  largestK: i32,
  errors: Ints,
): void {
  const start = mark();
  const ballot = Ballot.create(tree, largestK + 1);
  errors.clear(largestK);
  for (let label = 0, row = 0, end = 0; label < tree.classes; label++) {
    for (end += classSizes[label]; row < end; row += step) {
      ballot.open(data.row(row, tree.columns), label);
      for (let k = 1; k <= largestK; k++) {
        ballot.collect(k);
        errors[k - 1] += i32(ballot.winner() != label);
      }
    }
  }
  release(start);
}
