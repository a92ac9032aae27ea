// Runs and times an R expression on the benchmark's own data.
import { spawnSync } from "node:child_process";
import { runScript } from "./interpreter.js";

export function hasRPackage(name) {
  return spawnSync("Rscript", ["-e", `library(${name})`]).status === 0;
}

/**
 * `inputs` become R matrices (flat points) or vectors (arrays) of the same names. `code` is repeated for about a second
 * and must give numbers. Returns them, and the median time in milliseconds.
 */
export function timeInR({ library, inputs, code }) {
  const reads = Object.entries(inputs).map(([name, input]) => {
    const vector = `readBin("${name}", "double", ${(input.data ?? input).length})`;
    return `${name} <- ${input.columns ? `matrix(${vector}, ncol = ${input.columns}, byrow = TRUE)` : vector}`;
  });
  const script = `
    suppressMessages(library(${library}))
    ${reads.join("\n")}
    set.seed(1)
    times <- c()
    while (sum(times) < 1) {
      started <- Sys.time()
      result <- { ${code} }
      times <- c(times, as.numeric(Sys.time() - started, units = "secs"))
    }
    writeBin(c(1000 * median(times), as.double(result)), "result")`;
  return runScript("Rscript", script, inputs);
}
