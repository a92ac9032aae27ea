// Tells rows that were copied, as by a join or by oversampling, from rows that are equal by chance. In O(n·d).
import { allocate, mark, release, zeros } from "../core/arena";
import { distinctRows } from "../core/distinct";
import { Sample } from "../core/sample";
import { Ints } from "../core/span";

/** With copies of fewer of a class's rows, held-out rows still test a classifier fairly. */
const LEAST_COPIED_SHARE: f64 = 0.25;
/**
 * Two columns of 20 values or more, each with at most 5 rows a value, have four times as many pairs of values as rows.
 */
const FEWEST_LEVELS = 20;
const ROWS_PER_LEVEL = 5;

/**
 * If many rows are copies, lists the others and returns their number; otherwise returns 0. A row that equals an earlier
 * one of another class is no copy.
 */
export function listOriginals(sample: Sample, labels: Ints, classes: i32, originals: Ints): i32 {
  const start = mark();
  const rows = sample.rows;
  const firsts = allocate<i32>(rows);
  const kinds = allocate<i32>(rows);
  const distinct = distinctRows(sample.data, rows, sample.columns, firsts, kinds);
  const copies = zeros<i32>(distinct);
  let count = 0;
  for (let i = 0; i < rows; i++) {
    const first = firsts[kinds[i]];
    if (first < i && labels[first] == labels[i]) copies[kinds[i]]++;
    else originals[count++] = i;
  }

  const sizes = zeros<i32>(classes);
  const copied = zeros<i32>(classes);
  for (let i = 0; i < count; i++) sizes[labels[originals[i]]]++;
  for (let kind = 0; kind < distinct; kind++) copied[labels[firsts[kind]]] += i32(copies[kind] > 0);
  let areMany = false;
  for (let k = 0; k < classes; k++)
    if (copied[k] > 1 && f64(copied[k]) > LEAST_COPIED_SHARE * f64(sizes[k])) areMany = true;
  const areCopies = areMany && isFinelyMeasured(sample, firsts, distinct);
  release(start);
  return areCopies ? count : 0;
}

/**
 * Whether rows are too finely measured to be equal by chance: two columns each have a value for every few of the
 * distinct rows, as no ratings, flags or counts do.
 */
function isFinelyMeasured(sample: Sample, firsts: Ints, distinct: i32): bool {
  const values = allocate<f64>(distinct);
  const unused = allocate<i32>(2, distinct);
  let fine = 0;
  for (let j = 0; j < sample.columns && fine < 2; j++) {
    for (let i = 0; i < distinct; i++) values[i] = sample.row(firsts[i])[j];
    const levels = distinctRows(values, distinct, 1, unused, unused.from(distinct));
    fine += i32(levels >= FEWEST_LEVELS && ROWS_PER_LEVEL * levels >= distinct);
  }
  return fine == 2;
}
