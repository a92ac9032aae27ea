// The finer points of reading and writing tables, which all the commands share.
import { fitClassifier, fitDepth } from "datadepth";
import { describe, expect, test } from "vitest";
import { sample } from "../support/data.js";
import { csvOf, objectsOf, rowsOf, workspace } from "./run.js";

const { save, run, output } = workspace();

/** Says "low" below 5 and "high" above, from a column "x". */
function cutAtFive(low = "low", high = "high") {
  const x = { data: Float64Array.of(0, 2, 8, 10), columns: 1, names: ["x"] };
  return save(JSON.stringify(fitClassifier(x, [low, low, high, high], { method: "lda" })));
}
const model = cutAtFive();
const predict = (content, ...flags) => output(["predict", model, "-", ...flags], content);
const halfspace = ["depth", "-", "--notion", "halfspace"];

async function expectRefusal(args, content, message) {
  expect(await run(args, content)).toMatchObject({ code: 1, stderr: expect.stringMatching(message) });
}

describe.concurrent("output", () => {
  test("keeps the separator, decimal mark, line ends and byte order mark", async () => {
    expect(await output(halfspace, "\uFEFFn;x\r\na;1,5\r\nb;2,5\r\n")).toBe(
      "\uFEFFn;x;depth\r\na;1,5;0,5\r\nb;2,5;0,5\r\n",
    );
    expect(await output(halfspace, 'n,x\na,"1,5"\nb,"2,5"\n')).toBe('n,x,depth\na,"1,5","0,5"\nb,"2,5","0,5"\n');
    expect(await predict("x\tn\r1.0\ta, b\r9\tc\r")).toBe("x\tn\tpredicted\r1.0\ta, b\tlow\r9\tc\thigh\r");
  });

  test("keeps a line break inside a name apart from the line ends", async () => {
    expect(await predict('"a\nb",x\r\nu,1\r\n')).toBe('"a\nb",x,predicted\r\nu,1,low\r\n');
    expect(await predict('x,n\r\n1,"u\r"\r\n')).toBe('x,n,predicted\r\n1,"u\r",low\r\n');
  });

  test("of a JSON array is one, and of a table aligned with spaces has no empty cell", async () => {
    expect(await predict('[{"x":1.0},\n {"x":9}]')).toBe(
      '[\n{"x":1.0,"predicted":"low"},\n{"x":9,"predicted":"high"}\n]\n',
    );
    const aligned = await output(["predict", cutAtFive("very low"), "-"], " x   y\n 1   2\nNA   3\n");
    expect(aligned).toBe('x y predicted\n 1   2 "very low"\nNA   3 NA\n');
  });

  test("passes other cells through as they are", async () => {
    const rows = ['007,"two\r\nlines",1e0', ' a ,"say ""hi"", twice",+9', "12345678901234567890,,1.50"];
    expect(await predict(`id,note,x\n${rows.join("\n")}`)).toBe(
      `id,note,x,predicted\n${rows[0]},low\n${rows[1]},high\n${rows[2]},low\n`,
    );
    expect(await predict('{"id": 12345678901234567890, "x": 1, "more": {"a": "=1"}}\n')).toBe(
      '{"id": 12345678901234567890, "x": 1, "more": {"a": "=1"},"predicted":"low"}\n',
    );
    expect(await predict("id;x\n007;1,5\n", "--json")).toBe('{"id":"007","x":1.5,"predicted":"low"}\n');
    expect(await predict("id,x\n")).toBe("id,x,predicted\n");
  });

  test("as JSON holds any text", async () => {
    const notes = ['say "hi"', "a\\b", "two\nlines", "é😀", "\u0001", ""];
    const content = `x,n\n${notes.map((note) => `1,"${note.replaceAll('"', '""')}"\n`).join("")}`;
    expect(objectsOf(await predict(content, "--json")).map(({ n }) => n)).toEqual(notes);
  });

  test("writes formulas as text and counts them, but leaves numbers and signs", async () => {
    const args = ["predict", cutAtFive(-1, "=high"), "-"];
    const content = "@n,x\n=1+1,-1\n-2+3,9\n-,-1.5e-3\n +A1,+1\n-5%,1\n";
    const { stdout, stderr } = await run(args, content);
    expect(stdout).toBe("'@n,x,predicted\n'=1+1,-1,-1\n'-2+3,9,'=high\n-,-1.5e-3,-1\n' +A1,+1,-1\n-5%,1,-1\n");
    expect(stderr).toMatch(/before 5 cells.*--keep-formulas/);
    expect(await output([...args, "--keep-formulas"], content)).toBe(stdout.replaceAll("'", ""));
  });

  test("is refused where the input has a column of its name", async () => {
    await expectRefusal(["predict", model, "-"], "x,Predicted\n1,a\n", /already a column "Predicted".*--prefix/);
    await expectRefusal(halfspace, "x,depth\n1,5\n2,7\n", /already a column "depth"/);
    const late = `${'{"x":1}\n'.repeat(20_000)}{"x":1,"predicted":0}\n`;
    await expectRefusal(["predict", model, "-"], late, /line 20001 has already/);
    expect(await predict("x,predicted\n1,a\n", "--prefix", "new_")).toBe("x,predicted,new_predicted\n1,a,low\n");
  });
});

