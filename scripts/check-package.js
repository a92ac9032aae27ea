// Installs the package outside the checkout, as users will, and tries each way in.
// Usage: node scripts/check-package.js [tarball] [git]. The git URL installs the last commit.
import assert from "node:assert";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

const folder = mkdtempSync(join(tmpdir(), "datadepth-package-"));
const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" });

const sources = {
  tarball() {
    run(".", "npm", "pack", "--pack-destination", folder);
    const tarball = join(
      folder,
      readdirSync(folder).find((name) => name.endsWith(".tgz")),
    );
    run(".", "npx", "publint", "run", tarball, "--strict");
    // The marks are only an ES module, as Observable Plot is.
    run(".", "npx", "attw", tarball, "--profile", "node16", "--exclude-entrypoints", "kernels.wasm", "plot");
    return tarball;
  },
  git: () => `git+${pathToFileURL(resolve("."))}#${run(".", "git", "rev-parse", "HEAD").trim()}`,
};

// The centre of a square has half of its corners in every closed halfplane through it.
const use = `
  async function depths(poolOptions = {}) {
    const { frame } = await readTable(new Blob(["x,y\\n0,0\\n2,0\\n2,2\\n0,2\\n"]));
    const model = fitDepth(frame, { notion: "halfspace" });
    const pool = createPool(poolOptions);
    const pooled = await pool.depth(model, [[1, 1]]);
    await pool.close();
    return model.depth([[1, 1]]) + " " + pooled;
  }`;
const DEPTHS = "0.5 0.5\n";
const imported = `
  import { fitDepth } from "datadepth";
  import { createPool } from "datadepth/parallel";
  import { readTable } from "datadepth/table"; ${use}`;
const required = `
  const { fitDepth } = require("datadepth");
  const { createPool } = require("datadepth/parallel");
  const { readTable } = require("datadepth/table"); ${use}`;

const files = {
  "package.json": "{}",
  "square.csv": "x,y\n0,0\n2,0\n2,2\n0,2\n1,1\n",
  "import.mjs": `${imported} depths().then(console.log);`,
  "require.cjs": `${required} depths().then(console.log);`,
  "one-copy.cjs": `import("datadepth").then(({ fitDepth }) => console.log(fitDepth === require("datadepth").fitDepth));`,
  "typed.cts": `${imported} depths().then(console.log);`,
  "node.test.js": `${required} test("depths", async () => expect(await depths()).toBe("${DEPTHS.trim()}"));`,
  "jsdom.test.js": `/** @jest-environment jsdom */
    const { halfspaceDepth } = require("datadepth");
    test("depth", () => expect(halfspaceDepth([[1]], [[0], [2]])[0]).toBe(0.5));`,
  "worker.mjs": `import "datadepth/worker";`,
  "bundled.mjs": `import { Worker } from "node:worker_threads"; ${imported}
    depths({ createWorker: () => new Worker(new URL("./worker.mjs", import.meta.url)) }).then(console.log);`,
  "page.mjs": `${imported} globalThis.depths = depths;`,
  "webpack.cjs": `
    const builds = [
      { entry: "./bundled.mjs", target: "node20", output: { path: __dirname + "/server" } },
      { entry: "./page.mjs", target: "web", output: { path: __dirname + "/site" } },
    ];
    const common = { mode: "production", optimization: { minimize: false }, performance: false };
    require("webpack")(builds.map((build) => ({ ...build, ...common })), (error, stats) => {
      if (error || stats.hasErrors() || stats.hasWarnings()) throw error ?? new Error(stats.toString());
    });`,
};

/** What `npm install datadepth` may add, itself included. */
const MOST_PACKAGES = 5;
const install = (project, ...packages) => run(project, "npm", "install", "--no-audit", "--no-fund", ...packages);
const node = (project, ...args) => run(project, process.execPath, ...args);

function checkInstall(project) {
  const { packages } = JSON.parse(readFileSync(join(project, "node_modules/.package-lock.json"), "utf8"));
  const added = Object.keys(packages);
  assert.ok(added.length <= MOST_PACKAGES, `The install added ${added.join(", ")}.`);

  assert.equal(node(project, "import.mjs"), DEPTHS);
  assert.equal(node(project, "require.cjs"), DEPTHS);
  assert.equal(node(project, "one-copy.cjs"), "true\n");
  const command = ["datadepth", "depth", "square.csv", "--notion", "halfspace", "--workers", "2"];
  assert.equal(run(project, "npx", "--no", ...command), "x,y,depth\n0,0,0.2\n2,0,0.2\n2,2,0.2\n0,2,0.2\n1,1,0.6\n");
  assert.match(run(project, "npx", "--no", "datadepth", "plot", "square.csv"), /<svg/);
  console.log(`It adds ${added.length} packages. Import, require, the pool and the command work.`);
}

/** Each tool has its default settings, but for webpack's minifier, which is slow. */
function checkTools(project) {
  install(project, "jest@30", "jest-environment-jsdom@30", "webpack@5", "@types/node@20");
  node(project, "node_modules/jest/bin/jest.js", "--runInBand");
  node(
    project,
    resolve("node_modules/typescript/bin/tsc"),
    "--module",
    "node16",
    "--strict",
    "--types",
    "node",
    "typed.cts",
  );
  assert.equal(node(project, "typed.cjs"), DEPTHS);
  node(project, "webpack.cjs");
  assert.equal(node(project, "server/main.js"), DEPTHS);
  console.log("Jest, TypeScript's node16 and webpack work.");
}

function check(name) {
  console.log(`From the ${name} source:`);
  const project = join(folder, name);
  mkdirSync(project);
  for (const [file, text] of Object.entries(files)) writeFileSync(join(project, file), text);
  install(project, sources[name]());
  checkInstall(project);
  // Both sources give the same files.
  if (name === "tarball") checkTools(project);
}

try {
  (process.argv.length > 2 ? process.argv.slice(2) : Object.keys(sources)).forEach(check);
} finally {
  rmSync(folder, { recursive: true });
}
