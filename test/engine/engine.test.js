import { execFileSync } from "node:child_process";
import { fitClassifier, fitDepth, halfspaceDepth, loadModel, spatialDepth } from "datadepth";
import { expect, test } from "vitest";
import { kernels } from "../../dist/engine/instance.js";
import { firstRows, sample, twoClasses } from "../support/data.js";

/** What a fresh process prints. `d` is the library, and `depth()` gives 0.5. */
function inFreshProcess(code, ...flags) {
  const script = `
    import { readFileSync } from "node:fs";
    ${code.replace("IMPORT", 'const d = await import("datadepth"); const depth = () => d.halfspaceDepth([[1]], [[0], [2]])[0];')}`;
  return execFileSync(process.execPath, [...flags, "--input-type=module", "--eval", script], {
    encoding: "utf8",
  }).trim();
}

test("importing compiles nothing, and a compiled module stands in where compiling is forbidden", () => {
  const output = inFreshProcess(`
    const compiled = new WebAssembly.Module(readFileSync(new URL(import.meta.resolve("datadepth/kernels.wasm"))));
    WebAssembly.Module = function () { throw new Error("forbidden"); };
    IMPORT
    try { depth(); } catch (error) { console.log(error.message); }
    d.useCompiledModule(compiled);
    console.log(depth());`);
  expect(output).toMatch(/useCompiledModule\.\n0\.5$/);
});

test.runIf(process.arch === "x64" && process.version.startsWith("v20"))("without SIMD the first use says so", () => {
  const output = inFreshProcess(
    "IMPORT try { depth(); } catch (error) { console.log(error.message); }",
    "--no-enable-sse4-1",
  );
  expect(output).toContain("need WebAssembly with SIMD");
});

test("running out of memory is a clear error, and the next call works", () => {
  const code = `IMPORT
    const large = { data: new Float64Array(4e6).map((_, i) => i % 977), columns: 2 };
    try { d.simplicialDepth([[1, 1]], large); } catch (error) { console.log(error.message); }
    console.log(depth());`;
  expect(inFreshProcess(code, "--wasm-max-mem-pages=800")).toMatch(/ran out of WebAssembly memory.*\n0\.5$/);
});

test("a saved model far larger than the first memory loads, and batches longer than a block keep their order", () => {
  const data = sample(100_000, 2);
  const model = fitDepth(data, { notion: "halfspace" });
  expect(loadModel(JSON.parse(JSON.stringify(model))).depth([[0.5, 0]])).toEqual(model.depth([[0.5, 0]]));
  const depths = spatialDepth(data, firstRows(data, 9));
  expect(depths.slice(-3)).toEqual(spatialDepth({ data: data.data.slice(-6), columns: 2 }, firstRows(data, 9)));
});

test("models that take turns, and evict each other, keep their results", () => {
  const models = [1, 2, 3, 4].map((seed) => fitDepth(sample(60_000, 2, { seed }), { notion: "halfspace" }));
  const round = () => models.map((model) => model.depth([[0.1, 0.2]])[0]);
  const first = round();
  expect(new Set(first).size).toBe(4);
  expect(round()).toEqual(first);
});

test("100,000 mixed calls, failing ones among them, leave memory flat", () => {
  const { x, labels } = twoClasses(30, 3);
  const resident = fitClassifier(x, labels, { method: "knn", k: 3 });
  const calls = [
    () => halfspaceDepth([[0, 0, 0]], x),
    () => fitClassifier(x, labels, { method: "qda" }).scores(x),
    () => resident.predict([[1, 2, 3]]),
    () => fitDepth(x, { notion: "spatial" }).depth([[1, 2, NaN]]),
    () =>
      fitDepth(
        [
          [1, 1],
          [2, 2],
          [3, 3],
        ],
        { notion: "mahalanobis" },
      ),
  ];
  let failures = 0;
  function highestUse(count) {
    let highest = 0;
    for (let i = 0; i < count; i++) {
      try {
        calls[i % calls.length]();
      } catch {
        failures++;
      }
      highest = Math.max(highest, kernels().mark());
    }
    return highest;
  }
  const early = highestUse(30_000);
  expect(highestUse(70_000)).toBeLessThan(early + 65_536);
  expect(failures).toBe(40_000);
});
