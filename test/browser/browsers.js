import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

function onPath(...names) {
  const paths = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  return paths.find((path) => existsSync(path));
}

/** The browser that CHROMIUM names, or else the one on the PATH. */
export const findChromium = () => process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome");
const findFirefox = () => process.env.FIREFOX ?? onPath("firefox-esr", "firefox");

/** In CI a missing browser is a failure. */
export const withoutFirefox = !findFirefox() && !process.env.CI;

export function launchChromium() {
  const executablePath = findChromium();
  if (!executablePath) throw new Error("These tests need Chromium. Install it, or set CHROMIUM to its path.");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Playwright drives only its own build of Firefox, and Puppeteer a stock one. */
export async function launchFirefox() {
  const executablePath = findFirefox();
  if (!executablePath) throw new Error("These tests need Firefox. Install it, or set FIREFOX to its path.");
  const { launch } = await import("puppeteer-core");
  return launch({ browser: "firefox", executablePath, timeout: 120_000 });
}
