// Builds dist/ from nothing: the kernels, then the TypeScript that inlines them, the bundles, and the CommonJS copy.
import { execFileSync } from "node:child_process";
import { copyFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";

await import("./build-kernels.js");
rmSync("dist", { recursive: true, force: true });
execFileSync(process.execPath, [createRequire(import.meta.url).resolve("typescript/bin/tsc")], { stdio: "inherit" });
copyFileSync("build/kernels.wasm", "dist/kernels.wasm");
await import("./bundle.js");
await import("./build-commonjs.js");
