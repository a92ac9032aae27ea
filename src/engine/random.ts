import { kernels } from "./instance.js";
import { ints, readInts, withScratch } from "./memory.js";

/** A random permutation of 0 … count − 1. Each `stream` of one seed gives another. */
export function shuffledOrder(count: number, seed: number, stream: number): Int32Array {
  return withScratch(() => {
    const order = ints(count);
    kernels().shuffledOrder(count, seed, stream, order);
    return readInts(order, count);
  });
}
