// All memory is one stack. The TypeScript side and the kernels push blocks onto it, and free them together by going
// back to a mark:
//
//   | static data | resident models | this call's input and output | the running kernel's scratch | free →
//
// In the checked build every block is filled with rubbish and followed by a guard, which `release` inspects:
//
//   | block | GUARD (8 bytes) | padding | where the block starts (4) | where it ends (4) |
import { outOfMemory } from "./host";
import { Span } from "./span";

const ALIGNMENT: usize = 16;
const PAGE: u64 = 65536;
const LAST_ADDRESS: u64 = 65535 * PAGE;
const GUARD: u64 = 0x5afe5afe5afe5afe;
const TRAILER: usize = ASC_NO_ASSERT ? 0 : 16;

let top: usize = aligned(__heap_base);
let capacity: u64 = 0;

function aligned(address: usize): usize {
  return (address + ALIGNMENT - 1) & ~(ALIGNMENT - 1);
}

export function mark(): usize {
  return top;
}

/** Frees everything reserved since `mark()` gave `position`. */
export function release(position: usize): void {
  if (!ASC_NO_ASSERT) {
    for (let end = top; end > position; end = load<usize>(end - 8)) assert(load<u64>(load<usize>(end - 4)) == GUARD);
  }
  top = position;
}

/** An uninitialised block. The size is a double so that an impossible request cannot wrap around into a small one. */
export function reserve(bytes: f64): usize {
  return claim(u64(min(bytes, f64(LAST_ADDRESS))));
}

function claim(bytes: u64): usize {
  const start = top;
  const needed = u64(start) + bytes + u64(TRAILER + ALIGNMENT);
  if (needed > capacity) grow(needed);
  const end = start + usize(bytes);
  top = aligned(end + TRAILER);
  if (!ASC_NO_ASSERT) {
    memory.fill(start, 0x7f, end - start);
    store<u64>(end, GUARD);
    store<usize>(top - 8, start);
    store<usize>(top - 4, end);
  }
  return start;
}

function grow(needed: u64): void {
  if (needed > LAST_ADDRESS) outOfMemory();
  const missing = i32((needed + PAGE - 1) / PAGE) - memory.size();
  // Growing is slow, and pages cost nothing until they are touched: ask for plenty, then settle for enough.
  if (missing > 0 && memory.grow(missing + memory.size() / 2) < 0 && memory.grow(missing) < 0) outOfMemory();
  capacity = min(u64(memory.size()) * PAGE, LAST_ADDRESS);
}

/** Uninitialised room for `rows` × `columns` elements. */
export function allocate<T>(rows: i32, columns: i32 = 1): Span<T> {
  return changetype<Span<T>>(inline.always(claim(u64(rows) * u64(columns) * sizeof<T>())));
}

export function zeros<T>(rows: i32, columns: i32 = 1): Span<T> {
  const span = allocate<T>(rows, columns);
  span.clear(rows * columns);
  return span;
}

export function filled<T>(count: i32, value: T): Span<T> {
  const span = allocate<T>(count);
  for (let i = 0; i < count; i++) span[i] = value;
  return span;
}

/** 0, 1, …, count − 1. */
export function indices(count: i32): Span<i32> {
  const span = allocate<i32>(count);
  for (let i = 0; i < count; i++) span[i] = i;
  return span;
}

/** A zeroed instance of an `@unmanaged` class. Kernels never use `new`. */
export function create<T>(): T {
  return changetype<T>(zeros<u8>(i32(offsetof<T>())));
}
