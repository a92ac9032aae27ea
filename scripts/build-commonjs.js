// Copies the library's modules and types into dist/commonjs, for tools that cannot require() an ES module, such as Jest
// and TypeScript's "node16". Node and bundlers never load this copy: the exports "module-sync" and "module" come first.
import { cpSync, readdirSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

// The command is CommonJS already, and the marks need Observable Plot, which is only an ES module.
const files = readdirSync("dist", { recursive: true }).filter((path) => !/^(cli|plot)\b/.test(path));

await build({
  entryPoints: files.filter((path) => path.endsWith(".js")).map((path) => `dist/${path}`),
  outdir: "dist/commonjs",
  format: "cjs",
  // Jest has no import() without a flag.
  supported: { "dynamic-import": false },
  define: { "import.meta.url": "moduleUrl" },
  banner: { js: '"use strict";\nconst moduleUrl = require("node:url").pathToFileURL(__filename).href;' },
});
for (const path of files.filter((path) => /\.(d\.ts|txt)$/.test(path))) cpSync(`dist/${path}`, `dist/commonjs/${path}`);
writeFileSync("dist/commonjs/package.json", '{ "type": "commonjs" }\n');
