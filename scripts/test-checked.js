// Runs the tests against kernels with assertions, rubbish-filled scratch and guard bytes, then builds the usual ones again.
// Usage: node scripts/test-checked.js [vitest's arguments]
import { execFileSync, spawnSync } from "node:child_process";

const build = (target) => execFileSync(process.execPath, ["scripts/build.js", target], { stdio: "inherit" });

build("checked");
// The browser tests weigh the bundle, which the checks make larger.
const vitest = ["node_modules/vitest/vitest.mjs", "run", "--exclude", "test/browser/**", ...process.argv.slice(2)];
const { status } = spawnSync(process.execPath, vitest, {
  stdio: "inherit",
  env: { ...process.env, DATADEPTH_CHECKED: "1" },
});
build("release");
process.exitCode = status ?? 1;
