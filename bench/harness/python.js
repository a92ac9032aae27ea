// Runs and times Python on the benchmark's own data, under the interpreter that the variable PYTHON names.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const python = process.env.PYTHON ?? "python3";

export function hasPythonPackage(name) {
  return spawnSync(python, ["-c", `import ${name}`]).status === 0;
}

/**
 * `inputs` become numpy matrices (flat points) or vectors (arrays) of the same names. The statements of `setup` are not
 * timed. The expression `code` is repeated for about a second, on one thread, and must give numbers. Returns them, and
 * the median time in milliseconds.
 */
export function timeInPython({ inputs, setup = "", code }) {
  const folder = mkdtempSync(join(tmpdir(), "datadepth-bench-"));
  try {
    const reads = Object.entries(inputs).map(([name, input]) => {
      writeFileSync(join(folder, name), Float64Array.from(input.data ?? input));
      return `${name} = np.fromfile("${name}")${input.columns ? `.reshape(-1, ${input.columns})` : ""}`;
    });
    const script = [
      "import time, numpy as np",
      ...reads,
      setup,
      "times = []",
      "while sum(times) < 1:",
      "    started = time.perf_counter()",
      `    result = ${code}`,
      "    times.append(time.perf_counter() - started)",
      'np.append(1000 * np.median(times), np.asarray(result, float)).tofile("result")',
    ];
    const env = { ...process.env, OPENBLAS_NUM_THREADS: "1", OMP_NUM_THREADS: "1" };
    execFileSync(python, ["-c", script.join("\n")], { cwd: folder, env });
    const output = new Float64Array(new Uint8Array(readFileSync(join(folder, "result"))).buffer);
    return { milliseconds: output[0], values: output.subarray(1) };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
