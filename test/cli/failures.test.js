// Whatever goes wrong, the command ends in a clear error and loses nothing.
import { once } from "node:events";
import { existsSync, lstatSync, mkdirSync, readdirSync, statSync, symlinkSync, chmodSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { command, iris, outputUntil, workspace } from "./run.js";

const { folder, save, read, start, finish, run, output } = workspace();
const long = iris + iris.slice(iris.indexOf("\n") + 1).repeat(200);
const data = save(long, "long.csv");
beforeAll(() => output(["train", data, "--label", "class", "--method", "lda", "--out", "model.json"]));

/** A folder that holds only an earlier result, which must survive. */
function earlierResult(name) {
  mkdirSync(join(folder, name));
  const out = save("earlier", `${name}/out`);
  const files = () => readdirSync(join(folder, name));
  return { out, files, expectIntact: () => expect([files(), read(out)]).toEqual([["out"], "earlier"]) };
}
const inShell = (script, args) => finish(start(args, ["sh", "-c", script, "sh", process.execPath, command]));

describe.concurrent("an output file is whole or not there", () => {
  test("after a bad row late in the input", async () => {
    const { out, expectIntact } = earlierResult("late");
    expect((await run(["predict", "model.json", "-", "--out", out], `${long}1,2,3,x,a\n`)).code).toBe(1);
    expectIntact();
  });

  test.each([
    ["predict", "model.json", data],
    ["train", data, "--label", "class", "--method", "knn", "--k", "1"],
  ])("when a write of %s fails midway", async (...args) => {
    const { out, expectIntact } = earlierResult(args[0]);
    const result = await inShell('ulimit -f 200; exec "$@"', [...args, "--out", out]);
    expect(result).toMatchObject({ code: 3, stderr: expect.stringContaining(`cannot write ${out}: file too large`) });
    expectIntact();
  });

  test.each(["SIGINT", "SIGTERM"])("after %s", async (signal) => {
    const { out, files, expectIntact } = earlierResult(signal);
    const child = start(["predict", "model.json", "-", "--out", out]);
    child.stdin.on("error", () => {}).write(long);
    await vi.waitFor(() => expect(files()).toHaveLength(2), { timeout: 60_000 });
    child.kill(signal);
    expect(await finish(child)).toMatchObject({ signal });
    expectIntact();
  });

  test("and replaces an earlier one through its link, with its permissions", async () => {
    const { out } = earlierResult("linked");
    chmodSync(join(folder, out), 0o600);
    symlinkSync(out, join(folder, "link"));
    await output(["predict", "model.json", "-", "--out", "link"], iris);
    expect(read(out)).toBe(await output(["predict", "model.json", "-"], iris));
    expect([lstatSync(join(folder, "link")).isSymbolicLink(), statSync(join(folder, out)).mode & 0o777]).toEqual([
      true,
      0o600,
    ]);
  });

  test("and never replaces an input", async () => {
    const result = await run(["train", data, "--label", "class", "--out", `./${data}`]);
    expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining("would overwrite an input") });
    expect(read(data) === long).toBe(true);
  });
});

describe.concurrent("streams", () => {
  test.runIf(existsSync("/dev/full"))("a full disk behind the standard output is an error", async () => {
    const result = await inShell('exec "$@" >/dev/full', ["predict", "model.json", data]);
    expect(result).toMatchObject({ code: 3, stderr: expect.stringContaining("no space left on device") });
  });

  test("a closed pipe ends the command quietly", async () => {
    const child = start(["predict", "model.json", data]);
    const errors = child.stderr.toArray();
    await once(child.stdout, "data");
    child.stdout.destroy();
    expect([await once(child, "close"), await errors]).toEqual([[0, null], []]);
  });

  test("rows come out while the input is still open", async () => {
    const child = start(["predict", "model.json", "-"]);
    child.stdin.write(long.slice(0, long.indexOf("\n", 100_000) + 1));
    expect(await outputUntil(child, /\n.*\n/)).toMatch(/^sepal_length,.*,predicted\n5\.1,/);
    child.stdin.end();
    expect((await finish(child)).code).toBe(0);
  });

  test.each([
    [["depth", "absent.csv"], "cannot read absent.csv: no such file or directory"],
    [["depth", "."], "cannot read .: "],
    [["depth", data, "--out", "absent/out.csv"], "cannot write absent/out.csv: no such file or directory"],
  ])("%j exits with 3", async (args, message) => {
    expect(await run(args)).toMatchObject({ code: 3, stderr: expect.stringContaining(message) });
  });
});

test.concurrent.each([
  ["cut short", (text) => text.slice(0, text.length / 2), "not a whole model"],
  ["empty", () => "", "not a whole model"],
  ["edited", (text) => text.replace('"weights":[', '"weights":[1,'), "state.weights is damaged"],
  ["from a later release", (text) => text.replace(/"version":\d+/, '"version":99'), "Upgrade datadepth"],
  ["really the data", () => iris, "not a saved model"],
])("a model that is %s is refused", async (_, spoil, message) => {
  const result = await run(["predict", save(spoil(read("model.json"))), data]);
  expect(result).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining(message) });
});
