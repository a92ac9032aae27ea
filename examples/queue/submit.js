// Cuts a table into shards for the workers, and writes its rows again, in order, with their predictions.
// Usage: node examples/queue/submit.js model.json input.csv output.csv
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createReadStream, rmSync, writeFileSync } from "node:fs";
import { readFile, rename, writeFile } from "node:fs/promises";
import { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { Queue, QueueEvents } from "bullmq";
import { loadModel } from "datadepth";
import { streamTable } from "datadepth/table";
import { connection, QUEUE } from "./redis.js";
import { csvOf, shardsOf } from "./shards.js";

/** Bounds the memory here and in Redis. It should be well above the number of workers. */
const SHARDS_IN_FLIGHT = 32;
/** How long to wait while there is no worker. */
const WAIT_SECONDS = Number(process.env.WAIT_SECONDS ?? 60);
/** A shard can be removed once its worker is done, or its lock of 5 seconds has run out. */
const CLEAN_UP_MS = 8000;
/** The model is kept for so long after the last sign of life, in case this process is killed outright. */
const MODEL_SECONDS = 3600;

const [modelPath, inputPath, outputPath] = process.argv.slice(2);
const draft = `${outputPath}.${process.pid}.part`;
const run = randomUUID();
const modelKey = `${QUEUE}:model:${run}`;
const queue = new Queue(QUEUE, { connection }).setMaxListeners(0);
const events = new QueueEvents(QUEUE, { connection }).setMaxListeners(0);
/** The ids of the jobs that are in Redis. */
const queued = new Set();

const stop = new AbortController();
const fail = (message) => stop.abort(new Error(message));
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => fail(`Stopped by ${signal}.`));
// Redis may come back without the shards, and then nothing would ever finish them.
const onLost = () => fail("The connection to Redis failed. Check that it runs at REDIS_URL, and submit again.");
for (const source of [connection, queue, events]) source.on("error", onLost);
connection.on("close", onLost);

/** A shard may be scored twice if a worker dies, but it has one result, which is written once. */
async function score({ number, rows, frame }) {
  stop.signal.throwIfAborted();
  const jobId = `${run}-${number}`;
  queued.add(jobId);
  const job = await queue.add("shard", { modelKey, shard: number, frame }, { jobId, attempts: 3 });
  await job.waitUntilFinished(events).catch((error) => {
    throw new Error(`Shard ${number} failed: ${error.message}`);
  });
  const { predicted } = (await queue.getJob(jobId)).data;
  await job.remove();
  queued.delete(jobId);
  return csvOf(rows.map((row, i) => [...row, predicted[i]]));
}

async function submit() {
  if (!outputPath) throw new Error("Give a model, an input and an output: submit.js model.json input.csv output.csv");
  const modelText = await readFile(modelPath, "utf8");
  const model = loadModel(JSON.parse(modelText));
  const features = model.features ?? model.names?.map((name) => ({ name, type: "number" }));
  if (model.kind !== "classifier" || !features) throw new Error("Give a classifier whose columns have names.");
  const table = await streamTable(createReadStream(inputPath), { name: inputPath });

  await events.waitUntilReady();
  stop.signal.throwIfAborted();
  await connection.set(modelKey, modelText, "EX", MODEL_SECONDS);
  async function* text() {
    yield csvOf([[...table.names, "predicted"]]);
    yield* Readable.from(shardsOf(table, features)).map(score, { concurrency: SHARDS_IN_FLIGHT });
  }
  await writeFile(draft, text(), { flag: "r+", signal: stop.signal });
  await rename(draft, outputPath);
  for (const note of table.notes) console.error(note);
}

async function watchWorkers() {
  for (let alone = 0; alone < WAIT_SECONDS; alone = (await queue.getWorkersCount()) > 0 ? 0 : alone + 1) {
    await sleep(1000);
    await connection.expire(modelKey, MODEL_SECONDS);
  }
  throw new Error(`No worker has been running for ${WAIT_SECONDS} seconds. Start worker.js, and submit again.`);
}

async function cleanUp() {
  await connection.del(modelKey);
  for (; queued.size > 0; await sleep(100)) for (const id of queued) if (await queue.remove(id)) queued.delete(id);
}

try {
  // Made here, so that a write that starts late cannot make it again after it has been removed.
  writeFileSync(draft, "", { flag: "wx" });
  await Promise.race([submit(), watchWorkers(), once(stop.signal, "abort").then(() => stop.signal.throwIfAborted())]);
} catch (error) {
  stop.abort(error);
  console.error(`${stop.signal.reason.message} Nothing was written.`);
  process.exitCode = 1;
}
rmSync(draft, { force: true });
await Promise.race([cleanUp().catch(() => {}), sleep(CLEAN_UP_MS)]);
// Commands may still be waiting for a Redis that is gone.
process.exit();
