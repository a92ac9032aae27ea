// The two ways in which a kernel gives up. Both throw on the JavaScript side, which then resets the arena.

export declare function outOfMemory(): void;
declare function brokenAssertion(line: u32, column: u32): void;

/** Stands in for `abort` in the checked build. */
export function assertionFailed(_message: string | null, _file: string | null, line: u32, column: u32): void {
  brokenAssertion(line, column);
}
