import { expect } from "vitest";

export function expectClose(found, expected, tolerance) {
  expect(found.length).toBe(expected.length);
  found.forEach((value, i) =>
    expect(Math.abs(value - expected[i]), `value ${i}: ${value}, not ${expected[i]}`).toBeLessThanOrEqual(tolerance),
  );
}
