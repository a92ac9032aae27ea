// A picture on a canvas, which unlike SVG can redraw 100,000 points while one of them is dragged.
import { whenChanged } from "../state.js";
import { paintAxes } from "./axes.js";
import { type Bounds, type Cloud, type Pair, pointOf } from "./cloud.js";
import type { Layer } from "./layers.js";
import { FONT, Frame, type Inks, MARGIN, Painter } from "./painter.js";
import { isCrowded, paintArrows, paintDiscs, specks } from "./points.js";

export interface Scene {
  cloud: Cloud;
  bounds: Bounds;
  layer?: Layer;
  /** Paints over the points and the layer. */
  annotate?: (painter: Painter) => void;
  selected?: number;
}

/** How near to a point a mouse and a finger must come, in pixels. */
const MOUSE_REACH = 10;
const TOUCH_REACH = 22;

export const reachOf = ({ pointerType }: PointerEvent): number => (pointerType === "touch" ? TOUCH_REACH : MOUSE_REACH);

export class Chart {
  readonly canvas = document.createElement("canvas");
  scene?: Scene;
  private isQueued = false;
  private readonly specks = whenChanged((cloud: Cloud, bounds: Bounds, width: number, height: number) =>
    specks(cloud, new Frame(bounds, width, height)),
  );

  constructor(attributes: Record<string, string>) {
    for (const [name, value] of Object.entries(attributes)) this.canvas.setAttribute(name, value);
    new ResizeObserver(() => this.redraw()).observe(this.canvas);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.redraw());
  }

  get frame(): Frame {
    const { clientWidth, clientHeight } = this.canvas;
    return new Frame(
      this.scene!.bounds,
      clientWidth - MARGIN.left - MARGIN.right,
      clientHeight - MARGIN.top - MARGIN.bottom,
    );
  }

  /** The style sheet sets these, so that they follow the colour scheme. */
  get inks(): Inks {
    const { color, caretColor, borderTopColor, backgroundColor } = getComputedStyle(this.canvas);
    return { text: caretColor, muted: color, rule: borderTopColor, paper: backgroundColor };
  }

  /** The place of a pointer, in pixels within the frame. */
  locate({ clientX, clientY }: MouseEvent): Pair {
    const { left, top } = this.canvas.getBoundingClientRect();
    return [clientX - left - MARGIN.left, clientY - top - MARGIN.top];
  }

  /** Gives the canvas, for a view to hold. */
  show(scene: Scene): HTMLCanvasElement {
    const parts = Object.keys({ ...scene, ...this.scene }) as (keyof Scene)[];
    if (parts.some((part) => scene[part] !== this.scene?.[part])) this.redraw();
    this.scene = scene;
    return this.canvas;
  }

  private redraw(): void {
    if (this.isQueued) return;
    this.isQueued = true;
    requestAnimationFrame(() => {
      this.isQueued = false;
      this.drawOn(this.canvas, devicePixelRatio);
    });
  }

  /** Draws on any canvas, with `density` of its pixels to each of the page's. */
  drawOn(canvas: HTMLCanvasElement, density: number): void {
    if (!this.scene || !(this.frame.width > 0)) return;
    const { cloud, bounds, layer, annotate, selected } = this.scene;
    const { frame, inks } = this;
    canvas.width = this.canvas.clientWidth * density;
    canvas.height = this.canvas.clientHeight * density;
    const context = canvas.getContext("2d")!;
    context.scale(density, density);
    context.translate(MARGIN.left, MARGIN.top);
    Object.assign(context, { lineJoin: "round", lineCap: "round", font: FONT, textBaseline: "middle" });
    const painter = new Painter(context, frame, inks);
    paintAxes(painter, cloud.axes);

    context.save();
    context.beginPath();
    context.rect(0, 0, frame.width, frame.height);
    context.clip();
    if (isCrowded(cloud)) painter.cover(this.specks(cloud, bounds, frame.width, frame.height));
    layer?.under?.(painter);
    if (!isCrowded(cloud)) paintDiscs(painter, cloud);
    context.restore();

    paintArrows(painter, cloud);
    annotate?.(painter);
    layer?.over?.(painter);
    if (selected !== undefined) painter.circles([pointOf(cloud, selected)], 10, { stroke: inks.text, lineWidth: 2.5 });
  }
}
