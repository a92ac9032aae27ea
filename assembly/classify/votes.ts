// The vote of the k nearest neighbours.
//
// Rows that tie with the k-th nearest all vote, so that neither the order of the rows nor their units decide. A tied
// vote goes to the class with the larger sum of 1 / rank, where rows at one distance share their middle rank. If that
// ties too, the next nearest rows settle it.
import { allocate, create, mark, release } from "../core/arena";
import { Sample } from "../core/sample";
import { Doubles, Ints } from "../core/span";
import { SAME_DISTANCE } from "./nearest";
import { Neighbours } from "./neighbours";
import { Tree } from "./tree";

const NO_CLASS = -1;
/** So many further rows may settle a tie. Classes that are level even then have the same rows thereabouts. */
const TIE_BREAKERS = 32;

/** One point's neighbours, and the votes of the nearest so far. */
@unmanaged
class Vote {
  neighbours: Neighbours;
  /** By class, the number of rows that have voted. */
  counts: Doubles;
  total: i32 = 0;
  /** How many classes the last `winner()` could not tell apart; 1 if it had a clear winner. */
  leaderCount: i32 = 0;
  private leaders: Ints;
  private reciprocalRanks: Doubles;
  private laterCounts: Doubles;
  /** The place among the neighbours of the first that has not voted. */
  private next: i32 = 0;
  private ownClass: i32 = 0;

  static create(tree: Tree, wanted: i32): Vote {
    const vote = create<Vote>();
    vote.neighbours = Neighbours.create(tree, wanted);
    vote.counts = allocate<f64>(tree.classes);
    vote.leaders = allocate<i32>(tree.classes);
    vote.reciprocalRanks = allocate<f64>(tree.classes);
    vote.laterCounts = allocate<f64>(tree.classes);
    return vote;
  }

  /** Finds the neighbours of `point`. Unless `ownClass` is NO_CLASS, the point is a row of that class, and has no vote. */
  begin(point: Doubles, ownClass: i32): void {
    this.neighbours.find(point);
    this.counts.clear(this.neighbours.tree.classes);
    this.reciprocalRanks.clear(this.neighbours.tree.classes);
    this.total = this.next = 0;
    this.ownClass = ownClass;
  }

  private classAt(place: i32): i32 {
    return this.neighbours.tree.labels[this.neighbours.rows[place]];
  }

  /** A neighbour votes once for each time that it occurs in its class. */
  private votesAt(place: i32): i32 {
    const isItself = this.classAt(place) == this.ownClass && this.neighbours.squares[place] == 0;
    return this.neighbours.tree.weights[this.neighbours.rows[place]] - i32(isItself);
  }

  /** The first place after `place` with a larger distance. */
  private endOfDistance(place: i32): i32 {
    const neighbours = this.neighbours;
    const reach = neighbours.squares[place] * SAME_DISTANCE;
    do place++;
    while (place < neighbours.count && neighbours.squares[place] <= reach);
    return place;
  }

  /** Lets the next nearest rows vote, all those at one distance together, until there are `wanted` votes. */
  collect(wanted: i32): void {
    while (this.total < wanted && this.next < this.neighbours.count) {
      const end = this.endOfDistance(this.next);
      let votes = 0;
      for (let place = this.next; place < end; place++) votes += this.votesAt(place);
      const rank = f64(this.total) + 0.5 * f64(votes + 1);
      for (; this.next < end; this.next++) {
        this.counts[this.classAt(this.next)] += f64(this.votesAt(this.next));
        this.reciprocalRanks[this.classAt(this.next)] += f64(this.votesAt(this.next)) / rank;
      }
      this.total += votes;
    }
  }

  /** Drops the leaders that another leader beats by `measure`. */
  private keepHighest(measure: Doubles): void {
    const leaders = this.leaders;
    let kept = 1;
    for (let i = 1; i < this.leaderCount; i++) {
      const lead = measure[leaders[i]] - measure[leaders[0]];
      if (lead > 0) kept = 0;
      if (lead >= 0) leaders[kept++] = leaders[i];
    }
    this.leaderCount = kept;
  }

  winner(): i32 {
    const classes = this.neighbours.tree.classes;
    for (let k = 0; k < classes; k++) this.leaders[k] = k;
    this.leaderCount = classes;
    this.keepHighest(this.counts);
    this.keepHighest(this.reciprocalRanks);
    for (let place = this.next; this.leaderCount > 1 && place < this.neighbours.count;) {
      this.laterCounts.clear(classes);
      for (const end = this.endOfDistance(place); place < end; place++)
        this.laterCounts[this.classAt(place)] += f64(this.votesAt(place));
      this.keepHighest(this.laterCounts);
    }
    return this.leaders[0];
  }
}

/** Writes each class's share of the vote, and the winner, for each point. */
export function neighbourVotes(tree: Tree, k: i32, points: Doubles, count: i32, scores: Doubles, winners: Ints): void {
  const start = mark();
  const vote = Vote.create(tree, k);
  const wider = Vote.create(tree, k + TIE_BREAKERS);
  for (let i = 0; i < count; i++) {
    vote.begin(points.row(i, tree.columns), NO_CLASS);
    vote.collect(k);
    for (let c = 0; c < tree.classes; c++) scores[i * tree.classes + c] = vote.counts[c] / f64(vote.total);
    winners[i] = vote.winner();
    if (vote.leaderCount == 1) continue;
    wider.begin(points.row(i, tree.columns), NO_CLASS);
    wider.collect(k);
    winners[i] = wider.winner();
  }
  release(start);
}

/** errors[k − 1] counts the rows, trying one in every `step`, that their k nearest other rows misclassify. */
export function leaveOneOutErrors(
  tree: Tree,
  sample: Sample,
  classSizes: Ints,
  step: i32,
  largestK: i32,
  errors: Ints,
): void {
  const start = mark();
  const vote = Vote.create(tree, largestK + 1);
  errors.clear(largestK);
  for (let label = 0, row = 0, end = 0; label < tree.classes; label++) {
    for (end += classSizes[label]; row < end; row += step) {
      vote.begin(sample.row(row), label);
      for (let k = 1; k <= largestK; k++) {
        vote.collect(k);
        errors[k - 1] += i32(vote.winner() != label);
      }
    }
  }
  release(start);
}
