// Hands a benchmark's data to another language's interpreter, and takes back its time and its values.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/**
 * Runs a script on one thread, in a folder that has a file of doubles for each of the `inputs`. The script must write
 * the doubles of the file "result": its time in milliseconds, and then its values.
 */
export function runScript(interpreter, script, inputs) {
  const folder = mkdtempSync(join(tmpdir(), "datadepth-bench-"));
  try {
    for (const [name, input] of Object.entries(inputs))
      writeFileSync(join(folder, name), Float64Array.from(input.data ?? input));
    writeFileSync(join(folder, "script"), script);
    const env = { ...process.env, OPENBLAS_NUM_THREADS: "1", OMP_NUM_THREADS: "1" };
    execFileSync(interpreter, ["script"], { cwd: folder, env });
    const output = new Float64Array(new Uint8Array(readFileSync(join(folder, "result"))).buffer);
    return { milliseconds: output[0], values: output.subarray(1) };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
