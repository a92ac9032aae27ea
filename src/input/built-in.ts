interface BuiltIns {
  Float64Array: Float64Array;
  Float32Array: Float32Array;
  Int32Array: Int32Array;
  Date: Date;
  AbortSignal: AbortSignal;
  Object: Record<string, unknown>;
}

/** Like `instanceof`, but also true of a value from another realm: an iframe, a `vm` context or Jest's sandbox. */
export function isA<Name extends keyof BuiltIns>(name: Name, value: unknown): value is BuiltIns[Name] {
  // Reading a typed array's tag makes no string, which matters in a call on a single point.
  if (ArrayBuffer.isView(value)) return (value as Float64Array)[Symbol.toStringTag] === name;
  return Object.prototype.toString.call(value) === `[object ${name}]`;
}
