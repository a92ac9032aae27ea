// Workers that start late, or never.
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { fitDepth } from "datadepth";
import { createPool } from "datadepth/parallel";
import { buildSync } from "esbuild";
import { expect, onTestFinished, test } from "vitest";

const model = fitDepth([[1], [2], [3], [4]], { notion: "halfspace" });

function poolOf(script, options) {
  const pool = createPool({ workers: 1, createWorker: () => new Worker(script, { eval: true }), ...options });
  onTestFinished(() => pool.close());
  return pool;
}

test.each([
  ["esm", "mjs"],
  ["cjs", "cjs"],
])("in a server bundled as %s, the error names the script and createWorker", (format, extension) => {
  const folder = mkdtempSync(join(tmpdir(), "datadepth-bundle-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const outfile = join(folder, `server.${extension}`);
  const contents = `
    import { createPool } from "datadepth/parallel";
    createPool().fitDepth([[1], [2]]).catch((error) => console.log(error.message));`;
  buildSync({
    stdin: { contents, resolveDir: "." },
    outfile,
    format,
    bundle: true,
    platform: "node",
    logLevel: "error",
  });
  const { stdout } = spawnSync(process.execPath, [outfile], { encoding: "utf8" });
  expect(stdout).toMatch(/^The worker's script did not load[^]*createWorker/);
});

test.each([
  ["ends", "", 10_000],
  ["stays", "setInterval(() => {}, 1000)", 200],
])("a script that never imports datadepth/worker, and %s, is named as the cause", async (_, script, startTimeout) => {
  await expect(poolOf(script, { startTimeout }).depth(model, [[2]])).rejects.toThrow(/imports? "datadepth\/worker"/);
});

test("a script may send messages of its own, and import datadepth/worker late", async () => {
  const script = `
    const { parentPort } = require("node:worker_threads");
    parentPort.on("message", () => {});
    for (const message of [null, "hello", { output: 1 }]) parentPort.postMessage(message);
    setTimeout(() => import("datadepth/worker"), 50);`;
  expect([...(await poolOf(script).depth(model, [[2]]))]).toEqual([0.5]);
});

test("the time in which the caller blocks its own thread is not held against a worker", async () => {
  const depths = poolOf('setTimeout(() => import("datadepth/worker"), 3100)', { startTimeout: 3000 }).depth(model, [
    [2],
  ]);
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 3050);
  expect([...(await depths)]).toEqual([0.5]);
});

test("once one worker has started, the others may take longer than startTimeout", async () => {
  const ready = new Worker('import("datadepth/worker")', { eval: true });
  const [message] = await once(ready, "message");
  const late = new Worker('setTimeout(() => import("datadepth/worker"), 400)', { eval: true });
  const workers = [late, ready];
  const pool = poolOf("", { workers: 2, createWorker: () => workers.pop(), startTimeout: 100 });
  const depths = Promise.all([pool.depth(model, [[2]]), pool.depth(model, [[1]])]);
  ready.emit("message", message);
  expect((await depths).map(([depth]) => depth)).toEqual([0.5, 0.25]);
});
