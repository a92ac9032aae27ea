import { packed } from "./generated/bytes.js";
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

/** See scripts/build-kernels.js. */
function unpack({ size, codeSize, first, singles, byRank, text }: typeof packed): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(size);
  for (let i = 0, place = 0; i < size; i++) {
    const digit = text.charCodeAt(place++) - first;
    bytes[i] = byRank[digit < singles ? digit : (digit - singles + 1) * singles + text.charCodeAt(place++) - first];
  }
  const module = new Uint8Array(size);
  for (let i = 0, code = 0, local = codeSize; i < size;) {
    const byte = (module[i++] = bytes[code++]);
    if (byte >= 0x20 && byte <= 0x22 && i < size) module[i++] = bytes[local++];
  }
  return module;
}

function compile(): WebAssembly.Module {
  try {
    return new WebAssembly.Module(unpack(packed));
  } catch (cause) {
    throw new Error(
      "datadepth could not compile its kernels. They need WebAssembly with SIMD: a current Node or browser, on ARM64 " +
        "or on x86 with SSE 4.1. Where compiling is forbidden, allow 'wasm-unsafe-eval' or call useCompiledModule.",
      { cause },
    );
  }
}
