// scripts/tune-loops.js may change the kernels' speed, but not a bit of any result.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";

const node = (...args) => execFileSync(process.execPath, args, { encoding: "utf8", maxBuffer: Infinity });

/** Every feature's results on a few kinds of data, from the kernels in a file. */
const resultsFrom = (file) =>
  JSON.parse(
    node(
      "--input-type=module",
      "--eval",
      `import { readFileSync } from "node:fs";
    import { useCompiledModule } from "datadepth";
    useCompiledModule(new WebAssembly.Module(readFileSync(process.argv[1])));
    const { featuresFor } = await import("./test/awkward/features.js");
    const { ordinarySample } = await import("./test/support/ordinary.js");
    const results = {};
    for (const [kind, columns] of [["normal", 2], ["t3", 3], ["counts", 2]]) {
      const { x } = ordinarySample(kind, 40, columns);
      for (const { name, run } of featuresFor(columns)) {
        try {
          results[name + ", " + kind] = run(x, x.slice(0, 9));
        } catch (error) {
          results[name + ", " + kind] = error.message;
        }
      }
    }
    console.log(JSON.stringify(results));`,
      file,
    ),
  );

test.skipIf(process.env.DATADEPTH_CHECKED)("every feature gives the same bits without the tuning of loops", () => {
  const folder = mkdtempSync(join(tmpdir(), "datadepth-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const plain = join(folder, "plain.wasm");
  const flags = ["--target", "release", "--transform", "./scripts/small-math.js", "--outFile", plain];
  node("node_modules/assemblyscript/bin/asc.js", ...flags);
  expect(readFileSync(plain).equals(readFileSync("dist/kernels.wasm"))).toBe(false);
  const tuned = resultsFrom("dist/kernels.wasm");
  expect(Object.values(tuned).filter(Array.isArray).length).toBeGreaterThan(100);
  expect(resultsFrom(plain)).toEqual(tuned);
});
