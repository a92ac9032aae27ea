// The packed library, installed in a user's project and run in Chromium and Firefox.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import * as library from "datadepth";
import * as esbuild from "esbuild";
import * as vite from "vite";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { sample, toRows, twoClasses } from "../support/data.js";
import { onThisThread, work } from "./app/workload.js";
import { launchChromium, launchFirefox, withoutFirefox } from "./browsers.js";
import { PLOT_POLICY, serve } from "./serve.js";

const project = mkdtempSync(join(tmpdir(), "datadepth-browser-"));
const { x, labels } = twoClasses(40, 3, { shape: "heavy" });
const inputs = {
  x: toRows(x),
  labels,
  points: toRows(sample(20, 3)),
  plane: toRows(sample(2000, 2, { shape: "rounded" })),
};
let browser;
let inNode;

/** Packs a copy without its scripts, since packing would rebuild dist/ under the other tests. */
function install() {
  const manifest = { ...JSON.parse(readFileSync("package.json", "utf8")), scripts: {} };
  const [source, installed] = [join(project, "source"), join(project, "node_modules/datadepth")];
  cpSync("dist", join(source, "dist"), { recursive: true });
  writeFileSync(join(source, "package.json"), JSON.stringify(manifest));
  const tarball = execFileSync("npm", ["pack", "--silent"], { cwd: source, encoding: "utf8" }).trim();
  mkdirSync(installed, { recursive: true });
  execFileSync("tar", ["-xzf", join(source, tarball), "-C", installed, "--strip-components=1"]);
  for (const name of Object.keys(manifest.dependencies)) {
    mkdirSync(dirname(join(project, "node_modules", name)), { recursive: true });
    symlinkSync(resolve("node_modules", name), join(project, "node_modules", name));
  }
}

const bundlers = {
  Vite: (outDir) => vite.build({ configFile: false, root: project, logLevel: "error", build: { outDir } }),
  async esbuild(outdir) {
    const entryPoints = ["main.js", "worker.js"];
    await esbuild.build({ absWorkingDir: project, entryPoints, outdir, bundle: true, minify: true, format: "esm" });
    cpSync(join(project, "index.html"), join(outdir, "index.html"));
  },
};

async function visit(url) {
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  await page.goto(url);
  return page;
}

async function visitFolder(folder, policy) {
  const server = await serve(join(project, folder), policy);
  onTestFinished(server.close);
  return visit(server.url);
}

async function expectNodesBits(page) {
  expect(await page.evaluate((inputs) => globalThis.onMainThread(inputs), inputs)).toEqual(inNode);
  expect(await page.evaluate((inputs) => globalThis.inPool(inputs), inputs)).toEqual(inNode);
}

beforeAll(async () => {
  install();
  cpSync("test/browser/app", project, { recursive: true });
  for (const [name, bundle] of Object.entries(bundlers)) await bundle(join(project, name));
  inNode = await work(onThisThread(library), inputs);
  browser = await launchChromium();
});

afterAll(async () => {
  await browser?.close();
  rmSync(project, { recursive: true });
});

test.each(Object.keys(bundlers))(
  "built with %s, it gives Node's bits on the main thread and in the pool",
  async (name) => {
    await expectNodesBits(await visitFolder(name));
  },
);

test.skipIf(withoutFirefox)("so it does in Firefox", async () => {
  const [firefox, server] = await Promise.all([launchFirefox(), serve(join(project, "Vite"))]);
  onTestFinished(() => Promise.all([firefox.close(), server.close()]));
  const page = await firefox.newPage();
  await page.goto(server.url);
  await expectNodesBits(page);
});

test("so it does under Vite's development server", async () => {
  const server = await vite.createServer({
    configFile: false,
    root: project,
    logLevel: "error",
    optimizeDeps: { include: ["datadepth/worker"] },
    server: { host: "127.0.0.1", port: 0 },
  });
  onTestFinished(() => server.close());
  await expectNodesBits(await visit((await server.listen()).resolvedUrls.local[0]));
});

test("a worker whose script is missing, or never imports datadepth/worker, gives an error that says so", async () => {
  writeFileSync(join(project, "esbuild/idle.js"), "");
  const page = await visitFolder("esbuild");
  const start = (url) => page.evaluate((url) => globalThis.withScript(url), url);
  await expect(start("idle.js")).rejects.toThrow('must import "datadepth/worker"');
  await expect(start("missing.js")).rejects.toThrow("script did not load");
});

test("where a policy forbids WebAssembly, the error names the remedy", async () => {
  const page = await visitFolder("esbuild", "default-src 'self'");
  // Called from a timer, as the page's own code is: the debugger is exempt from the policy.
  const call = (inputs) => new Promise((resolve) => setTimeout(resolve)).then(() => globalThis.onMainThread(inputs));
  await expect(page.evaluate(call, inputs)).rejects.toThrow("allow 'wasm-unsafe-eval'");
});

test("all of it fits a plain script tag, in at most 150 kB gzipped", async () => {
  const outfile = join(project, "tag/datadepth.js");
  await esbuild.build({
    absWorkingDir: project,
    entryPoints: ["datadepth"],
    outfile,
    bundle: true,
    minify: true,
    globalName: "datadepth",
  });
  writeFileSync(join(project, "tag/index.html"), '<script src="datadepth.js"></script>');
  const page = await visitFolder("tag");
  expect(await page.evaluate(() => Object.keys(globalThis.datadepth).sort())).toEqual(Object.keys(library).sort());
  expect(await page.evaluate((plane) => globalThis.datadepth.bagplot(plane), inputs.plane)).toEqual(
    library.bagplot(inputs.plane),
  );
  expect(gzipSync(readFileSync(outfile)).length).toBeLessThanOrEqual(150_000);
});

test("the docs' recipe draws a mark under a script tag, and their policy lets both its styles and the page's in", async () => {
  const docs = readFileSync("docs/browser.md", "utf8");
  expect(docs).toContain(`Content-Security-Policy: ${PLOT_POLICY}\n`);
  const [entry, script] = ["plots.js", "figure.js"].map((name) => docs.match(new RegExp(`// ${name}\\n[^\`]*`))[0]);
  const stdin = { contents: entry, resolveDir: project };
  const outfile = join(project, "marks/datadepth.js");
  await esbuild.build({ stdin, outfile, bundle: true, globalName: "datadepth", nodePaths: [resolve("node_modules")] });
  writeFileSync(join(project, "marks/figure.js"), script);
  writeFileSync(join(project, "marks/own.css"), "body { margin: 3px }");
  const tags =
    '<link rel="stylesheet" href="own.css"><body><script src="datadepth.js"></script><script src="figure.js"></script>';
  writeFileSync(join(project, "marks/index.html"), tags);

  const page = await visitFolder("marks", PLOT_POLICY);
  expect(await page.locator('[aria-description="bag"] path').count()).toBe(1);
  expect(await page.$eval("svg", (svg) => getComputedStyle(svg).display)).toBe("block");
  expect(await page.$eval("body", (body) => getComputedStyle(body).margin)).toBe("3px");
});
