// The command is bundled, so this takes its output buffer from the source.
import fc from "fast-check";
import { expect, test } from "vitest";
import { Utf8Buffer } from "../../src/analysis/write/utf8-buffer.js";

const decimal = fc.tuple(fc.maxSafeInteger(), fc.nat(15), fc.nat(8)).map(([digits, cut, places]) => {
  return Number(`${Math.trunc(digits / 10 ** cut)}e-${places}`);
});

test("a character may be beyond ASCII", () => {
  const out = new Utf8Buffer();
  for (const character of ";§") out.character(character.charCodeAt(0));
  expect(Buffer.from(out.take()).toString()).toBe(";§");
});

test("numbers and text come out as JavaScript writes them", () => {
  const out = new Utf8Buffer();
  const cell = fc.oneof(decimal, fc.double(), fc.string({ unit: "grapheme" }), fc.constant("long é".repeat(9000)));
  fc.assert(
    fc.property(fc.array(cell), (cells) => {
      for (const value of cells) out[typeof value === "number" ? "number" : "text"](value);
      expect(Buffer.from(out.take()).toString()).toBe(cells.join(""));
    }),
    { numRuns: 2000 },
  );
});
