import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { afterAll, describe, expect, test } from "vitest";

const pages = [
  "README.md",
  ...readdirSync("docs")
    .filter((name) => name.endsWith(".md"))
    .map((name) => join("docs", name)),
];
const read = (page) => readFileSync(page, "utf8");
const anchors = (page) =>
  Array.from(read(page).matchAll(/^#+ (.*)$/gm), ([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

/** What an example's comments say that it prints: the lists, such as `[0.5]`, straight after a `//` that follows a log. */
const promised = (code) => Array.from(code.matchAll(/console\.log\(.*\/\/ (\[[^\]]*\])/g), ([, list]) => list);
const bare = (text) => text.replace(/[\s"']/g, "");

// The examples run among the example data, with iris under other column names as the user's own two files. The folder lies
// in the package, so that they can import it by name.
const folder = resolve(mkdtempSync("build/docs-"));
const [header, ...rows] = read("examples/data/iris.csv").trim().split("\n");
cpSync("examples/data", folder, { recursive: true });
writeFileSync(join(folder, "data.csv"), ["a,b,c,d,class", ...rows].join("\n"));
writeFileSync(join(folder, "new.csv"), [`a,b,c,d,kind,${header}`, ...rows.map((row) => `${row},${row}`)].join("\n"));
afterAll(() => rmSync(folder, { recursive: true }));

describe.each(pages)("%s", (page) => {
  // The commands come first, as a page's program may read the model that they save.
  const commands = Array.from(
    read(page)
      .replaceAll("\\\n", "")
      .matchAll(/^(?:npx )?datadepth (.*)$/gm),
    ([, command]) => command,
  );

  test.each(commands)("datadepth %s", (command) => {
    const line = `"${process.execPath}" "${resolve("dist/cli/main.js")}" ${command}`;
    const { status, stderr } = spawnSync(line, { shell: true, cwd: folder, encoding: "utf8" });
    expect(status, stderr).toBe(0);
  });

  const examples = Array.from(read(page).matchAll(/^```js\n([^]*?)^```/gm), ([, code]) => code);

  test.each(examples.map((code, i) => [i + 1, code]))("example %i runs, and prints what it says", (_, code) => {
    const output = execFileSync(process.execPath, ["--input-type=module", "--eval", code], {
      cwd: folder,
      encoding: "utf8",
      env: { ...process.env, NO_COLOR: "1" },
    });
    for (const list of promised(code)) expect(bare(output)).toContain(bare(list));
  });

  test("links lead somewhere", () => {
    for (const [, path, anchor] of read(page).matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)]*))?\)/g)) {
      const target = path ? join(dirname(page), path) : page;
      expect(existsSync(target), target).toBe(true);
      if (anchor) expect(anchors(target)).toContain(anchor);
    }
  });
});

test("the README links to every page", () => {
  for (const page of pages.slice(1)) expect(read("README.md")).toContain(`](${page}`);
});

test("the picture of the marks can be drawn again", () => {
  execFileSync(process.execPath, ["scripts/draw-figure.js", join(folder, "marks.svg")]);
  expect(read(join(folder, "marks.svg"))).toContain('aria-description="bag"');
});
