import * as Plot from "@observablehq/plot";
import { kernels } from "../engine/instance.js";
import type { Data } from "../input/data.js";
import { InputError, show } from "../input/errors.js";
import { Detector } from "../outliers/detector.js";
import { asNumber, readChannel } from "./channels.js";

export interface ControlChartOptions extends Omit<Plot.DotOptions, "y"> {
  /** Screens the data's rows. Its false-alarm rate sets the limit, and its reasons are the alarms' titles. */
  detector?: Detector;
  /** In place of a detector, each row's p-value. */
  pValue?: Plot.ChannelValue;
  /** The p-value at which the limit is drawn: the detector's, or else 0.01. */
  falseAlarmRate?: number;
}

/** The chart ends this many powers of ten beyond the limit, so that one wild row does not flatten the rest. */
const HEADROOM = 4;
const ALARM_COLOR = "#d62728";

/**
 * A control chart of p-values, in the rows' order or along `x`. The height is −log₁₀ p, so alarms stand above the dashed
 * limit. A triangle marks a row that is beyond the top of the chart.
 *
 * @example controlChart(today, { detector, x: "time" })
 */
export function controlChart(data: Plot.Data, options: ControlChartOptions): Plot.CompoundMark {
  const { detector, pValue, falseAlarmRate, x = { value: Plot.indexOf, label: "Row" }, ...style } = options ?? {};
  if (detector instanceof Detector === (pValue != null))
    throw new InputError("options", "a control chart needs either a detector from fitDetector, or pValue. Give one.");
  const rate = falseAlarmRate ?? detector?.options.falseAlarmRate ?? 0.01;
  if (!(rate > 0 && rate < 1))
    throw new InputError("options", `falseAlarmRate is ${show(rate)}. It must be a number between 0 and 1.`);

  const pValues = detector
    ? Array.from(detector.screen(data as Data).pValues)
    : readChannel(data, pValue!, "pValue").map(asNumber);
  const limit = surprise(rate);
  const top = limit + HEADROOM;
  const heights = pValues.map((p) => Math.min(surprise(p), top));
  const { fx, fy, facet } = style;
  const place = { x, y: { value: heights, label: "−log₁₀ p" }, fx, fy, facet };
  const where = (test: (i: number) => boolean): boolean[] => heights.map((_, i) => test(i));
  const alarms = { fill: ALARM_COLOR, r: 3.5, title: detector?.reasons(data as Data), ...style, ...place };
  return Plot.marks(
    Plot.line(data, { ...place, strokeWidth: 1, strokeOpacity: 0.2 }),
    Plot.ruleY([limit], { stroke: ALARM_COLOR, strokeDasharray: "4 3" }),
    Plot.dot(data, { fill: "currentColor", r: 1.5, ...style, ...place, filter: where((i) => pValues[i] > rate) }),
    Plot.dot(data, { ...alarms, filter: where((i) => pValues[i] <= rate && heights[i] < top) }),
    Plot.dot(data, { ...alarms, symbol: "triangle", filter: where((i) => heights[i] === top) }),
  );
}

function surprise(p: number): number {
  return -kernels().log(p) / Math.LN10;
}
