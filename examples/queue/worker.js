// Scores shards until it is stopped. Start one on each machine.
import { UnrecoverableError, Worker } from "bullmq";
import { loadModel } from "datadepth";
import { createPool } from "datadepth/parallel";
import { connection, QUEUE } from "./redis.js";

// The pool uses every core, and leaves the event loop free to renew the lock on the shard.
const pool = createPool();
let latest;

async function score(job) {
  const { modelKey, shard, frame } = job.data;
  console.log(`scoring shard ${shard}`);
  if (latest?.modelKey !== modelKey) {
    const text = await connection.get(modelKey);
    if (text === null) throw new UnrecoverableError("its model is no longer in Redis");
    latest = { modelKey, model: loadModel(JSON.parse(text)) };
  }
  // A returned value would also be copied to the queue's log of events, and outlive the job there.
  await job.updateData({ ...job.data, predicted: await pool.predict(latest.model, frame) });
}

// A dead worker's lock runs out, and its shard goes to another worker.
const worker = new Worker(QUEUE, score, { connection, lockDuration: 5000, stalledInterval: 2000, maxStalledCount: 5 });
for (const source of [worker, connection]) source.on("error", (error) => console.error(error.message || error.code));
