import { readdirSync } from "node:fs";
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { csvOf, dataFile, iris, workspace } from "../cli/run.js";
import { sample, toRows } from "../support/data.js";
import { fixture, fixturePath } from "../table/support.js";
import { launchChromium, launchFirefox, withoutFirefox } from "./browsers.js";
import {
  analyse,
  choose,
  chosen,
  drawn,
  inWindow,
  isInView,
  menu,
  offered,
  PHONE,
  reaches,
  recordDrawing,
  saved,
  servePlayground,
  textOf,
  upload,
} from "./playground.js";

const command = workspace();
const textFile = (name) => fixturePath(`text/${name}`);
const poll = (read) => expect.poll(read, { timeout: 60_000 });
const faults = [];
let browser;
let server;
/** Most tests share it, as each starts by opening a file. */
let page;

/** Opens the page, which must raise no error and ask for nothing from elsewhere. */
async function open(options = { viewport: { width: 1280, height: 720 } }, prepare) {
  const page = await browser.newPage(options);
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on(
    "request",
    (request) => request.url().replace("blob:", "").startsWith(server.url) || faults.push(request.url()),
  );
  await page.addInitScript(recordDrawing);
  await prepare?.(page);
  await page.goto(server.url);
  await reaches(page, "duel");
  return page;
}

async function openOwn(...args) {
  const own = await open(...args);
  onTestFinished(() => own.close());
  return own;
}

beforeAll(async () => {
  [browser, server] = await Promise.all([launchChromium(), servePlayground()]);
  page = await open();
});
afterEach(() => expect(faults.splice(0)).toEqual([]));
afterAll(() => Promise.all([browser?.close(), server?.close()]));

/** The arguments of the command that the page shows. */
async function shownCommand() {
  const words = (await page.textContent("#command")).match(/"[^"]*"|\S+/g);
  return words.slice(1).map((word) => word.replace(/^"(.*)"$/, "$1"));
}

async function openInBoth(name, content) {
  command.save(content, name);
  await upload(page, name, content);
}

async function expectCommandsRows() {
  expect(String(await saved(page, "rows"))).toBe(await command.output(await shownCommand()));
}

