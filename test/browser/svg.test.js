import { expect, onTestFinished, test } from "vitest";
import { csvOf, workspace } from "../cli/run.js";
import { sample, toRows } from "../support/data.js";
import { launchChromium } from "./browsers.js";

const { output } = workspace();

test("in every kind of figure, users' text is well-formed XML and stays text", async () => {
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const labels = ["<script>go()</script>", "a&b\u00a0]]>\u0001"];
  const csv = csvOf([
    ["</text><a>", "&amp;", "class"],
    ...toRows(sample(40, 2)).map((row, i) => [...row, labels[i % 2]]),
  ]);

  for (const kind of ["bagplot", "contours", "regions", "dd"]) {
    const svg = await output(["plot", "-", "--kind", kind, "--label", "class", "--title", '"><script/>'], csv);
    const { tags, texts } = await page.evaluate((svg) => {
      const nodes = [...new DOMParser().parseFromString(svg, "image/svg+xml").querySelectorAll("*")];
      return { tags: nodes.map((node) => node.localName), texts: nodes.map((node) => node.textContent) };
    }, svg);
    expect(["svg", "style", "g", "line", "path", "circle", "text"]).toEqual(expect.arrayContaining([...new Set(tags)]));
    const axes = kind === "dd" ? [`Depth in ${labels[0]}`] : ["</text><a>", "&amp;"];
    expect(texts).toEqual(expect.arrayContaining([labels[0], "a&b\u00a0]]>\\x01", '"><script/>', ...axes]));
  }
});
