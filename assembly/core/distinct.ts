// Finds repeated rows by hashing, in O(n·d). Rounded data often hold far fewer distinct rows than rows.
import { allocate, mark, release, zeros } from "./arena";
import { scramble } from "./random";
import { Sample } from "./sample";
import { Doubles, Ints } from "./span";

function hashRow(row: Doubles, columns: i32): u64 {
  let hash: u64 = 0;
  for (let j = 0; j < columns; j++) hash = scramble(hash ^ reinterpret<u64>(row[j]));
  return hash;
}

function sameRow(a: Doubles, b: Doubles, columns: i32): bool {
  for (let j = 0; j < columns; j++) if (a[j] != b[j]) return false;
  return true;
}

/**
 * Writes the first occurrence of each distinct row to `firsts`, and for every row the place of its like in `firsts`
 * to `kinds`. Returns the number of distinct rows.
 */
export function distinctRows(data: Doubles, rows: i32, columns: i32, firsts: Ints, kinds: Ints): i32 {
  const start = mark();
  const slots = 1 << (33 - clz(rows));
  const table = zeros<i32>(slots);
  let count = 0;
  for (let i = 0; i < rows; i++) {
    const row = data.row(i, columns);
    let slot = i32(hashRow(row, columns)) & (slots - 1);
    while (table[slot] != 0 && !sameRow(row, data.row(firsts[table[slot] - 1], columns), columns)) {
      slot = (slot + 1) & (slots - 1);
    }
    if (table[slot] == 0) {
      firsts[count++] = i;
      table[slot] = count;
    }
    kinds[i] = table[slot] - 1;
  }
  release(start);
  return count;
}

/** Numbers the distinct rows from 0, writes each row's number, and returns how many there are. */
export function numberDistinctRows(sample: Sample, numbers: Ints): i32 {
  const start = mark();
  const count = distinctRows(sample.data, sample.rows, sample.columns, allocate<i32>(sample.rows), numbers);
  release(start);
  return count;
}
