// Installs the package outside the checkout, as users will, and tries each way in.
// Usage: node scripts/check-package.js [tarball] [git]. The git URL installs the last commit.
import assert from "node:assert";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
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
    // The package is ESM, which require() loads from Node 20.19 on; attw judges require() by Node 16.
    run(".", "npx", "attw", tarball, "--profile", "esm-only", "--exclude-entrypoints", "kernels.wasm");
    return tarball;
  },
  git: () => `git+${pathToFileURL(resolve("."))}#${run(".", "git", "rev-parse", "HEAD").trim()}`,
};

// The centre of a square has half of its corners in every closed halfplane through it.
const use = `
  const model = fitDepth([[0, 0], [2, 0], [2, 2], [0, 2]], { notion: "halfspace" });
  createPool().depth(model, [[1, 1]]).then((depths) => console.log(\`\${model.depth([[1, 1]])} \${depths}\`));`;
const programs = {
  "import.mjs": `import { fitDepth } from "datadepth"; import { createPool } from "datadepth/parallel"; ${use}`,
  "require.cjs": `const { fitDepth } = require("datadepth"), { createPool } = require("datadepth/parallel"); ${use}`,
};

function check(name) {
  const project = join(folder, name);
  mkdirSync(project);
  const files = { "package.json": "{}", "square.csv": "x,y\n0,0\n2,0\n2,2\n0,2\n1,1\n", ...programs };
  for (const [file, text] of Object.entries(files)) writeFileSync(join(project, file), text);
  run(project, "npm", "install", "--no-audit", "--no-fund", sources[name]());

  for (const program of Object.keys(programs)) assert.equal(run(project, process.execPath, program), "0.5 0.5\n");
  const command = ["datadepth", "depth", "square.csv", "--notion", "halfspace", "--workers", "2"];
  assert.equal(run(project, "npx", "--no", ...command), "x,y,depth\n0,0,0.2\n2,0,0.2\n2,2,0.2\n0,2,0.2\n1,1,0.6\n");
  assert.match(run(project, "npx", "--no", "datadepth", "plot", "square.csv"), /<svg/);
  console.log(`${name}: import, require, the pool and the command work.`);
}

try {
  (process.argv.length > 2 ? process.argv.slice(2) : Object.keys(sources)).forEach(check);
} finally {
  rmSync(folder, { recursive: true });
}