describe("as in the command", () => {
  const files = [
    ...readdirSync(fixturePath("text")).map((name) => `text/${name}`),
    "report.xlsx",
    "plants-zstd.parquet",
  ];

  test.each(files)("%s gives the same rows, or the same cause of refusal", async (path) => {
    const name = path.replace("text/", "");
    command.save(fixture(path), name);
    const [{ code, stdout, stderr }] = await Promise.all([
      command.run(["outliers", name, ...(name === "long-labels.jsonl" ? ["--label", "class"] : [])]),
      upload(page, name, fixture(path)),
    ]);
    if (code === 0) return expect(String(await saved(page, "rows"))).toBe(stdout);
    const refusal = await page.textContent("#refusal .error");
    const [cause] = stderr
      .trim()
      .split("\n")
      .at(-1)
      .replace(`datadepth: ${name}: `, "")
      .split(/\. [A-Z]/);
    expect(refusal.toLowerCase()).toContain(cause.toLowerCase());
    expect(refusal).not.toContain("--");
  });

  test("a refusal comes with the control that settles it", async () => {
    await upload(page, textFile("excel-1252.csv"));
    await choose(page, "Encoding", "Western European (windows-1252)", "#refusal");
    await poll(() => page.textContent("#columns")).toContain("Größe");

    await openInBoth("ragged.csv", fixture("text/ragged.csv"));
    await page.click("#refusal .check");
    await reaches(page, "table");
    expect(await textOf(page, "#notes")).toMatch(/Skipped \d+ invalid rows?\. The first: line 12/);
    await expectCommandsRows();

    await openInBoth("us-thousands.csv", fixture("text/us-thousands.csv"));
    await choose(page, "Decimal mark", "A point, as in 1,234.5", "#refusal");
    await expectCommandsRows();
  });

  test("columns can be left out, and each class screened by itself", async () => {
    await openInBoth("iris.csv", iris);
    await page.click("#columns summary");
    await choose(page, "sepal_width", "Left out");
    await page.click("text=Screen each class by itself");
    await choose(page, "False alarms", "5%");
    await reaches(page, "table");
    expect((await shownCommand()).join(" ")).toBe(
      "outliers iris.csv --label class --ignore sepal_width --by class --false-alarm-rate 0.05",
    );
    await expectCommandsRows();
  });

  test("each analysis saves what the command writes, and its model works there", async () => {
    const expectModel = async (...flags) => {
      const model = String(await saved(page, "model"));
      expect(model).toBe(await command.output(["train", "iris.csv", "--label", "class", ...flags]));
      expect((await command.output(["predict", command.save(model), "iris.csv"])).split("\n")).toHaveLength(152);
    };
    const expectReport = async () =>
      expect(String(await saved(page, "report"))).toBe(await command.output([...(await shownCommand()), "--json"]));

    await openInBoth("iris.csv", iris);
    await expectModel("--kind", "detector");
    await analyse(page, "Classifiers");
    await expectReport();
    await expectModel("--method", (await textOf(page, ".headline")).match(/“(.*)”/)[1]);
    await analyse(page, "Groups");
    await expectReport();
    await analyse(page, "Clusters");
    await expectCommandsRows();
    await expectModel("--kind", "clusters");
  });

  test("so do curves in long form, which the picture and the list name alike", async () => {
    const noise = sample(40, 12).data;
    const points = Array.from(noise, (value, i) => [`c${Math.floor(i / 12)}`, i % 12, value + (i >= 468 ? 30 : 0)]);
    await openInBoth("long.csv", csvOf([["unit", "time", "value"], ...points]));
    await analyse(page, "Curves");
    await expectCommandsRows();
    expect(await textOf(page, "#rows tbody th")).toBe("470 c39");
    expect((await drawn(page, "#table")).texts).toContain("c39");
  });
});

