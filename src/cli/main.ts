#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { Command } from "commander";
import { useCompiledModule } from "../engine/instance.js";
import { exitCodeOf } from "./failure.js";

/** A command's module defines its arguments and its action. Only the one that is asked for is loaded. */
const commands: Record<string, [summary: string, load: () => Promise<{ define: (command: Command) => void }>]> = {
  evaluate: ["estimate and compare the error of classifiers", () => import("./commands/evaluate.js")],
  train: ["fit a model and save it", () => import("./commands/train.js")],
  predict: ["add a saved model's prediction to each row", () => import("./commands/predict.js")],
  depth: ["add its depth to each row", () => import("./commands/depth.js")],
  outliers: ["flag the rows that lie far from the bulk", () => import("./commands/outliers.js")],
  compare: ["test whether groups of rows differ, and say how", () => import("./commands/compare.js")],
  cluster: ["add its cluster to each row", () => import("./commands/cluster.js")],
  plot: ["draw a bagplot, contours, regions, a DD-plot or curves as SVG", () => import("./commands/plot.js")],
};

const fileAt = (path: string): Buffer<ArrayBuffer> => readFileSync(new URL(path, import.meta.url));
const { version } = JSON.parse(String(fileAt("../../package.json"))) as { version: string };

const program = new Command("datadepth")
  .description("Data depth and depth-based classification for CSV, JSON, Parquet and Excel files.")
  .version(version)
  .exitOverride()
  // The command is bundled without the inlined kernels, as the file is quicker to load. Workers are sent the module.
  .hook("preAction", () => useCompiledModule(new WebAssembly.Module(fileAt("../kernels.wasm"))))
  .addHelpText(
    "after",
    `
Examples:
  datadepth evaluate iris.csv --label class --method all
  datadepth train iris.csv --label class --out model.json
  datadepth predict model.json new.csv
  datadepth depth data.csv --notion halfspace --columns a,b

Exit codes: 0 done, 1 unusable data or model, 2 wrong arguments, 3 a file could not be read or written, 4 other.`,
  );

// A reader that leaves early, as head does, has all that it wants.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE") process.exit(0);
});
process.stderr.on("error", () => {});

async function main(): Promise<void> {
  for (const [name, [summary, load]] of Object.entries(commands)) {
    const command = program.command(name).summary(summary);
    if (process.argv.slice(2, 4).includes(name)) (await load()).define(command);
  }
  await program.parseAsync();
}

// Not left to the event loop, which an open standard input would keep alive.
main().catch((error) => process.exit(exitCodeOf(error)));
