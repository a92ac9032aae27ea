// Addresses in the kernels' memory. At run time each is a number; to the type checker it is not, so that a pointer
// cannot pass for a count, nor for a pointer to something else.

declare const target: unique symbol;

/** Any address. */
export interface Address {
  readonly [target]: unknown;
}

/** The address of a struct, by the name of its class in assembly/. */
export interface Pointer<Struct extends string> extends Address {
  readonly [target]: Struct;
}

/** The address of an array's first element. */
export interface Span<Element extends "f64" | "f32" | "i32" | "u32" | "u8" | Address> extends Address {
  readonly [target]: Element[];
}

export type Doubles = Span<"f64">;
export type Ints = Span<"i32">;

/** What a kernel takes or gives for no address. */
export type Null = 0;
export const NULL: Null = 0;

/** Kernels return addresses as signed integers, so those past 2 GiB look negative. */
export function byteOffset(address: Address): number {
  return (address as unknown as number) >>> 0;
}

/** The doubles from element `count` on. */
export function skipDoubles(span: Doubles, count: number): Doubles {
  return (byteOffset(span) + 8 * count) as unknown as Doubles;
}

/** The integers from element `count` on. */
export function skipInts(span: Ints, count: number): Ints {
  return (byteOffset(span) + 4 * count) as unknown as Ints;
}
