// Ways to put the kernels' memory in an awkward state.
import { kernels } from "../../dist/engine/instance.js";
import { withScratch } from "../../dist/engine/memory.js";

export const END = 2 ** 32 - 2 ** 16;

/** Runs `work` with everything below `address` taken. Pages that nothing touches cost nothing. */
export function startingAt(address, work) {
  return withScratch(() => {
    kernels().reserve(address - (kernels().mark() >>> 0));
    return work();
  });
}

/** Runs `work` with every free byte set to `byte`. */
export function overScratchOf(byte, work) {
  return withScratch(() => {
    const start = withScratch(() => kernels().reserve(2 ** 20));
    new Uint8Array(kernels().memory.buffer, start, 2 ** 20).fill(byte);
    return work();
  });
}