describe.concurrent("numbers", () => {
  test("are read to the same bits as JavaScript reads them", async () => {
    const texts = [...sample(4000, 1, { shape: "heavy" }).data].map((value, i) => value.toFixed(i % 18));
    texts.push("5.", ".5", "-.5", "1E3", "999999999999999", "0.1234567890123");
    const rows = objectsOf(await predict(`x\n${texts.join("\n")}`, "--json"));
    expect(rows.map((row) => row.x)).toEqual(texts.map((text) => Number(text) + 0));
  });

  test.each(["0x10", "Infinity", "1e999", "1.2.3", "true"])("do not include %s", (cell) =>
    expectRefusal(["predict", model, "-"], `n,x\na,1\nb,${cell}\n`, /line 3, column "x" is /),
  );

  test("that are missing from JSON are no zeros", async () => {
    const rows = objectsOf(await predict('{"x":1}\n{"x":null}\n{}\n'));
    expect(rows.map((row) => row.predicted)).toEqual(["low", null, null]);
    await expectRefusal(["predict", model, "-"], '{"x":1}\n{"x":[1]}\n', /line 2, column "x" is an array/);
  });

  test("that may have a thousands separator need --decimal", async () => {
    await expectRefusal(["predict", model, "-"], 'n,x\na,"1,234"\n', /line 2.*"1,234", which may have.*--decimal/);
    await expectRefusal(["predict", model, "-"], "n;x\na;1.234\n", /"1.234", which may have/);
    expect(await predict("n;x\na;1.234\n", "--decimal", ".")).toBe("n;x;predicted\na;1.234;low\n");
    await expectRefusal(["predict", model, "-", "--skip-invalid"], "n;x\na;1,5\nb;2.5\n", /line 3.*decimal mark/);
  });

  test("that are invalid cost their rows with --skip-invalid, and are counted", async () => {
    const { stdout, stderr } = await run([...halfspace, "--skip-invalid"], "n,x\na,1\nb,\nc,NA\nd\ne,2\nf,3\ng,4\n");
    expect(stdout).toBe("n,x,depth\na,1,0.25\ne,2,0.5\nf,3,0.5\ng,4,0.25\n");
    expect(stderr.match(/skipped.*/g)).toEqual(['skipped 3 invalid rows. The first: line 3, column "x" is empty.']);
  });
});

describe.concurrent("a long file", () => {
  const rows = Array.from({ length: 30_000 }, (_, i) => `"é€😀 ${i}\n""b"",",${i % 4 ? 1 : 9}`);
  const content = `n,x\r\n${rows.join("\r\n")}\r\n`;

  test("has no row or character broken where it is cut into blocks", async () => {
    const expected = rows.map((row, i) => `${row},${i % 4 ? "low" : "high"}\r\n`).join("");
    expect((await output(["predict", model, save(content)])) === `n,x,predicted\r\n${expected}`).toBe(true);
  });

  test("has its lines counted, those inside cells too", () =>
    expectRefusal(["predict", model, "-"], `${content}\r\nlast,z\r\n`, /line 60003, column "x"/));

  test("gives the library's bits on any number of workers", async () => {
    const data = sample(6000, 2);
    const file = save(
      csvOf([["a", "b"], ...Array.from({ length: 6000 }, (_, i) => data.data.subarray(2 * i, 2 * i + 2))]),
    );
    const expected = ["depth", ...Array.from(fitDepth(data).depth(data), String)];
    for (const workers of [[], ["--workers", "3"]])
      expect(rowsOf(await output(["depth", file, ...workers])).map((row) => row[2])).toEqual(expected);
  });
});

