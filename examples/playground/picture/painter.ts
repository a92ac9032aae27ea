// Paints shapes, given in the data's units, on a canvas.
import { type LabelPlacer, labelPlacer, LINE_HEIGHT, shortened } from "#datadepth/plot/layout.js";
import type { Bounds, Pair } from "./cloud.js";

export const MARGIN = { left: 58, right: 8, top: 8, bottom: 40 };
export const FONT = "12px system-ui, sans-serif";
/** In pixels, between two labels. */
const LABEL_GAP = 4;

export interface Inks {
  text: string;
  muted: string;
  rule: string;
  paper: string;
}

export interface Style {
  fill?: string;
  /** Of the fill, or of the stroke if there is no fill. */
  opacity?: number;
  stroke?: string;
  lineWidth?: number;
  dash?: number[];
}

export const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(value, most));

/** Turns the data's units into pixels within the axes, and back. */
export class Frame {
  readonly toX: (x: number) => number;
  readonly toY: (y: number) => number;

  constructor(
    readonly bounds: Bounds,
    readonly width: number,
    readonly height: number,
  ) {
    const [[left, right], [bottom, top]] = bounds;
    this.toX = (x) => (width * (x - left)) / (right - left);
    this.toY = (y) => (height * (top - y)) / (top - bottom);
  }

  /** A point beyond the frame is at its edge. */
  toPixel([x, y]: Pair): Pair {
    return [clamp(this.toX(x), 0, this.width), clamp(this.toY(y), 0, this.height)];
  }

  /** Gives a test that passes one pixel in each square of a grid, so that marks which would overlap are drawn once. */
  thinner(spacing: number): (x: number, y: number) => boolean {
    const taken = new Set<number>();
    return (x, y) => taken.size < taken.add(Math.round(x / spacing) + this.width * Math.round(y / spacing)).size;
  }

  toData([x, y]: Pair): Pair {
    const [[left, right], [bottom, top]] = this.bounds;
    return [left + clamp(x / this.width, 0, 1) * (right - left), top - clamp(y / this.height, 0, 1) * (top - bottom)];
  }
}

export class Painter {
  private readonly placeLabel: LabelPlacer;

  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly frame: Frame,
    readonly inks: Inks,
  ) {
    this.placeLabel = labelPlacer(frame, (text) => context.measureText(text).width + LABEL_GAP);
  }

  /** Stretches an image over the frame. */
  cover(image: CanvasImageSource): void {
    this.context.drawImage(image, 0, 0, this.frame.width, this.frame.height);
  }

  line(vertices: readonly Pair[], style: Style): void {
    this.trace(vertices);
    this.paint(style);
  }

  polygon(vertices: readonly Pair[], style: Style): void {
    this.trace(vertices);
    this.context.closePath();
    this.paint(style);
  }

  /** Of circles that would nearly coincide, one is drawn, so that any number of them is quick. */
  circles(points: Iterable<Pair>, radius: number, style: Style): void {
    const isApart = this.frame.thinner(radius);
    for (const point of points) {
      const [x, y] = this.frame.toPixel(point);
      if (!isApart(x, y)) continue;
      this.context.beginPath();
      this.context.arc(x, y, radius, 0, 2 * Math.PI);
      this.paint(style);
    }
  }

  cross(point: Pair, color: string): void {
    const [x, y] = this.frame.toPixel(point);
    const { context } = this;
    context.beginPath();
    context.moveTo(x - 7, y);
    context.lineTo(x + 7, y);
    context.moveTo(x, y - 7);
    context.lineTo(x, y + 7);
    this.paint({ stroke: this.inks.paper, lineWidth: 7 });
    this.paint({ stroke: color, lineWidth: 3 });
  }

  /** Writes at the first of the places where no other label is, `lift` pixels above it or else below. */
  label(name: string, places: readonly Pair[], color: string, lift = 0): void {
    const { context, frame } = this;
    const text = shortened(name);
    const pixels = places
      .map((place) => frame.toPixel(place))
      .flatMap(([x, y]) => [y - lift, y + lift].map((y): Pair => [x, y]))
      .filter(([, y]) => y > LINE_HEIGHT / 2 && y < frame.height - LINE_HEIGHT / 2);
    const spot = this.placeLabel(text, pixels);
    if (!spot) return;
    const [x, y] = spot;
    Object.assign(context, { textAlign: "center", strokeStyle: this.inks.paper, lineWidth: 3.5, fillStyle: color });
    context.strokeText(text, x, y);
    context.fillText(text, x, y);
  }

  private trace(vertices: readonly Pair[]): void {
    this.context.beginPath();
    for (const [x, y] of vertices) this.context.lineTo(this.frame.toX(x), this.frame.toY(y));
  }

  private paint({ fill, opacity = 1, stroke, lineWidth = 1, dash = [] }: Style): void {
    const { context } = this;
    context.save();
    Object.assign(context, { fillStyle: fill, strokeStyle: stroke, lineWidth, globalAlpha: opacity });
    if (fill) {
      context.fill();
      context.globalAlpha = 1;
    }
    context.setLineDash(dash);
    if (stroke) context.stroke();
    context.restore();
  }
}

export function toImage(pixels: ImageData): OffscreenCanvas {
  const image = new OffscreenCanvas(pixels.width, pixels.height);
  image.getContext("2d")!.putImageData(pixels, 0, 0);
  return image;
}
