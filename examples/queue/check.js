// Runs the example on a Redis of its own with two workers, kills one in the middle of a shard, and checks that the
// result is that of datadepth predict: every row, once, in order.
import assert from "node:assert";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { toRows, twoClasses } from "../../bench/harness/samples.js";

const ROWS = 42_000;
const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "datadepth-queue-"));
const datadepth = (...args) =>
  execFileSync(process.execPath, [here("../../dist/cli/main.js"), ...args], { cwd: folder });

const probe = createServer().listen(0, "127.0.0.1");
await once(probe, "listening");
const { port } = probe.address();
await once(probe.close(), "close");

const children = [];
function start(program, ...args) {
  const env = { ...process.env, REDIS_URL: `redis://127.0.0.1:${port}` };
  const child = spawn(program, args, { cwd: folder, env, stdio: ["ignore", "pipe", "inherit"], timeout: 120_000 });
  children.push(child);
  return Object.assign(child, { lines: createInterface(child.stdout) });
}

try {
  // The model keeps all these rows, so a shard takes long enough to be interrupted.
  const { x, labels } = twoClasses(ROWS, 4);
  const lines = toRows(x).map((row, i) => `row${i},${row},${labels[i]}\n`);
  writeFileSync(join(folder, "input.csv"), `id,a,b,c,d,class\n${lines.join("")}`);
  datadepth("train", "input.csv", "--label", "class", "--method", "max-depth", "--out", "model.json");
  datadepth("predict", "model.json", "input.csv", "--out", "expected.csv");

  const redis = start("redis-server", "--bind", "127.0.0.1", "--port", String(port), "--save", "");
  await new Promise((resolve, reject) => {
    redis.lines.on("line", (line) => /ready to accept/i.test(line) && resolve());
    redis.on("error", reject).on("exit", () => reject(new Error("Redis did not start.")));
  });

  const [victim, survivor] = [0, 1].map(() => start(process.execPath, here("worker.js")));
  const taken = { victim: [], survivor: [] };
  victim.lines.on("line", (line) => taken.victim.push(line) === 2 && victim.kill("SIGKILL"));
  survivor.lines.on("line", (line) => taken.survivor.push(line));
  const [code] = await once(
    start(process.execPath, here("submit.js"), "model.json", "input.csv", "output.csv"),
    "exit",
  );

  assert.equal(code, 0, "submit.js failed");
  assert.equal(victim.signalCode, "SIGKILL", "no worker was killed");
  assert(taken.survivor.includes(taken.victim.at(-1)), "the killed worker's shard was not redone");
  const [output, expected] = ["output.csv", "expected.csv"].map((name) => readFileSync(join(folder, name), "utf8"));
  assert.equal(output.trimEnd().split("\n").length, ROWS + 1);
  assert(output === expected, "the rows differ from those of datadepth predict");
  console.log(`A worker was killed while ${taken.victim.at(-1)}, and all ${ROWS} rows arrived exactly once.`);
} finally {
  children.toReversed().forEach((child) => child.kill("SIGKILL"));
  rmSync(folder, { recursive: true });
}
