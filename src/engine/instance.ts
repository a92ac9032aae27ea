import { hex } from "./generated/bytes.js";
import type { Kernels } from "./generated/exports.js";

let compiled: WebAssembly.Module | undefined;
let instance: Kernels | undefined;

/**
 * Runs the kernels from an already compiled `datadepth/kernels.wasm`, for hosts that forbid compiling bytes. Call it
 * before anything else.
 */
export function useCompiledModule(module: object): void {
  // A host that forbids compiling may have replaced the constructor, which `instanceof` would go by.
  if (Object.prototype.toString.call(module) !== "[object WebAssembly.Module]")
    throw new TypeError(
      "useCompiledModule takes a WebAssembly.Module. Compile datadepth/kernels.wasm, and give it that.",
    );
  compiled = module;
}

/** @internal */
export function compiledModule(): WebAssembly.Module {
  return (compiled ??= compile());
}

/** This thread's one instance of the kernels, made on first use. */
export function kernels(): Kernels {
  return (instance ??= new WebAssembly.Instance(compiledModule(), { host }).exports as unknown as Kernels);
}

const host = {
  outOfMemory(): never {
    throw new RangeError(
      "datadepth ran out of WebAssembly memory, which ends at 4 GiB. Use fewer rows or columns of data.",
    );
  },
  brokenAssertion(line: number, column: number): never {
    throw new Error(`A kernel's assertion failed at ${line}:${column}.`);
  },
};

function compile(): WebAssembly.Module {
  const digit = (i: number): number => (hex.charCodeAt(i) & 15) + 9 * (hex.charCodeAt(i) >> 6);
  const bytes = new Uint8Array(hex.length / 2);
  for (let i = 0; i < bytes.length; i++) bytes[i] = 16 * digit(2 * i) + digit(2 * i + 1);
  try {
    return new WebAssembly.Module(bytes);
  } catch (cause) {
    throw new Error(
      "datadepth could not compile its kernels. They need WebAssembly with SIMD: a current Node or browser, on ARM64 " +
        "or on x86 with SSE 4.1. Where compiling is forbidden, allow 'wasm-unsafe-eval' or call useCompiledModule.",
      { cause },
    );
  }
}