describe.concurrent("columns", () => {
  const table = (first, cell) =>
    csvOf([[first, "x"], ...Array.from({ length: 12 }, (_, i) => [cell(i), (i * 5) % 17])]);
  const namesUsed = async (content, ...flags) =>
    JSON.parse(await output(["train", "-", "--notion", "spatial", ...flags], content)).names;

  test.each([
    ["note", (i) => `row ${i}`, "free text"],
    ["day", (i) => `2024-03-${i + 10}`, "dates"],
    ["patientID", (i) => i * i, "an id"],
    ["Unnamed: 0", (i) => i, "an id"],
    ["year", (i) => 2000 + i, "an id"],
  ])("leave out %s, and say so", async (name, cell, reason) => {
    const { stderr } = await run(["depth", "-"], table(name, cell));
    expect(stderr).toContain(`using "x"; not "${name}" (${reason}).`);
  });

  test("can be asked for or ignored, by name or by number", async () => {
    const years = table("year, AD", (i) => 2000 + i).replace("year, AD", '"year, AD"');
    expect(await namesUsed(years, "--columns", 'x, "year, AD"')).toEqual(["x", "year, AD"]);
    expect(await namesUsed("a,b,c\n1,2,3\n4,7,5\n", "--ignore", "A", "--ignore", "3")).toEqual(["b"]);
    expect(await namesUsed(table("price", (i) => `$${i * i}`))).toEqual(["price", "x"]);
    expect(await namesUsed("'a','b'\n1,2\n4,7\n", "--ignore", "a")).toEqual(["'b'"]);
    expect(await namesUsed("date,x\n45368,2\n45371,3\n")).toEqual(["x"]);
  });

  test("may have numbers for names, or none", async () => {
    expect(await namesUsed("450,500\n1,2\n4,7\n", "--header-line", "1")).toEqual(["450", "500"]);
    expect(await namesUsed("a,b,2020\n1,2,3\n4,7,9\n")).toEqual(["a", "b", "2020"]);
    expect(await output([...halfspace, "--no-header"], "1\n5\n")).toBe("1,0.5\n5,0.5\n");
  });

  test("of a model are found by name, or through --columns", async () => {
    await expectRefusal(["predict", model, "-"], "y,z\n1,9\n", /no column "x", only "y", "z"/);
    const byYear = save(await output(["train", "-", "--notion", "halfspace", "--header-line", "1"], "2020\n1\n5\n"));
    expect(await output(["predict", byYear, "-"], "n,2020\na,1\n")).toBe("n,2020,depth\na,1,0.5\n");
    expect(await predict("y,z\n1,9\n", "--columns", "z")).toBe("y,z,predicted\n1,9,high\n");
  });
});

test("a last row of totals is not fitted on", async () => {
  await expectRefusal(halfspace, "n,x\na,1\nb,5\nTotal,6\n", /line 4 \("Total"\) seems to sum up/);
  await expectRefusal(halfspace, "id,n,x\n1,a,1\n2,b,5\n,Sum,6\n", /line 4 \("Sum"\) seems to sum up/);
  expect(rowsOf(await output(halfspace, "rating,x\nAverage,1\nGood,5\nAverage,6\n"))).toHaveLength(4);
});

describe.concurrent("labels", () => {
  const train = ["train", "-", "--label", "c", "--method", "knn"];
  const table = (...labels) => csvOf([["x", "c"], ...labels.map((label, i) => [i * i, label])]);
  const classesOf = async (content, ...flags) => JSON.parse(await output([...train, ...flags], content)).classes;

  test("are numbers if all are written as such, and keep their type in JSON", async () => {
    expect(await classesOf(table(10, -1, 2))).toEqual([-1, 2, 10]);
    expect(await classesOf(table("01", 2, "é", "e\u0301 "))).toEqual(["01", "2", "é"]);
    expect(await classesOf('{"x":1,"c":true}\n{"x":2,"c":"1"}\n{"x":5,"c":2}')).toEqual([true, 2, "1"]);
  });

  test("that mark a gap are a class only with --exact-labels", async () => {
    const content = table("b", "NA", "z", "");
    const { stdout, stderr } = await run(train, content);
    expect(JSON.parse(stdout).classes).toEqual(["b", "z"]);
    expect(stderr).toMatch(/leaving out 2 rows without a label\. The first is line 3\..*--exact-labels/);
    expect(await classesOf(content, "--exact-labels")).toEqual(["NA", "b", "z"]);
  });

  test.each([
    ["a", "A"],
    ["1", "1.0"],
  ])("%s and %s are two classes only with --exact-labels", async (...pair) => {
    await expectRefusal(train, table(...pair, "z"), /line 3.*--exact-labels/);
    expect(await classesOf(table(...pair, "z"), "--exact-labels")).toEqual([...pair, "z"].sort());
  });
});

test.concurrent.each([
  ["nothing", "", /no table/],
  ["UTF-16", Buffer.from("\uFEFFx\n1\n", "utf16le"), /not UTF-8/],
  ["an unclosed quote", 'n,x\na,1\n"b,2\nc,3\n', /line 3 has a quoted cell/],
  ["JSON Lines below a comment", '// rows\n{"x":1}\n', /line 1 is not a JSON object/],
  ["JSON Lines cut short", '{"x":1}\n{"x":', /line 2 is not a JSON object/],
])("a file of %s is refused", (_, content, message) => expectRefusal(["predict", model, "-"], content, message));
