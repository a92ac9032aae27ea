import { createInterface } from "node:readline";
import { expect, test } from "vitest";
import { sample, toRows } from "../support/data.js";
import { command, csvOf, dataFile, workspace } from "./run.js";

const { save, start, finish } = workspace();

/** Starts the command with a clock that runs `speed` times as fast, and perhaps with stderr taken for a terminal. */
function startHurried(args, speed, isTTY = false) {
  const setup = `
    const now = performance.now.bind(performance);
    performance.now = () => ${speed} * now();
    process.stderr.isTTY = ${isTTY};`;
  return start(args, [process.execPath, "--require", `./${save(setup, `clock-${speed}.cjs`)}`, command]);
}

const table = (rows, columns) => csvOf([[..."abcde"].slice(0, columns), ...toRows(sample(rows, columns))]);

test("a depth job of many minutes soon gives its estimate and the quicker flags, also for piped data", async () => {
  const child = startHurried(["depth", "-", "--notion", "simplicial", "--workers", "1"], 10);
  child.stdin.end(table(5000, 3));
  let line;
  for await (line of createInterface(child.stderr)) if (line.includes("take about")) break;
  child.kill();
  expect(line).toMatch(/take about \d+ (minutes|hours)\. .*--solver sampled or --notion projection/);
});

test("the estimate comes once, and not at all for a short job", async () => {
  const args = ["depth", save(table(5000, 2)), "--workers", "1"];
  expect((await finish(startHurried(args, 100_000))).stderr.match(/take about/g)).toHaveLength(1);
  expect((await finish(start(args))).stderr).not.toContain("take about");
});

test("the progress bar shows a time from its first step", async () => {
  const args = ["evaluate", dataFile("iris"), "--label", "class", "--method", "lda"];
  const { stderr } = await finish(startHurried(args, 5000, true));
  const times = Array.from(stderr.matchAll(/%, (.*?) left/g), ([, time]) => time);
  expect(times.length).toBeGreaterThan(0);
  for (const time of times) expect(time).toMatch(/^\d+ (second|minute|hour)s?$/);
});
