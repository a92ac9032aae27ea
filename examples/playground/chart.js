// A scatter plot on a canvas, which unlike SVG can redraw 100,000 points while one of them is dragged.
import { COLORS } from "./cloud.js";

const MARGIN = { left: 54, right: 6, top: 6, bottom: 40 };
/** Above this many, points are single pixels. */
const MOST_DISCS = 3000;

export const channelsOf = (color) => [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));

function ticks([low, high], count) {
  const rough = (high - low) / Math.max(count, 2);
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * [1, 2, 5, 10].find((factor) => 1.3 * factor * unit >= rough);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) =>
    Number(((first + i) * step).toPrecision(12)),
  );
}

const tickText = (value) =>
  String(value).length > 7 && value.toExponential().length < 8 ? value.toExponential() : String(value);

export class Chart {
  #queued = false;
  #specks;

  /** `onResize` is called when the canvas changes size, which calls for new rasters. */
  constructor(canvas, onResize) {
    this.canvas = canvas;
    this.context = canvas.getContext("2d");
    this.scene = {};
    new ResizeObserver(() => (this.show({}), onResize())).observe(canvas);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.show({}));
  }

  get width() {
    return this.canvas.clientWidth - MARGIN.left - MARGIN.right;
  }

  get height() {
    return this.canvas.clientHeight - MARGIN.top - MARGIN.bottom;
  }

  /** From the data's units to pixels within the frame, as one function for each axis. */
  get scales() {
    const { width, height } = this;
    const [[left, right], [bottom, top]] = this.scene.cloud.bounds;
    return [(x) => (width * (x - left)) / (right - left), (y) => (height * (top - y)) / (top - bottom)];
  }

  toData([x, y]) {
    const [[left, right], [bottom, top]] = this.scene.cloud.bounds;
    return [left + (x / this.width) * (right - left), top - (y / this.height) * (top - bottom)];
  }

  /** The place of a pointer or a touch, in pixels within the frame. */
  locate({ clientX, clientY }) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return [clientX - left - MARGIN.left, clientY - top - MARGIN.top];
  }

  /** The centres of square cells that cover the frame, row by row. */
  grid(cellSize) {
    const [across, down] = [this.width, this.height].map((length) => Math.max(Math.ceil(length / cellSize), 1));
    const [[left, right], [bottom, top]] = this.scene.cloud.bounds;
    const data = new Float64Array(2 * across * down);
    for (let i = 0; i < across * down; i++) {
      data[2 * i] = left + (((i % across) + 0.5) / across) * (right - left);
      data[2 * i + 1] = top - ((Math.floor(i / across) + 0.5) / down) * (top - bottom);
    }
    return { across, down, points: { data, columns: 2 } };
  }

  /** Changes parts of the scene: the `cloud`, the `selected` point, and a `layer` that paints under the points. */
  show(changes) {
    Object.assign(this.scene, changes);
    if (this.#queued || !this.scene.cloud) return;
    this.#queued = true;
    requestAnimationFrame(() => {
      this.#queued = false;
      this.#draw();
    });
  }

  #draw() {
    const { canvas, context, width, height } = this;
    const { color: ink, borderTopColor: rule, backgroundColor: paper } = getComputedStyle(canvas);
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    context.scale(devicePixelRatio, devicePixelRatio);
    context.translate(MARGIN.left, MARGIN.top);
    context.lineJoin = context.lineCap = "round";
    this.paper = paper;
    this.#drawAxes(ink, rule);
    context.beginPath();
    context.rect(0, 0, width, height);
    context.clip();

    const { cloud, layer, selected } = this.scene;
    const isCrowded = cloud.labels.length > MOST_DISCS;
    if (isCrowded) this.#drawSpecks();
    layer?.(this);
    if (!isCrowded) this.#drawDiscs();
    if (selected !== undefined)
      this.discs(cloud.data.subarray(2 * selected, 2 * selected + 2), 8, { stroke: ink, lineWidth: 2 });
  }

  #drawAxes(ink, rule) {
    const { context, width, height } = this;
    const { bounds, axes } = this.scene.cloud;
    const [toX, toY] = this.scales;
    const [xs, ys] = [ticks(bounds[0], width / 80), ticks(bounds[1], height / 55)];
    context.fillStyle = rule;
    for (const x of xs) context.fillRect(Math.round(toX(x)), 0, 0.6, height);
    for (const y of ys) context.fillRect(0, Math.round(toY(y)), width, 0.6);

    Object.assign(context, { fillStyle: ink, font: "12px system-ui, sans-serif", textBaseline: "middle" });
    context.textAlign = "right";
    for (const y of ys) context.fillText(tickText(y), -6, toY(y), MARGIN.left - 20);
    context.textAlign = "center";
    for (const x of xs) if (toX(x) < width - 8) context.fillText(tickText(x), toX(x), height + 13, 70);
    context.fillText(axes[0], width / 2, height + 31, width);
    context.save();
    context.rotate(-Math.PI / 2);
    context.fillText(axes[1], -height / 2, 7 - MARGIN.left, height);
    context.restore();
  }

  #drawDiscs() {
    const { context } = this;
    const { data, labels } = this.scene.cloud;
    const [toX, toY] = this.scales;
    const radius = Math.max(1.8, Math.min(4, Math.sqrt((this.width * this.height) / labels.length) / 10));
    Object.assign(context, { strokeStyle: this.paper, lineWidth: 1 });
    labels.forEach((label, i) => {
      context.fillStyle = COLORS[label];
      context.beginPath();
      context.arc(toX(data[2 * i]), toY(data[2 * i + 1]), radius, 0, 2 * Math.PI);
      context.stroke();
      context.fill();
    });
  }

  #drawSpecks() {
    const { width, height } = this;
    const { cloud } = this.scene;
    if (this.#specks?.cloud !== cloud || this.#specks.image.width !== width || this.#specks.image.height !== height) {
      const { data, labels } = cloud;
      const [toX, toY] = this.scales;
      const colors = COLORS.map(channelsOf);
      const pixels = new ImageData(width, height);
      const opacity = Math.max(1.2e6 / labels.length, 75);
      for (let i = 0; i < labels.length; i++) {
        const x = Math.floor(toX(data[2 * i]));
        const y = Math.floor(toY(data[2 * i + 1]));
        if (x < 0 || x >= width || y < 0 || y >= height) continue;
        const at = 4 * (y * width + x);
        for (let c = 0; c < 3; c++) pixels.data[at + c] = colors[labels[i]][c];
        pixels.data[at + 3] += opacity;
      }
      this.#specks = { cloud, image: toImage(pixels) };
    }
    this.cover(this.#specks.image);
  }

  /** Stretches an image over the frame. */
  cover(image) {
    this.context.drawImage(image, 0, 0, this.width, this.height);
  }

  polygon(vertices, style) {
    const [toX, toY] = this.scales;
    this.context.beginPath();
    for (const [x, y] of vertices) this.context.lineTo(toX(x), toY(y));
    this.context.closePath();
    this.#paint(style);
  }

  /** Circles around any number of points, given as x, y, x, y, … */
  discs(coordinates, radius, style) {
    const [toX, toY] = this.scales;
    this.context.beginPath();
    for (let i = 0; i < coordinates.length; i += 2) {
      const [x, y] = [toX(coordinates[i]), toY(coordinates[i + 1])];
      if (!(Math.abs(x) + Math.abs(y) < 1e4)) continue;
      this.context.moveTo(x + radius, y);
      this.context.arc(x, y, radius, 0, 2 * Math.PI);
    }
    this.#paint(style);
  }

  #paint({ fill, opacity = 1, stroke, lineWidth = 1, dash = [] }) {
    const { context } = this;
    context.save();
    Object.assign(context, { fillStyle: fill, strokeStyle: stroke, lineWidth, globalAlpha: opacity });
    if (fill) context.fill();
    context.globalAlpha = 1;
    context.setLineDash(dash);
    if (stroke) context.stroke();
    context.restore();
  }
}

export function toImage(pixels) {
  const image = new OffscreenCanvas(pixels.width, pixels.height);
  image.getContext("2d").putImageData(pixels, 0, 0);
  return image;
}
