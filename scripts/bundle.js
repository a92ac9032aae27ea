// Bundles the libraries that the package carries, with their licences, and the command.
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { build } from "esbuild";

/** Runs each build into a folder that is emptied first, and writes the licences of what went in. */
async function bundle(outdir, ...builds) {
  rmSync(outdir, { recursive: true });
  const results = await Promise.all(
    builds.map((options) => build({ outdir, bundle: true, metafile: true, ...options })),
  );
  const packages = results
    .flatMap(({ metafile }) => Object.keys(metafile.inputs))
    .flatMap((path) => path.match(/^[^:]*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
  writeFileSync(`${outdir}/THIRD-PARTY-LICENSES.txt`, [...new Set(packages)].sort().map(licenceOf).join("\n---\n\n"));
}

function licenceOf(folder) {
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  const { name, license, author } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const text = file
    ? readFileSync(`${folder}/${file}`, "utf8").trim()
    : `${license} licence, by ${author.name ?? author}`;
  return `${name}\n\n${text}\n`;
}

// One module for each format's library, which the reader loads only when it meets such a file.
await bundle("dist/table/vendor", {
  entryPoints: ["src/table/vendor/*.ts"],
  platform: "browser",
  target: "es2022",
  format: "esm",
  minify: true,
});

/** Most runs of the command never load these, so each is a file of its own. */
const LAZY = { "@observablehq/plot": "plot", linkedom: "linkedom", "cli-progress": "progress" };
const lazyFiles = {
  name: "lazy-files",
  setup({ onResolve, onLoad }) {
    // commander needs this only for subcommands that are other programs.
    onResolve({ filter: /^node:child_process$/ }, ({ path, importer }) =>
      importer.includes("commander") ? { path, namespace: "unused" } : undefined,
    );
    onLoad({ filter: /./, namespace: "unused" }, () => ({ contents: "" }));
    // The command reads kernels.wasm instead.
    onLoad({ filter: /generated.bytes\.ts$/ }, () => ({ contents: "export const packed = {};" }));
    onResolve({ filter: new RegExp(`^(${Object.keys(LAZY).join("|")})$`) }, ({ path }) => ({
      path: `./${LAZY[path]}.js`,
      external: true,
    }));
    onResolve({ filter: /vendor\/(parquet|workbook)\.js$/ }, ({ path }) => ({
      path: `../table/vendor/${path.split("/").at(-1)}`,
      external: true,
    }));
  },
};
const forNode = { platform: "node", target: "node20", format: "cjs", mainFields: ["module", "main"] };

// One CommonJS file for the command and one for its workers. Loading the same code as a hundred modules takes longer than
// all the rest of a small job.
await bundle(
  "dist/cli",
  {
    ...forNode,
    entryPoints: { main: "src/cli/main.ts", worker: "src/parallel/worker.ts" },
    plugins: [lazyFiles],
    // Names are kept, for stack traces.
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 200,
    // Its smaller build, without Node's streams.
    alias: { papaparse: createRequire(import.meta.url).resolve("papaparse/papaparse.min.js") },
    supported: { "dynamic-import": true },
    define: { "import.meta.url": "bundleUrl" },
    banner: { js: '"use strict";\nconst bundleUrl = require("node:url").pathToFileURL(__filename).href;' },
  },
  {
    ...forNode,
    entryPoints: Object.entries(LAZY).map(([name, out]) => ({ in: name, out })),
    // linkedom uses it only if it is installed.
    external: ["canvas"],
    minify: true,
  },
);
// One character beyond ASCII, even in a regular expression, makes V8 hold and scan the whole source at twice the size.
const escape = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
writeFileSync("dist/cli/main.js", readFileSync("dist/cli/main.js", "utf8").replace(/[\x80-\uffff]/g, escape));
writeFileSync("dist/cli/package.json", '{ "type": "commonjs" }\n');
chmodSync("dist/cli/main.js", 0o755);
