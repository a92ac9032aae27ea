// Where text, ticks and dots go in a figure. It needs no Observable Plot, so the playground's canvas shares it.

type Pixel = readonly [x: number, y: number];
/** A text's width in pixels, with some room around it. */
type Measure = (text: string) => number;

/** From near the hull to near the median, about evenly spaced on normal data. */
export const CONTOUR_LEVELS = [0.01, 0.05, 0.1, 0.2, 0.3, 0.4];

const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

/** The i-th of a sequence in [0, 1) that falls evenly, and so thins out rows whatever their period. */
export const evenlySpread = (i: number): number => (i * GOLDEN_RATIO) % 1;

/** In pixels: the height of a line of text and the width of a letter, both with some room around them. */
export const LINE_HEIGHT = 13;
const LETTER_WIDTH = 7;
const byLetters: Measure = ({ length }) => LETTER_WIDTH * length;

/** A halo keeps text legible over lines and dots. */
export const LABEL_STYLE = { stroke: "var(--plot-background)", strokeWidth: 3 } as const;

/** A longer name would cover its neighbours. */
const MOST_LETTERS = 24;

export function shortened(text: string, most = MOST_LETTERS): string {
  const letters = Array.from(text);
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : text;
}

/** Takes the first of some pixels at which a text is clear of those before it, if there is one. */
export type LabelPlacer = (text: string, pixels: readonly Pixel[]) => [x: number, y: number] | undefined;

export function labelPlacer({ width }: { width: number }, measure = byLetters): LabelPlacer {
  const placed: { x: number; y: number; half: number }[] = [];
  return (text, pixels) => {
    const half = measure(text) / 2;
    // A text at the side moves in, so that the figure does not cut it off.
    const inside = pixels.map(([x, y]): [number, number] => [Math.max(half, Math.min(x, width - half)), y]);
    const found = inside.find(([x, y]) =>
      placed.every((other) => Math.abs(x - other.x) > half + other.half || Math.abs(y - other.y) > LINE_HEIGHT),
    );
    if (found) placed.push({ x: found[0], y: found[1], half });
    return found;
  };
}

/** In pixels: a line of a legend; an entry's dot with the space on either side of it; and where its dot and text start. */
export const LEGEND = { line: 20, swatch: 32, dot: 5, text: 15 };

export interface LegendEntry {
  text: string;
  x: number;
  line: number;
}

/** Sets names side by side, in as many lines as `width` needs. */
export function layOutLegend(names: readonly string[], width: number, measure = byLetters): LegendEntry[] {
  let [x, line] = [0, 0];
  return names.map((name) => {
    const text = shortened(name);
    const room = LEGEND.swatch + measure(text);
    if (x > 0 && x + room > width) [x, line] = [0, line + 1];
    x += room;
    return { text, x: x - room, line };
  });
}

/** The multiples of 1, 2 or 5 times a power of ten that divide a range into at most `most` steps. */
export function roundNumbers(low: number, high: number, most: number): number[] {
  const [digits, exponent] = ((high - low) / most).toExponential().split("e").map(Number);
  const step = [1, 2, 5, 10].find((size) => size >= digits)!;
  // By way of text, so that 0.3 is the double that was meant.
  const multiple = (count: number): number => Number(`${count * step}e${exponent}`);
  const first = Math.ceil(low / multiple(1));
  return Array.from({ length: most + 1 }, (_, i) => multiple(first + i)).filter((value) => value <= high);
}
