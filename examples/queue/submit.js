// Cuts a CSV file into shards for the workers, and writes its rows again, in order, with their predictions.
// Usage: node examples/queue/submit.js model.json input.csv output.csv
import { randomUUID } from "node:crypto";
import { createReadStream } from "node:fs";
import { readFile, rename, rm, writeFile } from "node:fs/promises";
import { pipeline, Readable } from "node:stream";
import { Queue, QueueEvents } from "bullmq";
import { loadModel } from "datadepth";
import Papa from "papaparse";
import { connection, QUEUE } from "./redis.js";

const SHARD_ROWS = 5000;
/** Bounds the memory here and in Redis. It should be well above the number of workers. */
const SHARDS_IN_FLIGHT = 32;
/** Starts as a spreadsheet's formula does, and is not a number. */
const FORMULA = /^(?![+-]?\d*\.?\d*(e[+-]?\d+)?$)\s*[=+\-@]/i;

const [modelPath, inputPath, outputPath] = process.argv.slice(2);
const modelText = await readFile(modelPath, "utf8");
const { names } = loadModel(JSON.parse(modelText));
const modelKey = `${QUEUE}:model:${randomUUID()}`;
const queue = new Queue(QUEUE, { connection });
const events = new QueueEvents(QUEUE, { connection }).setMaxListeners(0);
queue.setMaxListeners(0);

/** The file as groups of rows, each with the header. */
async function* shards() {
  const parser = Papa.parse(Papa.NODE_STREAM_INPUT, { delimiter: ",", skipEmptyLines: true });
  let header;
  const rows = [];
  let shard = 0;
  for await (const row of pipeline(createReadStream(inputPath, "utf8"), parser, () => {})) {
    if (!header) header = row;
    else if (rows.push(row) === SHARD_ROWS) yield { header, shard: shard++, rows: rows.splice(0) };
  }
  if (rows.length > 0) yield { header, shard, rows };
}

/** A shard may be scored twice if a worker dies, but it has one result, which is written once. */
async function score({ header, shard, rows }) {
  const columns = names.map((name) => header.indexOf(name));
  const points = rows.map((row, i) =>
    columns.map((column, j) => {
      if (row.length === header.length && row[column]?.trim() && isFinite(row[column])) return Number(row[column]);
      throw new Error(`Row ${shard * SHARD_ROWS + i + 1} has the wrong length, or no number under "${names[j]}".`);
    }),
  );
  const job = await queue.add("shard", { modelKey, shard, points }, { attempts: 3 });
  const predicted = await job.waitUntilFinished(events);
  await job.remove();
  const lines = rows.map((row, i) => [...row, predicted[i]]);
  if (shard === 0) lines.unshift([...header, "predicted"]);
  return `${Papa.unparse(lines, { newline: "\n", escapeFormulae: FORMULA })}\n`;
}

const draft = `${outputPath}.${process.pid}.part`;
try {
  await connection.set(modelKey, modelText);
  await events.waitUntilReady();
  await writeFile(draft, Readable.from(shards()).map(score, { concurrency: SHARDS_IN_FLIGHT }));
  await rename(draft, outputPath);
} finally {
  await Promise.all([rm(draft, { force: true }), connection.del(modelKey), queue.close(), events.close()]);
  connection.disconnect();
}
