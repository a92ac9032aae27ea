// Numbers and words as the page shows them.

export const rounded = (value: number, digits = 4): string => String(Number(value.toPrecision(digits)));

export function duration(milliseconds: number): string {
  const [scale, unit] = milliseconds >= 1000 ? [1e-3, "s"] : milliseconds >= 1 ? [1, "ms"] : [1e3, "µs"];
  return `${rounded(milliseconds * scale, 2)} ${unit}`;
}

export const capitalized = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
