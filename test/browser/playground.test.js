import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "vite";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { fixturePath } from "../table/support.js";
import { launchChromium } from "./chromium.js";
import { serve } from "./serve.js";

const outDir = mkdtempSync(join(tmpdir(), "datadepth-playground-"));
let browser;
let server;

beforeAll(async () => {
  await build({ root: "examples/playground", logLevel: "error", build: { outDir } });
  [browser, server] = await Promise.all([launchChromium(), serve(outDir)]);
});

afterAll(async () => {
  await Promise.all([browser?.close(), server?.close()]);
  rmSync(outDir, { recursive: true });
});

/** Opens the page, which must raise no error and ask for nothing from elsewhere. */
async function open(viewport = { width: 1200, height: 900 }) {
  const page = await browser.newPage({ viewport });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(server.url) || faults.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  page.setDefaultTimeout(30_000);
  await page.goto(server.url);
  await reaches(page, "explore", "done");
  return page;
}

const reaches = (page, panel, state) =>
  page.waitForSelector(`#${panel} .job[data-state=${state}]`, { state: "attached" });
const poll = (read) => expect.poll(read, { timeout: 30_000 });
const upload = (page, text, name = "points.csv") =>
  page.setInputFiles("#file", { name, mimeType: "text/csv", buffer: Buffer.from(text) });

/** Whether something is painted at a place on the main chart, given in shares of its size. */
const isPainted = (page, place) =>
  page.$eval(
    "#explore canvas",
    (canvas, [x, y]) => {
      const { data } = canvas.getContext("2d").getImageData(x * canvas.width, y * canvas.height, 4, 4);
      return data.every((value, i) => i % 4 < 3 || value > 0);
    },
    place,
  );

test("an uploaded file is drawn, its labels stay text, and the contours follow a dragged point", async () => {
  const page = await open();
  const label = "<script>document.title='run'</script><img src=x>";
  const rows = [`0,0,${label}`, `10,0,${label}`, `0,10,${label}`, `1,1,${label}`, "9,1,b", "9,1,b", "NA,3,b"];
  await upload(page, `<b>x</b>,y,class\n${rows.join("\n")}\n`, "<i>.csv");
  await poll(() => page.textContent("#data-note")).toContain("Points: 6. Rows left out for lack of a number: 1.");
  expect(await page.locator("#legend bdi").allTextContents()).toEqual([label, "b"]);
  expect(await page.textContent("#x-column :checked")).toBe("<b>x</b>");
  expect(await page.locator("main script, main img").count()).toBe(0);

  // The hull is the lower left triangle until its inner point is dragged to the upper right corner.
  await poll(() => isPainted(page, [0.3, 0.6])).toBe(true);
  expect(await isPainted(page, [0.7, 0.3])).toBe(false);
  const box = await page.locator("#explore canvas").boundingBox();
  const at = (x, y) => [
    box.x + 54 + ((box.width - 60) * (x + 0.8)) / 11.6,
    box.y + 6 + ((box.height - 46) * (10.8 - y)) / 11.6,
  ];
  await page.mouse.move(...at(1, 1));
  await page.mouse.down();
  await page.mouse.move(...at(10, 10), { steps: 5 });
  await page.mouse.up();
  await poll(() => isPainted(page, [0.7, 0.3])).toBe(true);
  expect(await page.textContent("#selection")).toContain(`Point 4, ${label}: `);

  await page.mouse.click(...at(5, 5));
  expect(await page.textContent("#selection")).toContain("Point 7");
  await page.click("#reset");
  await poll(() => isPainted(page, [0.7, 0.3])).toBe(false);

  await upload(page, "name,age\nAnn,3\nBo,4\n", "people.csv");
  await poll(() => page.textContent("#data-error")).toContain(
    "Cannot use people.csv: it has fewer than two columns of numbers",
  );
  expect(await page.title()).toBe("datadepth playground");
});

test("workbooks and Parquet are read, a bad line is named, and an encoding can be chosen", async () => {
  const page = await open();
  const choose = (name) => page.setInputFiles("#file", fixturePath(name));
  await choose("report.xlsx");
  await poll(() => page.textContent("#data-note")).toMatch(/Points: 54\..*the sheet "Plants"/);
  await choose("text/ragged.csv");
  await poll(() => page.textContent("#data-error")).toContain("Cannot use ragged.csv: line 12");
  await choose("text/excel-1252.csv");
  await page.selectOption("#choice", "windows-1252");
  await poll(() => page.textContent("#x-column :checked")).toBe("Größe");
  await choose("plants-snappy.parquet");
  await poll(() => page.textContent("#data-note")).toContain("Points: 54.");
});

test("a long job on 100,000 points shows its progress and can be cancelled", async () => {
  const page = await open();
  await page.click("#views >> text=Depth map");
  await page.selectOption("#notion", "Simplicial depth");
  await page.selectOption("#size", "100000");
  await poll(() => page.textContent("#data-note")).toContain("100,000");
  await poll(() =>
    page.$eval("#explore progress", (bar) => bar.checkVisibility() && bar.value > 0 && bar.value < 1),
  ).toBe(true);
  await page.click("#explore >> text=Cancel");
  await reaches(page, "explore", "cancelled");

  await page.click("#views >> text=Contours");
  await reaches(page, "explore", "done");
});

test("on a phone's width nothing overflows, and every view and edit works by keyboard", async () => {
  const page = await open({ width: 340, height: 700 });
  await page.selectOption("#source", "salmon");
  await poll(() => page.textContent("#data-note")).toContain("Johnson and Wichern");
  await page.focus("#views :checked");
  for (const view of ["bagplot", "map", "regions"]) {
    await page.keyboard.press("ArrowRight");
    expect(await page.inputValue("#views :checked")).toBe(view);
    await reaches(page, "explore", "done");
  }
  for (const method of await page.locator("#method option").allTextContents()) {
    await page.selectOption("#method", method);
    await reaches(page, "explore", "done");
  }

  const press = async (key) => (await page.press("#explore canvas", key), page.textContent("#selection"));
  expect(await press("n")).toBe("Point 1, Alaskan: 108, 368.");
  expect(await press("ArrowRight")).toMatch(/^Point 1, Alaskan: 11\d\.?\d*, 368\.$/);
  expect(await press("Enter")).toContain("Point 101");
  expect(await press("Delete")).toBe("");
  expect(await press("p")).toContain("Point 100");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(340);
});

test("outliers ruin LDA and not H-depth, and the race runs to its end", async () => {
  const page = await open();
  const errors = async (share) => {
    await reaches(page, "duel", "done");
    await page.fill("#outliers", share);
    await reaches(page, "duel", "done");
    return (await page.locator("figure output").allTextContents()).map(parseFloat);
  };
  expect(Math.max(...(await errors("0")))).toBeLessThan(6);
  const [lda, hdepth] = await errors("20");
  expect(lda).toBeGreaterThan(20);
  expect(hdepth).toBeLessThan(8);

  await page.click("#start-race");
  await reaches(page, "race", "done");
  expect((await page.locator(".lane strong").allTextContents()).join(" ")).toMatch(/^([\d.]+× ?){4}$/);
});
