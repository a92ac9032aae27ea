// Adds up what the splits of a cross-validation found.
import type { Label } from "../../input/labels.js";
import type { Table } from "../../input/points.js";
import type { Values } from "../../model/kind.js";
import { errorRates, type ErrorRates, sum, type TestDesign } from "./confusion.js";
import { meanAuc, totalLogLoss } from "./score-measures.js";

/** How a classifier did on rows that it had not seen. */
export interface CrossValidation<Name extends Label = Label> extends ErrorRates {
  /** The classes, in the order of `recall`, of the columns of `scores`, and of both sides of `confusion`. */
  classes: Name[];
  /** The area under the ROC curve of `scores`, as a mean over pairs of classes: 0.5 for guessing, and 1 at best. */
  auc: number;
  /** The mean of −log(the true class's probability). It is NaN for a method whose scores are not probabilities. */
  logLoss: number;
  /** For each row, its mean scores when it was held out; NaN if it never was. */
  scores: Table;
  /** The names of the columns that were used, if they have any. */
  features?: readonly string[];
  /** Under `importance: true`, for each of those columns, the rise in Brier's loss for a row when it is shuffled. */
  importance?: number[];
}

/** What one model said of the rows that were held out from it. */
export interface Tested {
  /** The split's place in the plan. */
  index: number;
  rows: Int32Array;
  winners: Values;
  scores: Float64Array;
  /** By feature, the rise in the total loss. */
  rises?: number[];
}

export class Totals<Name extends Label> {
  /** By row. */
  readonly tests: Int32Array;
  readonly misses: Int32Array;
  private readonly confusion: number[][];
  private readonly scores: Float64Array;
  private logLoss = 0;
  private rises?: number[];
  /** Sums round by their order, so a split that comes early waits for those before it. */
  private readonly waiting = new Map<number, Tested>();
  private added = 0;

  constructor(
    private readonly classes: Name[],
    private readonly labels: Int32Array,
  ) {
    this.tests = new Int32Array(labels.length);
    this.misses = new Int32Array(labels.length);
    this.confusion = classes.map(() => classes.map(() => 0));
    this.scores = new Float64Array(labels.length * classes.length);
  }

  add(tested: Tested): void {
    this.waiting.set(tested.index, tested);
    for (let next; (next = this.waiting.get(this.added)); this.waiting.delete(this.added++)) this.count(next);
  }

  private count({ rows, winners, scores, rises }: Tested): void {
    const columns = this.classes.length;
    const labels = rows.map((row) => this.labels[row]);
    rows.forEach((row, i) => {
      if (Number.isNaN(winners[i])) return;
      this.tests[row]++;
      this.misses[row] += Number(winners[i] !== labels[i]);
      this.confusion[labels[i]][winners[i]]++;
      for (let k = 0; k < columns; k++) this.scores[row * columns + k] += scores[i * columns + k];
    });
    this.logLoss += totalLogLoss({ data: scores, columns }, labels);
    this.rises = rises?.map((rise, j) => rise + (this.rises?.[j] ?? 0));
  }

  get tested(): number {
    return sum(this.confusion.map(sum));
  }

  summarize(design: TestDesign): CrossValidation<Name> {
    const { classes, tested } = this;
    const columns = classes.length;
    const scores = { data: this.scores.map((total, cell) => total / this.tests[Math.floor(cell / columns)]), columns };
    return {
      ...errorRates(this.confusion, design),
      classes,
      auc: meanAuc(scores, this.labels),
      logLoss: this.logLoss / tested,
      scores,
      ...(this.rises && { importance: this.rises.map((rise) => rise / tested) }),
    };
  }
}
