// The parameters that public functions have. One name means one thing everywhere, so the pool knows how to copy the
// argument, and the tests and the survey know how to make one.
import { isA } from "./built-in.js";
import { InputError, show } from "./errors.js";
import { copyFrame, type Frame, isFrame } from "./frame/frame.js";
import { indexed, isList } from "./lists.js";
import { checkSize, type Points, readData, readPoints } from "./points.js";

type Reader = (value: never, name: string) => unknown;

function readAnyList(value: unknown, name: string): unknown {
  if (!isList(value)) return value;
  checkSize(value.length, name);
  return indexed(value);
}

const asGiven = (value: unknown): unknown => value;

/** Each gives a form of its argument that is plain data, and that the function reads as it would the original. */
const readers = {
  data: readData,
  x: readData,
  first: readData,
  second: readData,
  points: (points: Points, name: string) => readPoints(points, name),
  fits: (fits: Points, name: string) => readPoints(fits, name),
  labels: readAnyList,
  y: readAnyList,
  levels: readAnyList,
  u: readAnyList,
  direction: readAnyList,
  steepness: asGiven,
} satisfies Record<string, Reader>;

export type Parameter = keyof typeof readers;

const TAKE_FRAMES: readonly Parameter[] = ["data", "x", "points"];

/** An argument as plain data that shares nothing with the original. */
export function copyArgument(name: Parameter, value: unknown): unknown {
  if (isFrame(value) && TAKE_FRAMES.includes(name)) return copyFrame(value as Frame, name);
  return copyData((readers[name] as Reader)(value as never, name), name);
}

/** Unlike `structuredClone`, this takes a proxy, leaves shared memory, and copies only a view's part of its buffer. */
export function copyData<Value>(value: Value, subject: string): Value {
  if (ArrayBuffer.isView(value)) return (value as unknown as Float64Array).slice() as Value;
  if (Array.isArray(value)) {
    checkSize(value.length, subject);
    return value.map((entry: unknown) => copyData(entry, subject)) as Value;
  }
  if (typeof value === "function" || typeof value === "symbol")
    throw new InputError(subject, `got ${show(value)}, which cannot be sent to a worker. Give plain data.`);
  if (typeof value !== "object" || !isA("Object", value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, entry]) => [key, copyData(entry, subject)])) as Value;
}
