// Reading Plot's channel options as its own marks do.
import * as Plot from "@observablehq/plot";
import { InputError, show } from "../input/errors.js";
import { asLabel, type Label } from "../input/labels.js";

/** A channel whose values Plot has read. */
export interface Channel extends Omit<Plot.Channel, "value"> {
  value: ArrayLike<unknown>;
  /** Its field's name, unless it was given another. */
  label?: string;
  /** What a tip shows in its place; null for nothing. */
  source?: Channel | null;
}

export type Channels = Record<string, Channel>;

/** Plot passes over a row that has one of these in a channel. */
export function isMissing(value: unknown): boolean {
  return value == null || Number.isNaN(value);
}

/** A channel in its long form, in which a field called "tan" is not taken for a colour. */
export function longForm(channel: Plot.ChannelValueSpec): Exclude<Plot.ChannelValueSpec, Plot.ChannelValue> {
  return typeof channel === "object" && channel !== null && "value" in channel ? channel : { value: channel };
}

/** A channel's values before any scale has had them. A field that no row has is an error of the option `subject`. */
export function readChannel(data: Plot.Data, channel: Plot.ChannelValueSpec, subject: string): unknown[] {
  const { value } = longForm(channel);
  const found = Plot.valueof(data, value);
  const values = Array.from(found ?? []);
  if (typeof value === "string" && (!found || (values.length > 0 && values.every((one) => one === undefined))))
    throw new InputError(subject, `the data have no column ${show(value)}. Check its spelling.`);
  return values;
}

/** NaN where a value is missing. `Number` alone would take null and "" for 0. */
export const asNumber = (value: unknown): number => (value === "" ? NaN : Number(value ?? NaN));

/** The classes in a channel, as a classifier would name them. */
export function readLabels(data: Plot.Data, label: Plot.ChannelValueSpec): Label[] {
  return readChannel(data, label, "label").map(asLabel) as Label[];
}

/** The channels with new values. */
export function mapChannels(
  channels: Channels,
  remake: (old: ArrayLike<unknown>, name: string) => unknown[],
): Channels {
  return Object.fromEntries(
    Object.entries(channels).map(([name, channel]) => [name, { ...channel, value: remake(channel.value, name) }]),
  );
}

/** Fill and stroke, each standing in for the other, so that either one colours a whole mark. */
export function colorsOf({ fill, stroke }: Plot.MarkOptions): Pick<Plot.MarkOptions, "fill" | "stroke"> {
  const color = [fill, stroke].find((given) => given != null && given !== "none") ?? "currentColor";
  return { fill: fill === undefined ? color : fill, stroke: stroke === undefined ? color : stroke };
}