describe("the user's table", () => {
  test("points beyond the picture are marked and counted, and can all be shown", async () => {
    for (const [name, count] of [
      ["far-class.csv", 10],
      ["typos.csv", 2],
    ]) {
      await upload(page, textFile(name));
      expect(await textOf(page, "#table .beyond")).toContain(`${count} points lie beyond the edge`);
      expect((await drawn(page, "#table")).arrows).toBeGreaterThan(0);
      await page.click("#table >> text=Show all");
      expect((await drawn(page, "#table")).arrows).toBe(0);
    }
  });

  test("an outlier that is clicked has its line, its id and its own values, whatever rows have gaps", async () => {
    await upload(page, textFile("typos.csv"));
    const { circles, texts } = await drawn(page, "#table");
    expect(texts).toEqual(expect.arrayContaining(["Person 20", "Person 50"]));
    const [rightmost] = circles.filter(({ radius }) => radius > 6).sort((a, b) => b.at[0] - a.at[0]);
    await page.mouse.click(...(await inWindow(page, "#table", rightmost.at)));
    expect(await textOf(page, "#table .readout")).toMatch(
      /^Line 21, Person 20: height 1750, weight 66.7, .*height high/,
    );
    expect(await textOf(page, "#rows .selected th")).toBe("21 Person 20");

    await page.click("#rows >> text=Next");
    await poll(() => textOf(page, "#rows .bar")).toContain("11–20");
    await page.click("#rows tbody td");
    expect((await drawn(page, "#table")).circles.at(-1).radius).toBe(10);
  });

  test("Back returns to the start without asking, and the analysis waits as it was", async () => {
    const own = await openOwn();
    own.on("dialog", (dialog) => faults.push(dialog.type()));
    await upload(own, dataFile("iris"));
    await upload(own, dataFile("salmon"));
    await analyse(own, "Groups");
    const headline = await textOf(own, ".headline");
    for (const forward of [() => own.goForward(), () => own.click("text=Return to salmon.csv")]) {
      await own.goBack();
      await poll(() => textOf(own, "#file-heading")).toBe("Your table");
      expect(await own.locator("#analysis").count()).toBe(0);
      await forward();
      expect(await textOf(own, ".headline")).toBe(headline);
      expect((await drawn(own, "#table")).circles).toHaveLength(100);
    }
  });

  test("a click or a drag never edits it", async () => {
    await upload(page, dataFile("salmon"));
    const before = (await drawn(page, "#table")).circles;
    const [x, y] = await inWindow(page, "#table", before[0].at);
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + 40, y + 40);
    await page.mouse.up();
    await page.mouse.click(...(await inWindow(page, "#table", [70, 15])));
    expect((await drawn(page, "#table")).circles).toEqual(before);
  });

  test("the first choices are sensible, and every usable column is on offer", async () => {
    await upload(page, textFile("notes.csv"));
    expect(await chosen(page, "Classes")).toBe("group");
    await upload(page, textFile("twelve-classes.csv"));
    expect(await page.locator("#table .legend li").count()).toBe(12);

    const rows = toRows(sample(1500, 2)).map(([a, b], i) => [i + 1, 2000 + (i % 2), a, i < 1100 ? "" : b]);
    await upload(page, "late.csv", csvOf([["id", "year", "a", "b"], ...rows]));
    expect(await offered(page, "Up")).toEqual(expect.arrayContaining(["id", "year", "a", "b"]));
    expect([await chosen(page, "Across"), await chosen(page, "Up")]).toEqual(["a", "b"]);
  });

  test("a log axis has its own ticks, and counts the rows that it cannot show", async () => {
    const rows = toRows(sample(200, 2)).map(([a, b], i) => [i < 3 ? 0 : 10 ** (2 + a), b]);
    await upload(page, "skewed.csv", csvOf([["size", "b"], ...rows]));
    await page.click("text=Log across");
    expect((await drawn(page, "#table")).texts).toEqual(
      expect.arrayContaining(["size (log scale)", "10", "100", "1000"]),
    );
    expect(await textOf(page, "#table .caption")).toContain("3 rows are not drawn");
  });

  test("what cannot be drawn is explained in the page's words, with the class and the column", async () => {
    const fault = () => poll(() => page.textContent("#table .faults"));
    await upload(page, "iris.csv", `${iris}5,3,1,0.2,rare\n`);
    await choose(page, "Across", "petal_length");
    await choose(page, "Up", "petal_width");
    await choose(page, "Draw", "Depth map");
    await choose(page, "Depth", "Robust Mahalanobis depth");
    await fault().toMatch(/Class "setosa" is not drawn: .*column "petal_width".*Choose another depth/);
    await fault().toContain('Class "rare" is not drawn: it has only 1 point.');
    await fault().not.toMatch(/estimator|MCD/);
    await choose(page, "Up", "petal_length");
    await fault().toContain('Across and Up are both "petal_length"');

    await upload(page, dataFile("synthetic-train"));
    await choose(page, "Up", "class");
    await choose(page, "Draw", "Classifier");
    await fault().toContain('"class" gives the classes');
  });

  test("a blank and a mis-cased label are each named, and the second can be overruled", async () => {
    await upload(page, "iris.csv", iris.replace("setosa", "").replace("setosa", "Setosa"));
    await analyse(page, "Groups");
    expect(await textOf(page, "#refusal")).toMatch(
      /Line 4 has the label "setosa".*tick “Take labels exactly as written”/,
    );
    await page.click("#refusal .check");
    await poll(() => textOf(page, "#notes")).toContain("1 row without a label. The first is line 2.");
  });

  test("its text stays text, on the page and in what is saved", async () => {
    const label = "<img src=x onerror=document.title=1>";
    const rows = toRows(sample(40, 2)).map(([a, b], i) => [i === 0 ? 99 : a, b, i % 2 ? label : "=1+1"]);
    await openInBoth("<i>.csv", csvOf([["@sum", "<b>--label</b>", "class"], ...rows]));
    expect(await page.locator("#table .legend bdi").allTextContents()).toEqual([label, "=1+1"]);
    expect(await textOf(page, "#notes")).toContain('"<b>--label</b>"');
    expect(await page.locator("main img, #file-heading *, #rows b").count()).toBe(0);
    await expectCommandsRows();
    expect(String(await saved(page, "rows"))).toMatch(/^'@sum,.*\n99,.*,'=1\+1,.*,true,'@sum high/);
    expect(JSON.parse(await saved(page, "model")).names).toEqual(["@sum", "<b>--label</b>"]);
    expect((await saved(page, "figure")).toString("latin1", 1, 4)).toBe("PNG");
  });

  test("once the page has loaded, it makes no request, and works by keyboard alone in the dark", async () => {
    const own = await openOwn({ colorScheme: "dark" });
    const requests = [];
    own.on("request", (request) => request.url().startsWith("blob:") || requests.push(request.url()));
    // A step that came before the picture was done would cancel its worker, which would then load its script again.
    const idle = () => own.waitForSelector("[data-state=running]", { state: "detached" });
    async function tabTo(selector) {
      await idle();
      for (
        let presses = 0;
        !(await own.evaluate((wanted) => document.activeElement.matches(wanted), selector));
        presses++
      ) {
        expect(presses).toBeLessThan(40);
        await own.keyboard.press("Tab");
      }
    }
    await tabTo("input[type=file]");
    const [chooser] = await Promise.all([own.waitForEvent("filechooser"), own.keyboard.press("Space")]);
    await chooser.setFiles(fixturePath("report.xlsx"));
    await reaches(own, "table");
    await tabTo("#analysis .segments input");
    for (let i = 0; i < 3; i++) {
      await own.keyboard.press("ArrowRight");
      await reaches(own, "table");
      await idle();
    }
    expect(await textOf(own, ".headline")).toMatch(/^Found \d clusters?/);
    await tabTo("#findings button");
    await Promise.all([own.waitForEvent("download"), own.keyboard.press("Enter")]);
    await tabTo("#table canvas");
    await own.keyboard.press("ArrowRight");
    expect(await textOf(own, "#table .readout")).toMatch(/^Row \d+/);
    await tabTo("#rows tbody tr:nth-child(2) button");
    await own.keyboard.press("Enter");
    expect(await own.locator("#rows tr:nth-child(2).selected").count()).toBe(1);

    await idle();
    await upload(own, fixturePath("plants-zstd.parquet"));
    await idle();
    await choose(own, "Source", "Salmon growth rings", "#demos");
    await tabTo("#explore canvas");
    const press = async (key) => (await own.keyboard.press(key), await idle(), textOf(own, "#explore .readout"));
    expect(await press("n")).toBe("Point 1, Alaskan: 108, 368.");
    expect(await press("ArrowRight")).toMatch(/^Point 1, Alaskan: 1(09|1\d)\.?\d*, 368\.$/);
    expect(await press("Enter")).toContain("Point 101");
    expect(await press("Delete")).toBe("");
    expect(await press("p")).toContain("Point 100");
    expect(await own.$eval("canvas", (canvas) => getComputedStyle(canvas).backgroundColor)).toBe("rgb(27, 31, 42)");
    expect(requests).toEqual([]);
  });

  test.skipIf(withoutFirefox)("in Firefox, a file gives the same findings", async () => {
    const firefox = await launchFirefox();
    onTestFinished(() => firefox.close());
    const own = await firefox.newPage();
    own.setDefaultTimeout(60_000);
    await own.goto(server.url);
    await (await own.waitForSelector("input[type=file]")).uploadFile(textFile("typos.csv"));
    await Promise.all([own.waitForSelector("#rows tbody tr"), upload(page, textFile("typos.csv"))]);
    const listed = (page) => page.$eval("#rows tbody", (body) => body.textContent);
    expect(await listed(own)).toBe(await listed(page));
  });
});

