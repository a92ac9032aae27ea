// Paints a cloud's points, and finds them again under a pointer.
import { type Bounds, type Cloud, type Pair, pointOf, sizeOf } from "./cloud.js";
import { colorOf, rgbOf } from "./colors.js";
import { clamp, type Frame, type Painter, toImage } from "./painter.js";

/** Above this many, points are single pixels. */
const MOST_DISCS = 3000;
/** Above this many, rings are small, so that they do not make one blot. */
const MOST_LARGE_RINGS = 200;
/** Beyond so many, specks fade, so that their density shows; but a lone one stays visible, at this opacity out of 255. */
const MOST_SOLID_SPECKS = 4700;
const FAINTEST_SPECK = 75;
const ARROW_SIZE = 8;

export const isCrowded = (cloud: Cloud): boolean => sizeOf(cloud) > MOST_DISCS;

export function pointsBeyond({ data }: Cloud, [[left, right], [bottom, top]]: Bounds): number[] {
  const beyond = [];
  for (let i = 0; i < data.length; i += 2)
    if (data[i] < left || data[i] > right || data[i + 1] < bottom || data[i + 1] > top) beyond.push(i / 2);
  return beyond;
}

export function paintDiscs({ context, frame, inks }: Painter, cloud: Cloud): void {
  const radius = clamp(Math.sqrt((frame.width * frame.height) / sizeOf(cloud)) / 10, 1.8, 4);
  Object.assign(context, { strokeStyle: inks.paper, lineWidth: 1 });
  cloud.classes.labels.forEach((label, i) => {
    const [x, y] = pointOf(cloud, i);
    context.fillStyle = colorOf(label);
    context.beginPath();
    context.arc(frame.toX(x), frame.toY(y), radius, 0, 2 * Math.PI);
    context.stroke();
    context.fill();
  });
}

/** An image with a pixel for each point, which is fainter the more points there are. */
export function specks({ data, classes: { labels } }: Cloud, { width, height, toX, toY }: Frame): OffscreenCanvas {
  const pixels = new ImageData(width, height);
  const opacity = Math.max((255 * MOST_SOLID_SPECKS) / labels.length, FAINTEST_SPECK);
  for (let i = 0; i < labels.length; i++) {
    const x = Math.floor(toX(data[2 * i]));
    const y = Math.floor(toY(data[2 * i + 1]));
    if (x < 0 || x >= width || y < 0 || y >= height) continue;
    const at = 4 * (y * width + x);
    const rgb = rgbOf(labels[i]);
    for (let c = 0; c < 3; c++) pixels.data[at + c] = rgb[c];
    pixels.data[at + 3] += opacity;
  }
  return toImage(pixels);
}

export function paintRings(painter: Painter, points: readonly Pair[], stroke: string): void {
  const isFew = points.length <= MOST_LARGE_RINGS;
  painter.circles(points, isFew ? 6.5 : 3, { stroke, lineWidth: isFew ? 1.5 : 0.8, opacity: isFew ? 1 : 0.55 });
}

/** An arrowhead at the edge for each point beyond it, or one for several that would overlap. */
export function paintArrows({ context, frame }: Painter, cloud: Cloud): void {
  const isApart = frame.thinner(ARROW_SIZE);
  for (const i of pointsBeyond(cloud, frame.bounds)) {
    const point = pointOf(cloud, i);
    const [x, y] = frame.toPixel(point);
    if (!isApart(x, y)) continue;
    context.save();
    context.translate(x, y);
    context.rotate(Math.atan2(frame.toY(point[1]) - y, frame.toX(point[0]) - x));
    context.fillStyle = colorOf(cloud.classes.labels[i]);
    context.beginPath();
    context.moveTo(ARROW_SIZE / 2, 0);
    context.lineTo(-ARROW_SIZE / 2, ARROW_SIZE / 2);
    context.lineTo(-ARROW_SIZE / 2, -ARROW_SIZE / 2);
    context.fill();
    context.restore();
  }
}

/** The point nearest to a pixel, if one is within `reach` of it. */
export function nearestPoint({ data }: Cloud, frame: Frame, [x, y]: Pair, reach: number): number | undefined {
  const { toX, toY, width, height } = frame;
  let found;
  for (let i = 0, least = reach ** 2; i < data.length; i += 2) {
    const square = (clamp(toX(data[i]), 0, width) - x) ** 2 + (clamp(toY(data[i + 1]), 0, height) - y) ** 2;
    if (square < least) [found, least] = [i / 2, square];
  }
  return found;
}
