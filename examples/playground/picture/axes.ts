import { roundNumbers } from "#datadepth/plot/layout.js";
import type { Axis, Pair } from "./cloud.js";
import { MARGIN, type Painter } from "./painter.js";

type Tick = NonNullable<Axis["ticks"]>[number];

/** The least room for a tick's text, across and up, in pixels. */
const TICK_ROOM = [70, 42];
/** So many steps leave at least one tick on an axis, however short it is. */
const FEWEST_STEPS = 3;

function textOf(value: number): string {
  const tidy = Number(value.toPrecision(12));
  return String(tidy).length > 7 && tidy.toExponential().length < 8 ? tidy.toExponential() : String(tidy);
}

function logTicks([low, high]: Pair, count: number): Tick[] {
  const decades = high - low;
  const powers = Array.from({ length: Math.ceil(decades) + 1 }, (_, i) => Math.floor(low) + i);
  const factors = 3 * decades <= count ? [1, 2, 5] : [1];
  const values =
    decades < 1
      ? roundNumbers(10 ** low, 10 ** high, count)
      : powers
          .filter((power) => power % Math.ceil(decades / count) === 0)
          .flatMap((power) => factors.map((factor) => factor * 10 ** power));
  return values
    .map((value) => ({ at: Math.log10(value), text: textOf(value) }))
    .filter(({ at }) => at >= low && at <= high);
}

const DAY_MS = 86_400_000;

/** At round numbers of days or, within a few days, of hours. */
function dateTicks([low, high]: Pair, count: number): Tick[] {
  const isBrief = high - low < count * DAY_MS;
  const unit = isBrief ? DAY_MS / 24 : DAY_MS;
  return roundNumbers(low / unit, high / unit, count).map((units) => {
    const written = new Date(units * unit).toISOString();
    return { at: units * unit, text: isBrief ? written.slice(5, 16).replace("T", " ") : written.slice(0, 10) };
  });
}

function ticksOf({ ticks, isLog, holdsDates }: Axis, range: Pair, count: number): Tick[] {
  if (holdsDates && !isLog) return dateTicks(range, count);
  if (ticks) return ticks.filter((_, t) => t % Math.ceil(ticks.length / count) === 0);
  return isLog ? logTicks(range, count) : roundNumbers(...range, count).map((at) => ({ at, text: textOf(at) }));
}

export function paintAxes({ context, frame, inks }: Painter, axes: readonly Axis[]): void {
  const { width, height, toX, toY } = frame;
  const [xs, ys] = [width, height].map((length, j) =>
    ticksOf(axes[j], frame.bounds[j], Math.max(length / TICK_ROOM[j], FEWEST_STEPS)),
  );
  const [xName, yName] = axes.map(({ name, isLog }) => (isLog ? `${name} (log scale)` : name));
  context.fillStyle = inks.rule;
  for (const { at } of xs) context.fillRect(Math.round(toX(at)), 0, 0.6, height);
  for (const { at } of ys) context.fillRect(0, Math.round(toY(at)), width, 0.6);

  context.fillStyle = inks.muted;
  context.textAlign = "right";
  for (const { at, text } of ys) context.fillText(text, -6, toY(at), MARGIN.left - 20);
  context.textAlign = "center";
  for (const { at, text } of xs)
    if (toX(at) < width - 8) context.fillText(text, toX(at), height + 13, TICK_ROOM[0] - 4);
  context.fillText(xName, width / 2, height + 31, width);
  context.save();
  context.rotate(-Math.PI / 2);
  context.fillText(yName, -height / 2, 7 - MARGIN.left, height);
  context.restore();
}
