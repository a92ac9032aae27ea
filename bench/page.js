// Drops a large table on the built playground in Chromium, and times the main thread until the flagged rows are drawn.
// Usage: npm run build && node bench/page.js
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launchChromium } from "../test/browser/browsers.js";
import { reaches, servePlayground } from "../test/browser/playground.js";
import { printHeader, printRow } from "./harness/report.js";
import { sample, toRows } from "./harness/samples.js";

const [ROWS, COLUMNS] = [100_000, 20];
/** Browsers report only the tasks that take longer than this. */
const LONG_TASK_MS = 50;

const folder = mkdtempSync(join(tmpdir(), "datadepth-page-"));
const [browser, server] = await Promise.all([launchChromium(), servePlayground()]);

/** In the page: from the drop to the second frame after the rows are listed. */
async function timeDrop() {
  const tasks = [];
  new PerformanceObserver((list) => tasks.push(...list.getEntries())).observe({ type: "longtask" });
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(document.querySelector("#held").files[0]);
  const frame = () => new Promise(requestAnimationFrame);
  await frame();
  const started = performance.now();
  document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
  while (!document.querySelector("#rows .flagged, #table .error")) await frame();
  await frame();
  await frame();
  const elapsed = performance.now() - started;
  await new Promise((resolve) => setTimeout(resolve, 500));
  const headline = document.querySelector(".headline").textContent;
  return { elapsed, longest: Math.max(0, ...tasks.map(({ duration }) => duration)), headline };
}

try {
  printHeader("Data", "Drop to flagged rows", "Longest task", "Result");
  for (const shape of ["normal", "heavy"]) {
    const names = Array.from({ length: COLUMNS }, (_, j) => `m${j + 1}`);
    const lines = toRows(sample(ROWS, COLUMNS, { shape })).map((row) => row.map((value) => value.toFixed(4)).join());
    const path = join(folder, `${shape}.csv`);
    writeFileSync(path, [names.join(), ...lines].join("\n"));

    const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
    await page.goto(server.url);
    await reaches(page, "duel");
    await page.evaluate(() =>
      document.body.append(Object.assign(document.createElement("input"), { type: "file", id: "held" })),
    );
    await page.setInputFiles("#held", path);
    const { elapsed, longest, headline } = await page.evaluate(timeDrop);
    const task = longest > 0 ? `${longest.toFixed(0)} ms` : `under ${LONG_TASK_MS} ms`;
    printRow(shape, `${(elapsed / 1000).toFixed(1)} s`, task, headline.replace(/, with.*/, ""));
    await page.close();
  }
} finally {
  await Promise.all([browser.close(), server.close()]);
  rmSync(folder, { recursive: true });
}
