// The type checker guards the calls into the kernels.
import { fileURLToPath } from "node:url";
import ts from "typescript";
import { expect, test } from "vitest";

const calls = {
  "right arguments": "kernels().leaveOneOutErrors(tree, sample, integers, 1, count, integers)",
  "a count for a pointer": "kernels().leaveOneOutErrors(tree, sample, integers, 1, count, count)",
  "a pointer for a count": "kernels().leaveOneOutErrors(tree, sample, integers, 1, integers, integers)",
  "doubles for integers": "kernels().neighbourVotes(tree, 1, reals, count, reals, reals)",
  "integers for doubles": "kernels().neighbourVotes(tree, 1, reals, count, integers, integers)",
  "one struct for another": "kernels().leaveOneOutErrors(sample, sample, integers, 1, count, integers)",
  "an array for a struct": "kernels().buildTree(reals, integers, count)",
  "arithmetic on a pointer": "reals + 8",
};

const preamble = `import { kernels } from "./instance.js"; import { copySample, doubles, ints } from "./memory.js";
const [count, reals, integers] = [2, doubles(2), ints(2)]; const sample = copySample({ data: new Float64Array(2), columns: 1 });
const tree = kernels().buildTree(sample, integers, count);`;

test("only the call with the right arguments passes", () => {
  const file = fileURLToPath(new URL("../../src/engine/calls.ts", import.meta.url));
  const text = [preamble, ...Object.values(calls).map((call) => `${call};`)].join("\n");
  const options = { strict: true, noEmit: true, module: ts.ModuleKind.NodeNext, types: [] };
  const host = ts.createCompilerHost(options);
  const { readFile } = host;
  host.readFile = (name) => (name === file ? text : readFile(name));
  const program = ts.createProgram([file], options, host);
  const source = program.getSourceFile(file);
  const lines = program
    .getSemanticDiagnostics(source)
    .map(({ start }) => source.getLineAndCharacterOfPosition(start).line);
  const refused = lines.map((line) => Object.keys(calls)[line - preamble.split("\n").length]);
  expect(refused).toEqual(Object.keys(calls).slice(1));
});
