// Compiles assembly/ and writes what src/engine imports: the module's bytes and the types of its exports.
// Usage: node scripts/build-kernels.js [release | checked | profile], the targets of asconfig.json.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import asc from "assemblyscript/asc";
import TuneLoops from "./tune-loops.js";

const target = process.argv[2] ?? "release";
const generated = "src/engine/generated";

async function compile(flags, transforms = []) {
  const { error } = await asc.main(["--target", target, ...flags], { stderr: process.stderr, transforms });
  if (error) process.exit(1);
}

// Bindings drag a runtime for managed objects into the module, so they come from a compilation that is thrown away.
await compile(["--outFile", "build/bindings.wasm", "--bindings", "raw", "--optimizeLevel", "0"]);
await compile(["--outFile", "build/kernels.wasm"], [TuneLoops]);

// The bindings would marshal spans and structs; the engine passes their addresses as they are.
const [namespace] = readFileSync("build/bindings.d.ts", "utf8").match(/^declare namespace[^]*?^}/m);
const types = namespace
  .replace("declare namespace __AdaptedExports", "export declare namespace Exports")
  .replace(/__(Record\d+<\w+>|Internref\d+)( \| null)?/g, "number");

// Hex is longer than base64, but it keeps bytes whole and so compresses a fifth smaller.
mkdirSync(generated, { recursive: true });
writeFileSync(`${generated}/exports.ts`, `${types}\n`);
writeFileSync(`${generated}/bytes.ts`, `export const hex: string = "${readFileSync("build/kernels.wasm", "hex")}";\n`);
