export type Rgb = readonly [red: number, green: number, blue: number];

/** These can be told apart on a light and on a dark ground. */
const PALETTE: Rgb[] = [
  [66, 105, 208],
  [240, 138, 36],
  [42, 168, 118],
  [224, 82, 111],
  [164, 99, 242],
  [34, 167, 196],
  [201, 164, 0],
  [255, 138, 183],
  [156, 107, 78],
  [122, 184, 0],
];
const GREY: Rgb = [140, 146, 160];
/** A turn of the hue by the golden angle never comes back to where it has been. */
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** A point without a class, whose label is −1, is grey. */
export function rgbOf(label: number): Rgb {
  if (label < PALETTE.length) return PALETTE[label] ?? GREY;
  const channel = (third: number): number =>
    Math.round(135 + 90 * Math.cos(GOLDEN_ANGLE * label + (2 * Math.PI * third) / 3));
  return [channel(0), channel(1), channel(2)];
}

export const colorOf = (label: number): string => `rgb(${rgbOf(label).join(" ")})`;
