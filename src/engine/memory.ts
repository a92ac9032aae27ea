// Lends out the kernels' memory, which is one stack (assembly/core/arena.ts). Nothing here is ever freed by hand:
// scratch goes when its frame ends, and resident models when they have outgrown their share.
import { kernels } from "./instance.js";
import { type Address, byteOffset, type Doubles, type Ints, type Pointer, skipDoubles, type Span } from "./pointers.js";

/** Earlier models stay resident beside the latest while together they hold no more than this. */
const RESIDENT_BYTES = 4 << 20;

/** A loop copies so few values in, or out, faster than `set` does. */
const FEW_TO_WRITE = 4;
const FEW_TO_READ = 16;

let openFrames = 0;
let residents = new WeakMap<object, unknown>();
let residentsStart: Address | undefined;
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
  if (byteOffset(kernels().mark()) - byteOffset(residentsStart) > RESIDENT_BYTES) evictResidents(residentsStart);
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

function evictResidents(start: Address): void {
  residents = new WeakMap();
  kernels().release(start);
}

/** Uninitialised room for `count` doubles. */
export function doubles(count: number): Doubles {
  return kernels().reserve(8 * count) as Doubles;
}

/** Uninitialised room for `count` 32-bit integers. */
export function ints(count: number): Ints {
  return kernels().reserve(4 * count) as Ints;
}

/** A view dies, and has no length, once the memory has grown. */
function refreshViews(): void {
  if (doubleView.length > 0) return;
  doubleView = new Float64Array(kernels().memory.buffer);
  intView = new Int32Array(kernels().memory.buffer);
}

export function writeDoubles(pointer: Doubles, values: ArrayLike<number>): Doubles {
  refreshViews();
  const start = byteOffset(pointer) >>> 3;
  if (values.length > FEW_TO_WRITE) doubleView.set(values, start);
  else for (let i = 0; i < values.length; i++) doubleView[start + i] = values[i];
  return pointer;
}

/** A view of `count` doubles, which is good until more memory is reserved. */
export function viewDoubles(pointer: Doubles, count: number): Float64Array {
  refreshViews();
  const start = byteOffset(pointer) >>> 3;
  return doubleView.subarray(start, start + count);
}

export function copyDoubles(values: ArrayLike<number>): Doubles {
  return writeDoubles(doubles(values.length), values);
}

/** Copies arrays in, each straight after the one before. */
export function copyJoined(parts: readonly Float64Array[]): Doubles {
  const start = doubles(parts.reduce((sum, part) => sum + part.length, 0));
  parts.reduce((pointer, part) => skipDoubles(writeDoubles(pointer, part), part.length), start);
  return start;
}

export function copyInts(values: ArrayLike<number>): Ints {
  const pointer = ints(values.length);
  refreshViews();
  intView.set(values, byteOffset(pointer) >>> 2);
  return pointer;
}

export function copyPointers<Element extends Address>(pointers: readonly Element[]): Span<Element> {
  return copyInts(pointers.map(byteOffset)) as Address as Span<Element>;
}

/** Copies a row-major table in, as the one struct that kernels take for a sample. */
export function copySample({ data, columns }: { data: Float64Array; columns: number }): Pointer<"Sample"> {
  return kernels().sampleOf(copyDoubles(data), data.length / columns, columns);
}

/** Copies `count` doubles out, into `target` from `offset` on if one is given. */
export function readDoubles(
  pointer: Doubles,
  count: number,
  target: Float64Array = new Float64Array(count),
  offset = 0,
): Float64Array {
  refreshViews();
  return copyOut(doubleView, byteOffset(pointer) >>> 3, count, target, offset);
}

/** Copies `count` integers out, into `target` from `offset` on if one is given. */
export function readInts(
  pointer: Ints,
  count: number,
  target: Int32Array = new Int32Array(count),
  offset = 0,
): Int32Array {
  refreshViews();
  return copyOut(intView, byteOffset(pointer) >>> 2, count, target, offset);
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
