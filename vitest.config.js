import { defineConfig } from "vitest/config";
import { findChromium } from "./test/browser/browsers.js";

// With only Node, the rest can still run. In CI a missing browser is a failure.
const withoutBrowser = !findChromium() && !process.env.CI;
if (withoutBrowser) console.warn("Chromium was not found, so test/browser is left out. Install it, or set CHROMIUM.");

export default defineConfig({
  test: {
    include: ["test/**/*.test.js"],
    exclude: withoutBrowser ? ["test/browser/**"] : [],
    setupFiles: ["test/support/setup.js"],
    // Every test of a result is seeded. A second try is for browsers, servers and workers that start late on a busy machine.
    retry: process.env.CI ? 1 : 0,
    testTimeout: 120_000,
    hookTimeout: 300_000,
  },
});
