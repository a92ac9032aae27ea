// Lends out the kernels' memory, which is one stack (assembly/core/arena.ts). Nothing here is ever freed by hand:
// scratch goes when its frame ends, and resident models when they have outgrown their share.
import { kernels } from "./instance.js";

/** An address in the kernels' memory. */
export type Pointer = number;

/** Earlier models stay resident beside the latest while together they hold no more than this. */
const RESIDENT_BYTES = 4 << 20;

/** A loop copies so few values in, or out, faster than `set` does. */
const FEW_TO_WRITE = 4;
const FEW_TO_READ = 16;

let openFrames = 0;
let residents = new WeakMap<object, unknown>();
let residentsStart: Pointer | undefined;
let doubleView: Float64Array = new Float64Array(0);
let intView: Int32Array = new Int32Array(0);

/** Runs `work`, and then frees whatever it reserved. */
export function withScratch<Result>(work: () => Result): Result {
  const start = kernels().mark();
  openFrames++;
  try {
    return work();
  } finally {
    openFrames--;
    kernels().release(start);
  }
}

/** Runs `work` on what `load` puts in memory for `owner`, which stays there for the next call if it can. */
export function withResident<Loaded, Result>(
  owner: object,
  load: () => Loaded,
  work: (loaded: Loaded) => Result,
): Result {
  if (openFrames === 0 && !residents.has(owner)) makeResident(owner, load);
  return withScratch(() => work((residents.get(owner) as Loaded | undefined) ?? load()));
}

function makeResident(owner: object, load: () => unknown): void {
  residentsStart ??= kernels().mark();
  if ((kernels().mark() >>> 0) - residentsStart > RESIDENT_BYTES) evictResidents(residentsStart);
  openFrames++;
  try {
    residents.set(owner, load());
  } catch (error) {
    evictResidents(residentsStart);
    throw error;
  } finally {
    openFrames--;
  }
}

function evictResidents(start: Pointer): void {
  residents = new WeakMap();
  kernels().release(start);
}

/** Uninitialised room for `count` doubles. */
export function doubles(count: number): Pointer {
  return kernels().reserve(8 * count);
}

/** Uninitialised room for `count` 32-bit integers or pointers. */
export function ints(count: number): Pointer {
  return kernels().reserve(4 * count);
}

/** A view dies, and has no length, once the memory has grown. */
function refreshViews(): void {
  if (doubleView.length > 0) return;
  doubleView = new Float64Array(kernels().memory.buffer);
  intView = new Int32Array(kernels().memory.buffer);
}

export function writeDoubles(pointer: Pointer, values: ArrayLike<number>): Pointer {
  refreshViews();
  const start = pointer >>> 3;
  if (values.length > FEW_TO_WRITE) doubleView.set(values, start);
  else for (let i = 0; i < values.length; i++) doubleView[start + i] = values[i];
  return pointer;
}

export function copyDoubles(values: ArrayLike<number>): Pointer {
  return writeDoubles(doubles(values.length), values);
}

/** Copies arrays in, each straight after the one before. */
export function copyJoined(parts: readonly Float64Array[]): Pointer {
  const start = doubles(parts.reduce((sum, part) => sum + part.length, 0));
  parts.reduce((pointer, part) => writeDoubles(pointer, part) + part.byteLength, start);
  return start;
}

export function copyInts(values: ArrayLike<number>): Pointer {
  const pointer = ints(values.length);
  refreshViews();
  intView.set(values, pointer >>> 2);
  return pointer;
}

/** Copies `count` doubles out, into `target` from `offset` on if one is given. */
export function readDoubles(
  pointer: Pointer,
  count: number,
  target: Float64Array = new Float64Array(count),
  offset = 0,
): Float64Array {
  refreshViews();
  return copyOut(doubleView, pointer >>> 3, count, target, offset);
}

/** Copies `count` integers out, into `target` from `offset` on if one is given. */
export function readInts(
  pointer: Pointer,
  count: number,
  target: Int32Array = new Int32Array(count),
  offset = 0,
): Int32Array {
  refreshViews();
  return copyOut(intView, pointer >>> 2, count, target, offset);
}

function copyOut<Values extends Float64Array | Int32Array>(
  view: Values,
  start: number,
  count: number,
  target: Values,
  offset: number,
): Values {
  if (count > FEW_TO_READ) target.set(view.subarray(start, start + count), offset);
  else for (let i = 0; i < count; i++) target[offset + i] = view[start + i];
  return target;
}
