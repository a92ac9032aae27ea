import { execFileSync } from "node:child_process";
import { getEventListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { vectorFromArray } from "apache-arrow";
import * as datadepth from "datadepth";
import { crossValidate, findOutliers, fitClassifier, fitDepth, InputError } from "datadepth";
import { createPool } from "datadepth/parallel";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { methods } from "../../dist/classify/methods.js";
import { argumentsFor, calls, queriesFor } from "../support/calls.js";
import { sample, toRows, twoClasses } from "../support/data.js";

const { x, labels } = twoClasses(120, 2, { shape: "rounded" });
const points = sample(700, 2, { shape: "rounded", seed: 2 });
const lda = fitClassifier(x, labels, { method: "lda" });
const spatial = fitDepth(sample(4000, 2), { notion: "spatial" });
const many = sample(10_000, 2, { seed: 3 });

const pool = createPool({ workers: 3 });
afterAll(() => pool.close());

/** A pool whose workers, and what they are sent, the test can see. */
function watchedPool(workers, start = () => new Worker(new URL("../../dist/parallel/worker.js", import.meta.url))) {
  const started = [];
  const sent = [];
  function createWorker() {
    const worker = start();
    const post = worker.postMessage.bind(worker);
    worker.postMessage = (message, transfer) => (post(message, transfer), sent.push(message));
    started.push(worker);
    return worker;
  }
  const pool = createPool({ workers, createWorker });
  onTestFinished(() => pool.close());
  return { pool, started, sent };
}

describe("gives the synchronous results, bit for bit", () => {
  test.each(calls)("$name", async (call) => {
    const data = call.columns === 3 ? toRows(x).map(([a, b]) => [a, b, a * b]) : toRows(x);
    const given = argumentsFor(call, { data, points: toRows(points).slice(0, 50) });
    const expected = datadepth[call.method](...given);
    expect(await pool[call.method](...given)).toEqual(expected);
    const queries = queriesFor(call, toRows(points));
    for (const output of Object.keys(call.kind?.outputs ?? {}))
      expect(await pool[output](expected, queries)).toEqual(expected[output](queries));
  });

  test.each(Object.keys(methods))("crossValidate with %s", async (method) => {
    const options = { method, folds: 3 };
    expect(await pool.crossValidate(x, labels, options)).toEqual(crossValidate(x, labels, options));
  });

  test("for options, Arrow vectors, proxies and shared memory", async () => {
    expect(await pool.findOutliers(x, { falseAlarmRate: 0.2 })).toEqual(findOutliers(x, { falseAlarmRate: 0.2 }));
    expect(await pool.spatialDepth(x, x, { standardize: "none" })).toEqual(
      datadepth.spatialDepth(x, x, { standardize: "none" }),
    );
    const expected = datadepth.regressionDepth([[0.5, 0.1, 0]], x, labels);
    const shared = new Float64Array(new SharedArrayBuffer(8 * labels.length));
    shared.set(labels);
    const calls = [vectorFromArray(labels), new Proxy(labels, {}), shared].map((y) =>
      pool.regressionDepth([[0.5, 0.1, 0]], x, y),
    );
    shared.fill(9);
    expect(await Promise.all(calls)).toEqual([expected, expected, expected]);
  });

  test("for no points, for many calls at once, and for input that is overwritten after the call", async () => {
    expect(await pool.predict(lda, [])).toEqual([]);
    const models = Array.from({ length: 20 }, (_, seed) => fitDepth(sample(50, 2, { seed: seed + 1 })));
    const reused = { ...points, data: points.data.slice() };
    const calls = [...models, ...models].map((model) => pool.depth(model, reused));
    reused.data.fill(0);
    expect(await Promise.all(calls)).toEqual([...models, ...models].map((model) => model.depth(points)));
  });
});

test("sends a model to each worker once, and transfers the blocks", async () => {
  const { pool, started, sent } = watchedPool(2);
  await pool.depth(spatial, many);
  await pool.depth(spatial, many);
  expect(started).toHaveLength(2);
  expect(sent.filter(({ fill }) => fill)).toHaveLength(2);
  expect(sent.length).toBeGreaterThan(4);
  expect(sent.every(({ input }) => input.block.data.length === 0)).toBe(true);
});

test("a worker keeps the eight models that it used last", async () => {
  const { pool, sent } = watchedPool(1);
  const [first, ...others] = Array.from({ length: 9 }, (_, i) => fitDepth([[i], [i + 1]]));
  for (const model of [first, ...others.slice(0, 7), first, others[7], first, others[0]])
    await pool.depth(model, [[0]]);
  expect(sent.map(({ fill }) => Boolean(fill)).slice(8)).toEqual([false, true, false, true]);
});

test("sends a model again after a task that failed, which may have been its loading", async () => {
  const { pool, started } = watchedPool(1);
  await pool.depth(spatial, [[0, 0]]);
  const post = started[0].postMessage;
  started[0].postMessage = (request) => post({ ...request, fill: { value: {}, isModel: true } });
  await expect(pool.predict(lda, [[0, 0]])).rejects.toThrow("not a saved");
  started[0].postMessage = post;
  expect(await pool.predict(lda, [[0, 0]])).toEqual(lda.predict([[0, 0]]));
});

test("a call that fails ends the worker that is still at work on it", async () => {
  const { pool, started } = watchedPool(2);
  const depths = pool.depth(spatial, many, { onProgress: () => JSON.parse("{") });
  const endings = started.map((worker) => vi.spyOn(worker, "terminate"));
  await expect(depths).rejects.toThrow(SyntaxError);
  expect(endings.flatMap(({ mock }) => mock.calls)).toHaveLength(1);
});

test("hands its workers the compiled module, where compiling bytes is forbidden", () => {
  const script = `
    import { readFileSync } from "node:fs";
    import { Worker } from "node:worker_threads";
    import { fitDepth, useCompiledModule } from "datadepth";
    import { createPool } from "datadepth/parallel";
    useCompiledModule(new WebAssembly.Module(readFileSync("dist/kernels.wasm")));
    delete WebAssembly.Module;
    const createWorker = () => new Worker('delete WebAssembly.Module; import("datadepth/worker")', { eval: true });
    const model = fitDepth([[1], [2], [3], [4]], { notion: "halfspace" });
    console.log(String(await createPool({ createWorker }).depth(model, [[2]])));`;
  expect(execFileSync(process.execPath, ["--input-type=module", "-e", script], { encoding: "utf8" })).toBe("0.5\n");
});

test("reports progress up to the total", async () => {
  const seen = [];
  await pool.depth(spatial, many, { onProgress: ({ done }) => seen.push(done) });
  expect(seen.length).toBeGreaterThan(2);
  expect(seen).toEqual(seen.toSorted((a, b) => a - b));
  expect(seen.at(-1)).toBe(10_000);

  let last;
  await pool.crossValidate(x, labels, { method: "lda", repeats: 2, onProgress: (progress) => (last = progress) });
  expect(last).toEqual({ done: 20, total: 20 });
});

test("rejects bad input as the library does, wherever it is found", async () => {
  await expect(pool.depth(spatial, [[1, NaN]])).rejects.toThrow("points: row 0, column 1 is NaN");
  await expect(pool.depth(lda, points)).rejects.toThrow("a model from fitDepth");
  await expect(pool.predict(lda.toJSON(), points)).rejects.toThrow("loadModel");
  await expect(pool.predict(lda, points, { singal: 1 })).rejects.toThrow('"singal" is not an option');
  await expect(pool.tukeyMedian(x, { weights: [1] })).rejects.toThrow('"weights"');
  await expect(pool.zonoidDepth(x, x, { notion: "spatial" })).rejects.toThrow('"notion" is not an option');
  await expect(pool.depthContours(x, [() => 1])).rejects.toThrow(InputError);
  expect(() => createPool({ workers: 0 })).toThrow("workers is 0");
  const inWorker = await pool.fitClassifier(x, labels, { method: "knn", k: 500 }).catch((error) => error);
  expect(inWorker).toBeInstanceOf(InputError);
  expect(inWorker.message).toMatch(/^options: k is 500/);
});

describe("a dead worker", () => {
  test("has its block redone", async () => {
    const { pool, started } = watchedPool(2);
    const depths = pool.depth(spatial, many);
    await started[0].terminate();
    expect(await depths).toEqual(spatial.depth(many));
    expect(started).toHaveLength(3);
  });

  test("is replaced if it died while idle", async () => {
    const { pool, started } = watchedPool(1);
    await pool.predict(lda, points);
    await started[0].terminate();
    expect(await pool.predict(lda, points)).toEqual(lda.predict(points));
  });

  test("rejects the call if its successors die too", async () => {
    const script = `
      const { parentPort } = require("node:worker_threads");
      parentPort.on("message", () => { throw new Error("no luck"); });
      parentPort.postMessage({ datadepth: "ready" });`;
    const { pool } = watchedPool(1, () => new Worker(script, { eval: true }));
    await expect(pool.predict(lda, points)).rejects.toThrow(/workers died.*no luck/);
  });
});

describe("aborting", () => {
  test("rejects with the reason, and spares other calls", async () => {
    const controller = new AbortController();
    const other = pool.depth(spatial, many);
    const aborted = pool.depth(spatial, many, {
      signal: controller.signal,
      onProgress: () => controller.abort("stop"),
    });
    await expect(aborted).rejects.toBe("stop");
    expect(await other).toEqual(spatial.depth(many));
    await expect(pool.depth(spatial, [], { signal: controller.signal })).rejects.toBe("stop");
  });

  test("ends a worker that is inside a kernel", async () => {
    const { pool, started } = watchedPool(1);
    await pool.predict(lda, points);
    const exited = new Promise((resolve) => started[0].once("exit", resolve));
    // Leave-one-out in so many columns takes many seconds.
    const wide = twoClasses(40_000, 40, { shift: 0 });
    const controller = new AbortController();
    const fit = pool.fitClassifier(wide.x, wide.labels, { method: "knn", signal: controller.signal });
    await sleep(300);
    controller.abort();
    await expect(fit).rejects.toMatchObject({ name: "AbortError" });
    await exited;
    expect(await pool.predict(lda, points)).toEqual(lda.predict(points));
  });

  test("reaches 500 calls through one listener, which goes when they end", async () => {
    const controller = new AbortController();
    const { signal } = controller;
    const call = (_, i) =>
      [
        () => pool.predict(lda, [[0, 0]], { signal }),
        () => pool.fitDepth(x, { signal }),
        () => pool.predictStream(lda, [[]], { signal }).next(),
      ][i % 3]();
    await Promise.all([call(0, 0), call(0, 1)]);
    expect(getEventListeners(signal, "abort")).toHaveLength(0);
    const calls = Promise.allSettled(Array.from({ length: 500 }, call));
    expect(getEventListeners(signal, "abort")).toHaveLength(1);
    controller.abort("stop");
    expect((await calls).map(({ reason }) => reason)).toEqual(Array(500).fill("stop"));
  });

  test("is what closing does to every call", async () => {
    const { pool } = watchedPool(1);
    const calls = Promise.allSettled([pool.depth(spatial, many), pool.predict(lda, points)]);
    await pool.close();
    expect((await calls).map(({ reason }) => reason.message)).toEqual(Array(2).fill(expect.stringMatching("closed")));
    await expect(pool.predict(lda, points)).rejects.toThrow("closed");
  });
});

describe("a stream", () => {
  const blocks = [3000, 1, 0, 500, 2, 2000, 7].map((rows, seed) => sample(rows, 2, { seed: seed + 1 }));
  async function collect(results) {
    const all = [];
    for await (const result of results) all.push(result);
    return all;
  }

  test("keeps the blocks' order and counts their rows", async () => {
    let rows;
    const depths = pool.depthStream(spatial, blocks, { onProgress: ({ done }) => (rows = done) });
    expect(await collect(depths)).toEqual(blocks.map((block) => spatial.depth(block)));
    expect(rows).toBe(5510);
    expect(await collect(pool.predictStream(lda, blocks))).toEqual(blocks.map((block) => lda.predict(block)));
    expect(await collect(pool.scoresStream(lda, blocks))).toEqual(blocks.map((block) => lda.scores(block)));
  });

  test("reads only a little ahead, and closes its source when the consumer leaves", async () => {
    let read = 0;
    let onClose;
    const closed = new Promise((resolve) => (onClose = resolve));
    async function* endless() {
      try {
        for (;;) yield (read++, points);
      } finally {
        onClose();
      }
    }
    const results = pool.predictStream(lda, endless());
    await results.next();
    await sleep(100);
    expect(read).toBeLessThan(8);
    await results.return();
    await closed;
  });

  test("neither holds a result back nor ignores an abort while its source is stalled", async () => {
    async function* stalled() {
      yield points;
      await new Promise(() => {});
    }
    const controller = new AbortController();
    const results = pool.predictStream(lda, stalled(), { signal: controller.signal });
    expect((await results.next()).value).toEqual(lda.predict(points));
    setTimeout(() => controller.abort("stop"), 10);
    await expect(results.next()).rejects.toBe("stop");
  });

  test("rejects when the pool is closed, though its source is stalled", async () => {
    const { pool } = watchedPool(1);
    const stalled = { [Symbol.asyncIterator]: () => ({ next: () => new Promise(() => {}) }) };
    const [waiting, unstarted] = [pool.predictStream(lda, stalled).next(), pool.depthStream(spatial, stalled)];
    const outcome = expect(waiting).rejects.toThrow("closed");
    await pool.close();
    await outcome;
    await expect(unstarted.next()).rejects.toThrow("closed");
  });

  test("gives the results before a bad block, and then names it", async () => {
    const results = pool.predictStream(lda, [points, [[1, NaN]], points]);
    expect((await results.next()).value).toHaveLength(700);
    await expect(results.next()).rejects.toThrow("block 1: points: row 0, column 1 is NaN");
  });
});

test("keeps the process alive while it works, and no longer", () => {
  const script = `
    import { fitDepth } from "datadepth";
    import { createPool } from "datadepth/parallel";
    createPool().depth(fitDepth([[1], [2], [3], [4]], { notion: "halfspace" }), [[2]]).then(([depth]) => console.log(depth));`;
  const options = { encoding: "utf8", timeout: 60_000, env: { ...process.env, NO_COLOR: "1" } };
  expect(execFileSync(process.execPath, ["--input-type=module", "-e", script], options)).toBe("0.5\n");
});
