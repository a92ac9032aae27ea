import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { afterAll } from "vitest";

export const command = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
export const dataFile = (name) => fileURLToPath(new URL(`../../examples/data/${name}.csv`, import.meta.url));

export const iris = readFileSync(dataFile("iris"), "utf8");
export const rowsOf = (csv) =>
  csv
    .trimEnd()
    .split("\n")
    .map((line) => line.split(","));
export const csvOf = (rows, separator = ",") => rows.map((row) => `${row.join(separator)}\n`).join("");
export const objectsOf = (lines) =>
  lines
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

/** A scratch folder for one file of tests, and the command running in it. */
export function workspace() {
  const folder = mkdtempSync(join(tmpdir(), "datadepth-test-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  let files = 0;

  function save(content, name = `file${files++}`) {
    writeFileSync(join(folder, name), content);
    return name;
  }
  const start = (args, program = [process.execPath, command]) =>
    spawn(program[0], [...program.slice(1), ...args], { cwd: folder });
  async function finish(child) {
    const [stdout, stderr, [code, signal]] = await Promise.all([
      bytes(child.stdout),
      text(child.stderr),
      once(child, "close"),
    ]);
    return { stdout, stderr, code, signal };
  }
  function run(args, input = "") {
    const child = start(args);
    child.stdin.on("error", () => {}).end(input);
    return finish(child);
  }
  /** The standard output of a run that must succeed. */
  async function output(args, input) {
    const { code, stdout, stderr } = await run(args, input);
    if (code !== 0) throw new Error(`Exit code ${code}: ${stderr}`);
    return stdout;
  }
  return { folder, save, start, finish, run, output, read: (name) => readFileSync(join(folder, name), "utf8") };
}

/** Unlike `text`, this keeps a byte order mark. */
async function bytes(stream) {
  return Buffer.concat(await stream.toArray()).toString();
}

/** What a running command writes from now until it matches `pattern`, however the pipe cuts it up. */
export async function outputUntil(child, pattern) {
  let written = "";
  for await (const chunk of child.stdout.iterator({ destroyOnReturn: false }))
    if (pattern.test((written += chunk))) break;
  return written;
}
