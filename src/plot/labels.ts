// Text beside shapes and points, which is left out where it would cover other text.
import type { Vertex } from "../summary/polygon.js";

/** In pixels: the height of a line of Plot's text, and the width of a letter, both with some room around them. */
const LINE_HEIGHT = 13;
const LETTER_WIDTH = 7;

/** A halo keeps text legible over lines and dots. */
export const LABEL_STYLE = { stroke: "var(--plot-background)", strokeWidth: 3 } as const;

/** Gives a function that takes the first of some pixels at which a text is clear of those before it, if there is one. */
export function labelPlacer({ width }: { width: number }): (text: string, pixels: Vertex[]) => Vertex | undefined {
  const placed: { x: number; y: number; letters: number }[] = [];
  return ({ length }, pixels) => {
    const half = (LETTER_WIDTH * length) / 2;
    // A text at the side moves in, so that the figure does not cut it off.
    const inside = pixels.map(([x, y]): Vertex => [Math.max(half, Math.min(x, width - half)), y]);
    const found = inside.find(([x, y]) =>
      placed.every(
        (other) =>
          2 * Math.abs(x - other.x) > LETTER_WIDTH * (length + other.letters) || Math.abs(y - other.y) > LINE_HEIGHT,
      ),
    );
    if (found) placed.push({ x: found[0], y: found[1], letters: length });
    return found;
  };
}
