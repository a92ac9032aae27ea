// The queue example on a Redis of its own: each row comes out once, or the job fails clearly and leaves nothing behind.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createServer } from "node:net";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { Redis } from "ioredis";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { toRows, twoClasses } from "../../bench/harness/samples.js";
import { workspace } from "../cli/run.js";

const { folder, save, read, output } = workspace();
const example = (name) => fileURLToPath(new URL(`../../examples/queue/${name}`, import.meta.url));
const lacksRedis = Boolean(spawnSync("redis-server", ["--version"]).error) && !process.env.CI;

const ROWS = 22_000;
const { x, labels } = twoClasses(ROWS, 4);
const lines = toRows(x).map(
  (row, i) => `${row.with(1, i % 50 ? row[1] : "NA")},${"uvw"[i % 3]},${labels[i]},row${i}\n`,
);
const csv = (rows) => `a,b,c,d,site,class,id\n${rows.join("")}`;

let expected;
beforeAll(async () => {
  // The model keeps all its rows, so a shard takes long enough to be interrupted.
  save(csv(lines), "input.csv");
  await output(["train", "input.csv", "--label", "class", "--method", "max-depth", "--out", "model.json"]);
  expected = await output(["predict", "model.json", "input.csv"]);
});

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/** A running Redis, and ways to start the example's programs on it. All end with the test. */
async function setUp() {
  const port = await freePort();
  const out = `out-${port}.csv`;
  function start(program, args, env) {
    env = { ...process.env, REDIS_URL: `redis://127.0.0.1:${port}`, ...env };
    const child = spawn(program, args, { cwd: folder, env });
    onTestFinished(() => child.kill("SIGKILL"));
    const said = [];
    createInterface(child.stdout).on("line", (line) => said.push(line));
    const ended = Promise.all([once(child, "close"), text(child.stderr)]).then(([[code], stderr]) => ({
      code,
      stderr,
    }));
    const says = (pattern) => expect.poll(() => said.join("\n"), { timeout: 60_000, interval: 5 }).toMatch(pattern);
    return { child, said, says, ended };
  }
  async function startRedis() {
    const redis = start("redis-server", ["--bind", "127.0.0.1", "--port", String(port), "--save", ""]);
    await redis.says(/ready to accept/i);
    return redis;
  }
  async function expectNothingLeft() {
    const client = new Redis(port, "127.0.0.1");
    const keys = await client.keys("*");
    client.disconnect();
    // A run's model and its jobs have its UUID in their keys.
    expect(keys.filter((key) => /[\da-f-]{36}/.test(key))).toEqual([]);
    expect(readdirSync(folder).filter((name) => name.startsWith(`${out}.`))).toEqual([]);
  }
  return {
    redis: await startRedis(),
    startRedis,
    worker: () => start(process.execPath, [example("worker.js")]),
    submit: (input, env) => start(process.execPath, [example("submit.js"), "model.json", input, out], env),
    async expectOutput(job, content) {
      expect(await job.ended).toEqual({ code: 0, stderr: "" });
      expect(read(out) === content).toBe(true);
      await expectNothingLeft();
    },
    async expectFailure(job, message) {
      expect(await job.ended).toEqual({ code: 1, stderr: expect.stringMatching(message) });
      expect(readdirSync(folder)).not.toContain(out);
      await expectNothingLeft();
    },
  };
}

describe.skipIf(lacksRedis)("the queue example", () => {
  test("gives every row once although a worker is killed in the middle of a shard", async () => {
    const { worker, submit, expectOutput } = await setUp();
    const victim = worker();
    const job = submit("input.csv");
    await victim.says(/shard 1/);
    victim.child.kill("SIGKILL");
    const survivor = worker();
    await expectOutput(job, expected);
    expect(survivor.said).toContain(victim.said.at(-1));
  });

  test("reads a byte order mark, and names the line of an unclosed quote or a typo", async () => {
    const { worker, submit, expectOutput, expectFailure } = await setUp();
    worker();
    await expectFailure(submit(save(csv(lines.with(11_000, '1,2,3,4,u,0,"open\n')))), /line 11002 has a quoted cell/);
    await expectFailure(submit(save(csv(lines.with(7, "1,2,3x,4,u,0,typo\n")))), /Line 9, column "c" is "3x"/);
    const short = `${expected.split("\n", 101).join("\n")}\n`;
    await expectOutput(submit(save(`\uFEFF${csv(lines.slice(0, 100))}`)), short);
  });

  test("fails when Redis restarts, and the same worker serves the next job", async () => {
    const { redis, startRedis, worker, submit, expectOutput, expectFailure } = await setUp();
    const { says } = worker();
    const job = submit("input.csv");
    await says(/shard 1/);
    redis.child.kill("SIGKILL");
    await redis.ended;
    await startRedis();
    await expectFailure(job, /connection to Redis failed/);
    await expectOutput(submit(save(csv(lines.slice(0, 3)))), `${expected.split("\n", 4).join("\n")}\n`);
  });

  test("leaves no file and no job after Ctrl-C", async () => {
    const { worker, submit, expectFailure } = await setUp();
    const { says } = worker();
    const job = submit("input.csv");
    await says(/shard 0/);
    job.child.kill("SIGINT");
    await expectFailure(job, /Stopped by SIGINT/);
  });

  test("gives up when no worker comes", async () => {
    const { submit, expectFailure } = await setUp();
    await expectFailure(submit("input.csv", { WAIT_SECONDS: "1" }), /No worker/);
  });
});
