// Scores shards until it is stopped. Start one on each machine.
import { Worker } from "bullmq";
import { loadModel } from "datadepth";
import { createPool } from "datadepth/parallel";
import { connection, QUEUE } from "./redis.js";

// The pool uses every core, and leaves the event loop free to renew the lock on the shard.
const pool = createPool();
let latest;

async function score({ data: { modelKey, shard, points } }) {
  console.log(`scoring shard ${shard}`);
  if (latest?.modelKey !== modelKey)
    latest = { modelKey, model: loadModel(JSON.parse(await connection.get(modelKey))) };
  return pool.predict(latest.model, points);
}

// A dead worker's lock runs out, and its shard goes to another worker.
new Worker(QUEUE, score, { connection, lockDuration: 5000, stalledInterval: 2000, maxStalledCount: 5 });
