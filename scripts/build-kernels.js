// Compiles assembly/ and writes what src/engine imports: the module's bytes and the types of its exports.
// Usage: node scripts/build-kernels.js [release | checked | profile], the targets of asconfig.json.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import asc from "assemblyscript/asc";
import { describeExports } from "./describe-exports.js";
import TuneLoops from "./tune-loops.js";

const target = process.argv[2] ?? "release";
const generated = "src/engine/generated";
mkdirSync(generated, { recursive: true });

const transforms = [TuneLoops, describeExports((types) => writeFileSync(`${generated}/exports.ts`, types))];
const flags = ["--target", target, "--outFile", "build/kernels.wasm"];
const { error } = await asc.main(flags, { stderr: process.stderr, transforms });
if (error) process.exit(1);

// Hex is longer than base64, but it keeps bytes whole and so compresses a fifth smaller.
writeFileSync(`${generated}/bytes.ts`, `export const hex: string = "${readFileSync("build/kernels.wasm", "hex")}";\n`);
