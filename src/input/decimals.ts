// Arrow keeps a decimal as a whole number of 32 to 256 bits, 10^scale times its value.

interface ArrowType {
  scale?: number;
  /** The type of the values, if the vector holds indices into a dictionary of them. */
  dictionary?: ArrowType;
}

/** The scale of an Arrow vector of decimals; nothing for any other list. */
export function decimalScale(list: object): number | undefined {
  const { type } = list as { type?: ArrowType };
  return (type?.dictionary ?? type)?.scale;
}

/** The double nearest to a decimal. What is no decimal, such as a null, stays as it is. */
export function readDecimal(cell: unknown, scale: number): unknown {
  const whole = ArrayBuffer.isView(cell) ? fromWords(cell as Uint32Array) : cell;
  // By way of text, so that it is rounded once.
  return typeof whole === "bigint" ? Number(`${whole}e${-scale}`) : cell;
}

/** Two's complement, with the lowest word first. Arrow's own `toString` is right only for some widths. */
function fromWords(words: Uint32Array): bigint {
  const bits = words.reduceRight((high, word) => (high << 32n) | BigInt(word >>> 0), 0n);
  return BigInt.asIntN(32 * words.length, bits);
}
