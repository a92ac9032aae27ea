// Runs and times an R expression on the benchmark's own data.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export function hasRPackage(name) {
  return spawnSync("Rscript", ["-e", `library(${name})`]).status === 0;
}

/**
 * `inputs` become R matrices (flat points) or vectors (arrays) of the same names. `code` is repeated for about a second
 * and must give numbers. Returns them, and the median time in milliseconds.
 */
export function timeInR({ library, inputs, code }) {
  const folder = mkdtempSync(join(tmpdir(), "datadepth-bench-"));
  try {
    const reads = Object.entries(inputs).map(([name, input]) => {
      const values = Float64Array.from(input.data ?? input);
      writeFileSync(join(folder, name), values);
      const vector = `readBin("${name}", "double", ${values.length})`;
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
    writeFileSync(join(folder, "task.R"), script);
    execFileSync("Rscript", ["task.R"], { cwd: folder, env: { ...process.env, OPENBLAS_NUM_THREADS: "1" } });
    const output = new Float64Array(new Uint8Array(readFileSync(join(folder, "result"))).buffer);
    return { milliseconds: output[0], values: output.subarray(1) };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
