import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { verdict } from "../reproduce/verdict.js";

test("a few seeded runs of the linear real-data table reproduce iris", () => {
  const { status, stdout } = spawnSync(process.execPath, ["reproduce/run.js", "--quick", "linear", "iris"], {
    encoding: "utf8",
  });
  expect(stdout.match(/^\| iris .* (reproduced|beaten) \|$/gm)).toHaveLength(3);
  expect(status).toBe(0);
});

test.each([
  ["reproduced", { error: 10.5, standardError: 0.01 }, {}],
  ["missed", { error: 10.6, standardError: 0.01 }, { isDepth: true }],
  ["reproduced", { error: 10.9, standardError: 0.3 }, {}],
  ["beaten", { error: 9, standardError: 0.01 }, { isDepth: true }],
  ["missed", { error: 9, standardError: 0.01 }, {}],
  ["missed", { error: 9.9 }, { isDepth: true }],
  ["reproduced", { error: 11 }, { isDepth: true, isSurface: true }],
  ["missed", { error: 11.1 }, { isDepth: true, isSurface: true }],
])("a published 10 is %s by %j from %j", (outcome, ours, column) => {
  expect(verdict(ours, { error: 10, standardError: 0.1 }, column)).toBe(outcome);
});
