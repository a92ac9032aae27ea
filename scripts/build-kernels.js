// Compiles assembly/ and writes what src/engine imports: the module's bytes and the types of its exports.
// Usage: node scripts/build-kernels.js [release | checked | profile], the targets of asconfig.json.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import asc from "assemblyscript/asc";
import { describeExports } from "./describe-exports.js";
import SmallMath from "./small-math.js";
import TuneLoops from "./tune-loops.js";

const target = process.argv[2] ?? "release";
const generated = "src/engine/generated";
mkdirSync(generated, { recursive: true });

const transforms = [SmallMath, TuneLoops, describeExports((types) => writeFileSync(`${generated}/exports.ts`, types))];
// Functions of one file are alike, so they compress better side by side.
const flags = ["--target", target, "--runPasses", "reorder-functions-by-name", "--outFile", "build/kernels.wasm"];
const { error } = await asc.main(flags, { stderr: process.stderr, transforms });
if (error) process.exit(1);

// The module as text that gzips smaller than its bytes do; hex would be a quarter larger, and base64 more. Bytes are
// ranked by how common they are. A low rank is one character, and a higher one is two. src/engine/instance.ts reads it.
// The byte after local.get, local.set or local.tee is moved to the end, as code repeats far more without its locals' numbers.
const [code, locals] = [[], []];
let isLocal = false;
for (const byte of readFileSync("build/kernels.wasm")) {
  (isLocal ? locals : code).push(byte);
  isLocal = !isLocal && byte >= 0x20 && byte <= 0x22;
}
const bytes = [...code, ...locals];
const counts = Array(256).fill(0);
for (const byte of bytes) counts[byte]++;
const byRank = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);
// Printable characters, from after the double quote, with room for three that start a pair.
const [first, singles] = [35, 85];
// A backslash would have to be escaped, so no byte gets its rank.
byRank.splice("\\".charCodeAt(0) - first, 0, -1);
const digitsOf = (rank) => (rank < singles ? [rank] : [singles + Math.floor(rank / singles) - 1, rank % singles]);
const spellings = counts.map((_, byte) =>
  String.fromCharCode(...digitsOf(byRank.indexOf(byte)).map((digit) => first + digit)),
);
const packed = {
  size: bytes.length,
  codeSize: code.length,
  first,
  singles,
  byRank,
  text: Array.from(bytes, (byte) => spellings[byte]).join(""),
};
writeFileSync(`${generated}/bytes.ts`, `export const packed = ${JSON.stringify(packed)};\n`);
