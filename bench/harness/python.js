// Runs and times Python on the benchmark's own data, under the interpreter that the variable PYTHON names.
import { spawnSync } from "node:child_process";
import { runScript } from "./interpreter.js";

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
  const reads = Object.entries(inputs).map(
    ([name, { columns }]) => `${name} = np.fromfile("${name}")${columns ? `.reshape(-1, ${columns})` : ""}`,
  );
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
  return runScript(python, script.join("\n"), inputs);
}
