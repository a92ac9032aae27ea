// Markdown tables on the standard output.

export const figure = (value, digits = 3) => value.toLocaleString("en-US", { maximumSignificantDigits: digits });

export function duration(milliseconds) {
  const [scale, unit] = milliseconds >= 1000 ? [1e-3, "s"] : milliseconds >= 1 ? [1, "ms"] : [1e3, "µs"];
  return `${figure(milliseconds * scale)} ${unit}`;
}

export function printRow(...cells) {
  console.log(`| ${cells.join(" | ")} |`);
}

export function printHeader(...titles) {
  printRow(...titles);
  printRow(...titles.map(() => "---"));
}
