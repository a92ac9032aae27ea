import { expect, test } from "vitest";
import { csvOf, workspace } from "../cli/run.js";
import { curveFile, growth } from "./support.js";

const { run, save } = workspace();
const plot = (file, ...flags) => run(["plot", file, "--kind", "curves", ...flags]);
const paths = (svg) => svg.match(/<path[^>]* d="M[^"]{60,}"/g);

const long = growth.curves.flatMap((curve, i) =>
  curve.map((height, t) => [...growth.leading[i], growth.grid[t], height]),
);

test("names the outliers, and leaves out the columns that are off the grid", async () => {
  const { stdout, stderr } = await plot(curveFile("tecator"));
  expect(stderr).toContain('not "Fat", "Water", "Protein"');
  expect(stderr).toContain('5 outliers: "line 44", "line 45", "line 100", "line 141", "line 186"');
  expect(stdout.match(/aria-description="outlier"/g)).toHaveLength(5);
});

test("draws the same from a wide file and from a long one, in any order of its columns and rows", async () => {
  const wide = await plot(curveFile("growth"), "--label", "sex", "--shares", "0.5,0.9");
  expect(wide.stderr).toContain('1 outlier: "girl08"');
  const byAge = long.toSorted((a, b) => b[2] - a[2]);
  const named = csvOf([["child", "sex", "age", "height"], ...byAge]);
  const turned = csvOf([["a", "b", "sex", "c"], ...byAge.map((row) => row.toReversed())]);
  for (const [text, ...flags] of [[named], [turned, "--time", "b"]]) {
    const { stdout } = await plot(save(text), "--label", "sex", "--shares", "0.5,0.9", ...flags);
    expect(paths(stdout)).toEqual(paths(wide.stdout));
  }
});

test("interpolates curves with their own times, and says which would have to be extended", async () => {
  const rows = Array.from({ length: 9 }, (_, i) =>
    [0, 1 + i / 20, 2 + i / 20, 3 - i / 20, 4].map((t) => [`c${i}`, t, i + t]),
  );
  const { stderr } = await plot(
    save(csvOf([["id", "time", "value"], ...rows.flat(), ["short", 0, 99], ["short", 1, 99]])),
  );
  expect(stderr).toMatch(/interpolated \d of 10 curves onto one grid of 5 points, from 0 to 4/);
  expect(stderr).toContain('leaving out 1 curve that would have to be extended: "short"');
  expect(stderr).toContain('the median of 9 curves is "c4"; no outliers');
});

test.each([
  [["2024-03-01", "2024-03-02", "2024-03-09"], "Mar"],
  [["08:00", "08:30", "10:00"], ">08:30<"],
  [["Jan", "Feb", "Jun"], ">Jun<"],
])("puts the times %j on the axis", async (times, tick) => {
  const wide = csvOf([["id", ...times], ...[1, 2, 3, 4].map((i) => [`<${i}>`, i, 2 * i, i ** 3])]);
  const narrow = csvOf([
    ["id", "when", "load"],
    ...[1, 2, 3, 4].flatMap((i) => [i, 2 * i, i ** 3].map((value, t) => [`<${i}>`, times[t], value])),
  ]);
  const [first, second] = await Promise.all([wide, narrow].map((text) => plot(save(text))));
  expect(first.stdout).toContain(tick);
  expect(second.stdout).toContain(tick);
  expect(second.stdout).toContain("&lt;2&gt;");
});

test.each([
  [
    ["Dec 30 1999", "Jan 1 2000", "Feb 10 2000"],
    ["1999-12-30", "2000-01-01", "2000-02-10"],
  ],
  [
    ["30-Dec-1999", "January 1, 2000", "2000/2/10"],
    ["1999-12-30", "2000-01-01", "2000-02-10"],
  ],
  [
    ["Dec 1999", "2000-01", "May 2000"],
    ["1999-12-01", "2000-01-01", "2000-05-01"],
  ],
])("takes the times %j for their dates", async (written, dates) => {
  const gridOf = async (times) => {
    const rows = [1, 2, 3, 4].flatMap((i) => times.map((time, t) => [`c${i}`, time, i ** t])).reverse();
    const file = save(csvOf([["id", "time", "value"], ...rows], "\t"));
    return JSON.parse((await run(["train", file, "--kind", "depth", "--curves"])).stdout).options.grid;
  };
  expect(await gridOf(written)).toEqual(dates.map(Date.parse));
});

test.each([
  ["id,time,value\na,1/2/2000,1\na,3/2/2000,2\nb,1/2/2000,1\nb,3/2/2000,2\n", [], '"1/2/2000", not a time'],
  ["id,time,value\na,1,1\na,1,2\na,2,3\nb,1,1\n", [], 'line 2 and line 3 give "a" two values at "1"'],
  ["id,time,value\na,soon,1\na,late,2\nb,soon,1\nb,late,2\n", [], 'line 2, column "time" is "soon", not a time'],
  ["id,time,a,b\nx,1,1,5\nx,2,2,6\ny,1,3,7\ny,2,4,8\n", [], "Give --id, --time and --value"],
  ["id,time,value,k\na,1,1,p\na,2,2,q\nb,1,1,p\nb,2,2,p\n", ["--label", "k"], 'the curve "a" has one "k" on line 2'],
  ["id,t1,t2,t3\na,1,2,3\nb,1,oops,3\nc,1,2,4\n", [], 'line 3, column "t2" is "oops"'],
  ["id,t1,t2\na,1,2\nb,2,3\n", ["--levels", "0.1"], "--levels does not apply"],
])("refuses %j", async (text, flags, message) => {
  const { code, stderr } = await plot(save(text), ...flags);
  expect(stderr).toContain(message);
  expect(code).toBeGreaterThan(0);
});
