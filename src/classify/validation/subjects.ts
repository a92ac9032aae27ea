// Cross-validation by `groups`: the rows of one subject, such as a patient, are held out together.
import { kernels } from "../../engine/instance.js";
import { copySample, ints, readInts, withScratch } from "../../engine/memory.js";
import { InputError, show } from "../../input/errors.js";
import { isMissing, levelOf } from "../../input/frame/cells.js";
import { rowsByClass, type Training } from "../../input/labels.js";
import { LARGEST_VALUE } from "../../input/points.js";
import { withoutCopies } from "../copies.js";
import { classSizes, type Part } from "../folds.js";

export interface Subjects {
  count: number;
  /** Each training row's subject, from 0. */
  ofRow: Int32Array;
}

/** `cells` has an entry for each row that was given. A row without one is a subject of its own. */
export function readSubjects(cells: ArrayLike<unknown>, { sample }: Training): Subjects {
  const indices = new Map<unknown, number>();
  const ofRow = new Int32Array(sample.rows).map((_, i) => {
    const cell = cells[sample.frame?.keptRows?.[i] ?? i];
    const key = isMissing(cell) ? i : levelOf(cell);
    if (!indices.has(key)) indices.set(key, indices.size);
    return indices.get(key)!;
  });
  return { count: indices.size, ofRow };
}

/** Where many rows were copied, as by a join or by oversampling, a row and its copies are one subject. */
export function copiesAsSubjects(training: Training): Subjects | undefined {
  const { data, rows, mayHaveGaps } = training.sample;
  // Two gaps are alike, as NaN and NaN are not.
  const sample = {
    ...training.sample,
    data: mayHaveGaps ? data.map((cell) => (Number.isNaN(cell) ? -2 * LARGEST_VALUE : cell)) : data,
  };
  const originals = withoutCopies({ ...training, sample });
  if (originals.sample.rows === rows || rowsByClass(originals).some(({ length }) => length < 2)) return undefined;
  return withScratch(() => {
    const numbers = ints(rows);
    return { count: kernels().numberDistinctRows(copySample(sample), numbers), ofRow: readInts(numbers, rows) };
  });
}

/**
 * The held-out rows of each fold, or of one random split. Large subjects go first, each to the fold that has had the
 * least of its classes, which keeps the classes' shares as even as whole subjects allow.
 */
export function dealSubjects(
  training: Training,
  subjects: Subjects,
  order: Int32Array,
  folds: number,
  testShare?: number,
): Part[] {
  const { labels, classes } = training;
  const sizes = classSizes(labels, classes.length);
  const rowsOf = Array.from({ length: subjects.count }, (): number[] => []);
  subjects.ofRow.forEach((subject, row) => rowsOf[subject].push(row));
  const shares = testShare === undefined ? new Array<number>(folds).fill(1) : [testShare, 1 - testShare];
  const dealt = shares.map((share) => ({ share, rows: [] as number[], counts: classes.map(() => 0) }));
  // Sizes within a factor of two keep their random order, so that each repeat deals them differently.
  const largestFirst = Array.from(order, (subject) => rowsOf[subject]).sort(
    (a, b) => Math.clz32(a.length) - Math.clz32(b.length),
  );
  for (const rows of largestFirst) {
    const load = ({ share, counts }: (typeof dealt)[number]): number =>
      rows.reduce((sum, row) => sum + counts[labels[row]] / sizes[labels[row]], 0) / share;
    const fold = dealt.reduce((a, b) => ((load(b) - load(a) || b.rows.length - a.rows.length) < 0 ? b : a));
    for (const row of rows) {
      fold.rows.push(row);
      fold.counts[labels[row]]++;
    }
  }
  return dealt.slice(0, folds).map(({ rows, counts }) => {
    const whole = counts.findIndex((count, k) => count === sizes[k]);
    if (whole < 0) return [Int32Array.from(rows)];
    throw new InputError(
      "groups",
      `class ${show(classes[whole])} is in too few groups to both train and test. Add groups to it or remove it.`,
    );
  });
}

/** The variance of the error when subjects, not rows, are the independent units. Both lists are by row. */
export function varianceBySubject(
  { count, ofRow }: Subjects,
  tests: Int32Array,
  misses: Int32Array,
  error: number,
): number {
  const excess = new Float64Array(count);
  ofRow.forEach((subject, row) => (excess[subject] += misses[row] - error * tests[row]));
  const tested = tests.reduce((sum, times) => sum + times, 0);
  return (excess.reduce((sum, gap) => sum + gap * gap, 0) / (tested * tested)) * (count / (count - 1));
}
