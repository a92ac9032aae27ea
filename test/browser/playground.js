// The playground as a static build, served under the documented policy, and ways to work it as a user does.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "vite";
import { serve } from "./serve.js";

export async function servePlayground() {
  const outDir = mkdtempSync(join(tmpdir(), "datadepth-playground-"));
  await build({ root: "examples/playground", logLevel: "error", build: { outDir } });
  const { url, close } = await serve(outDir);
  return { url, close: () => close().then(() => rmSync(outDir, { recursive: true })) };
}

export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };

export const reaches = (page, job, state = "done") =>
  page.waitForSelector(`[data-job=${job}][data-state=${state}]`, { state: "attached" });

/** `file` is a path, or a name and its text. */
export async function upload(page, file, text) {
  const given = text === undefined ? file : { name: file, mimeType: "text/csv", buffer: Buffer.from(text) };
  await page.setInputFiles("input[type=file]", given);
  await reaches(page, "table");
}

/** The first menu with this title in a part of the page. */
export const menu = (page, title, within = "#table") => page.locator(`${within} select[aria-label="${title}"]`).first();
export const choose = (page, title, label, within) => menu(page, title, within).selectOption({ label });
export const chosen = (page, title, within) =>
  menu(page, title, within).evaluate((menu) => menu.selectedOptions[0].text);
export const offered = (page, title) => menu(page, title).locator("option").allTextContents();

export async function analyse(page, analysis) {
  await page.click(`#analysis .segments >> text=${analysis}`);
  await reaches(page, "table");
}

export const textOf = async (page, selector) => (await page.innerText(selector)).replace(/\s+/g, " ").trim();

/** The bytes of what a button saves. */
export async function saved(page, what) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(`text=Save ${what}`)]);
  return readFileSync(await download.path());
}

/** Run before the page's own script, it keeps what each canvas's latest drawing wrote and circled, and where. */
export function recordDrawing() {
  const { prototype } = CanvasRenderingContext2D;
  const spy = (name, record) => {
    const original = prototype[name];
    prototype[name] = function (...args) {
      record(this.canvas, args, this.getTransform());
      return original.apply(this, args);
    };
  };
  const place = (x, y, matrix) => [x + matrix.e / devicePixelRatio, y + matrix.f / devicePixelRatio];
  spy("scale", (canvas) => (canvas.drawn = { texts: [], circles: [], arrows: 0 }));
  spy("fillText", ({ drawn }, [text]) => drawn.texts.push(text));
  spy("arc", ({ drawn }, [x, y, radius], matrix) => drawn.circles.push({ at: place(x, y, matrix), radius }));
  // The y axis's name is the one other thing that is turned.
  spy("rotate", ({ drawn }) => ((drawn.arrows += Number(drawn.hasName === true)), (drawn.hasName = true)));
}

export const drawn = (page, within) =>
  page.$eval(
    `${within} canvas`,
    (canvas) => new Promise((resolve) => requestAnimationFrame(() => resolve(canvas.drawn))),
  );

/** A place in a canvas, as a place in the window. */
export async function inWindow(page, within, [x, y]) {
  const canvas = page.locator(`${within} canvas`);
  await canvas.evaluate((canvas) => canvas.scrollIntoView({ block: "center" }));
  const box = await canvas.boundingBox();
  return [box.x + x, box.y + y];
}

export const isInView = (locator) =>
  locator.evaluate((node) => {
    const { top, bottom, left, right } = node.getBoundingClientRect();
    return bottom > top && top >= 0 && left >= 0 && bottom <= innerHeight && right <= innerWidth;
  });