describe("on a phone", () => {
  let phone;
  beforeAll(async () => (phone = await open(PHONE)));
  afterAll(() => phone.close());

  test("a swipe over a point scrolls, and editing is a choice that includes deleting", async () => {
    const before = (await drawn(phone, "#explore")).circles;
    const [x, y] = await inWindow(phone, "#explore", before[0].at);
    const top = await phone.evaluate(() => scrollY);
    const touch = await phone.context().newCDPSession(phone);
    for (let step = 0; step <= 5; step++)
      await touch.send("Input.dispatchTouchEvent", {
        type: step ? "touchMove" : "touchStart",
        touchPoints: [{ x, y: y - 20 * step }],
      });
    await touch.send("Input.dispatchTouchEvent", { type: "touchCancel", touchPoints: [] });
    await poll(() => phone.evaluate(() => scrollY)).toBeGreaterThan(top);
    expect((await drawn(phone, "#explore")).circles).toEqual(before);

    await phone.tap("text=Edit the points");
    await phone.touchscreen.tap(...(await inWindow(phone, "#explore", before[0].at)));
    await phone.tap("text=Delete point");
    expect(await textOf(phone, "#source .note")).toBe("399 points.");
  });

  test("errors, progress and Cancel are in view, and nothing is wider than the screen", async () => {
    await upload(phone, textFile("stray-quote.csv"));
    expect(await isInView(phone.locator("#refusal"))).toBe(true);

    const rows = toRows(sample(20_000, 8)).map((row, i) => [...row, "ab"[i % 2]]);
    await upload(phone, "large.csv", csvOf([[..."stuvwxyz", "class"], ...rows]));
    expect(await phone.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
    await phone.tap("#analysis .segments >> text=Classifiers");
    const cancel = phone.locator("#analysis .job >> text=Cancel").first();
    await cancel.waitFor();
    expect([await isInView(cancel), await isInView(phone.locator("#analysis progress"))]).toEqual([true, true]);
    await cancel.tap();
    await reaches(phone, "table", "cancelled");
    await analyse(phone, "Outliers");
    expect(await textOf(phone, ".headline")).toContain("of 20,000 rows");
  });
});

describe("the demonstrations", () => {
  const source = (name) => choose(page, "Source", name, "#demos");
  async function view(name) {
    await page.click(`#explore .segments >> text=${name}`);
    await reaches(page, "demoPicture");
  }

  test("each picture explains itself", async () => {
    await source("Iris flowers");
    expect(await menu(page, "Across", "#demos").evaluate((menu) => menu.clientWidth)).toBeGreaterThan(200);
    await source("Two normal classes");
    await view("Contours");
    expect((await drawn(page, "#explore")).texts).toEqual(expect.arrayContaining(["1%", "10%"]));
    await view("Depth map");
    expect(await textOf(page, "#explore .scale")).toMatch(/^Depth 0 0\.4\d$/);
    await view("Bagplot");
    // The median is no ring: there are only the points, and rings around some of those.
    const { circles } = await drawn(page, "#explore");
    expect(new Set(circles.map(({ at }) => String(at))).size).toBe(400);
  });

  test("every depth and every classifier is drawn", async () => {
    await source("Salmon growth rings");
    const paintedShare = () =>
      page.$eval("#explore canvas", (canvas) => {
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        return data.filter((value, i) => i % 4 === 3 && value > 0).length / (data.length / 4);
      });
    for (const [name, title, least] of [
      ["Depth map", "Depth", 0.2],
      ["Classifier", "Classifier", 0.7],
    ]) {
      await view(name);
      for (const option of await menu(page, title, "#demos").locator("option").allTextContents()) {
        await choose(page, title, option, "#demos");
        await reaches(page, "demoPicture");
        expect((await page.textContent("#explore .faults")).trim(), option).toBe("");
        await poll(paintedShare).toBeGreaterThan(least);
      }
    }
  });

  test("the mouse moves and deletes a point, and that can be undone", async () => {
    await source("Salmon growth rings");
    await view("Contours");
    const places = async () => (await drawn(page, "#explore")).circles.map(({ at }) => at.map(Math.round));
    const before = await places();
    await page.mouse.move(...(await inWindow(page, "#explore", before[0])));
    await page.mouse.down();
    await page.mouse.move(...(await inWindow(page, "#explore", [100, 200])), { steps: 2 });
    await page.mouse.up();
    expect((await places())[0]).toEqual([100, 200]);
    await page.click("text=Delete point");
    expect(await places()).toEqual(before.slice(1));
    await page.click("text=Undo edits");
    expect(await places()).toEqual(before);
  });

  test("a bagplot of 100,000 heavy-tailed points rings its outliers, and a long job can be cancelled", async () => {
    await source("Heavy tails (Cauchy)");
    await view("Bagplot");
    await choose(page, "Points", "100,000", "#demos");
    await reaches(page, "demoPicture");
    expect((await drawn(page, "#explore")).circles.length).toBeGreaterThan(1000);

    await page.click("#explore .segments >> text=Depth map");
    await choose(page, "Depth", "Simplicial depth", "#demos");
    await poll(() => page.$eval("#explore progress", (bar) => bar.checkVisibility() && bar.value > 0)).toBe(true);
    await page.click("#explore >> text=Cancel");
    await reaches(page, "demoPicture", "cancelled");
    await choose(page, "Points", "400", "#demos");
  });

  test("nothing is lost unasked, and after going back the controls match the picture", async () => {
    const own = await openOwn();
    const count = () => textOf(own, "#source .note");
    await upload(own, textFile("typos.csv"));
    await choose(own, "Source", "Iris flowers", "#demos");
    await own.mouse.click(...(await inWindow(own, "#explore", [70, 15])));
    expect(await count()).toMatch(/^151 points/);
    await choose(own, "Up", "petal_width", "#demos");
    expect(await count()).toMatch(/^150 points.*edits .* are kept/);
    await choose(own, "Up", "sepal_width", "#demos");
    expect(await count()).toMatch(/^151 points/);
    expect(await textOf(own, "#file-heading")).toBe("typos.csv");

    const asked = [];
    own.on("dialog", (dialog) => (asked.push(dialog.type()), dialog.accept()));
    await own.goto(`${server.url}?elsewhere`);
    await own.goBack();
    expect(asked).toEqual(["beforeunload"]);
    expect([await chosen(own, "Source", "#demos"), await count()]).toEqual(["Two normal classes", "400 points."]);
  });

  test("outliers, counted as a share of a named class, ruin LDA and not H-depth", async () => {
    await source("Two normal classes");
    async function errors(percent, count) {
      await page.fill("#duel input", percent);
      await poll(() => textOf(page, "#duel .readout")).toBe(
        `${count} outliers: ${percent}% of the 134 training points of class "A".`,
      );
      return (await page.locator("#duel output").allTextContents()).map(parseFloat);
    }
    expect(Math.max(...(await errors("0", 0)))).toBeLessThan(6);
    const [lda, hdepth] = await errors("20", 27);
    expect(lda).toBeGreaterThan(20);
    expect(hdepth).toBeLessThan(8);
  });

  test("the race says so if its worker cannot load, and otherwise times whole batches", async () => {
    const own = await openOwn(undefined, (own) => own.route("**/race-worker*", (route) => route.abort()));
    await own.click("text=Run on this device");
    await reaches(own, "race", "failed");
    expect(await textOf(own, "#race .error")).toContain("did not load");
    expect(await isInView(own.locator("#race .error"))).toBe(true);
    faults.length = 0;

    await own.unrouteAll();
    await own.click("text=Run on this device");
    await reaches(own, "race");
    expect(await textOf(own, ".lane")).toMatch(/^Halfspace 100 depths.* [\d.]+×$/);
    expect((await own.locator(".lane strong").allTextContents()).join(" ")).toMatch(/^([\d.]+× ?){4}$/);
  });
});
