// Builds output as bytes. Making a string of each number, and joining the strings, takes longer than reading the file.

export const ASCII_END = 128;
const [MINUS, POINT, ZERO] = ["-", ".", "0"].map((character) => character.charCodeAt(0));
/** UTF-8 takes at most so many bytes for each unit of a string. */
const BYTES_PER_UNIT = 3;
/** Numbers with up to six decimals and nine digits before them have at most 15 digits, which a double gives back. */
const SCALE = 1e6;
const LARGEST_SHORT = 1e9;
/** A sign, the digits, the point, and a byte that is written beyond them. */
const LONGEST_SHORT = 18;

/** Decimals are written three at a time: the characters of 000 to 999, and how many remain without the last zeros. */
const TRIPLES = new Int32Array(1000);
const TRIPLE_LENGTHS = new Uint8Array(1000);
for (let value = 0; value < 1000; value++) {
  const first = (value / 100) | 0;
  const second = ((value / 10) | 0) % 10;
  const third = value % 10;
  TRIPLES[value] = (ZERO + first) | ((ZERO + second) << 8) | ((ZERO + third) << 16);
  TRIPLE_LENGTHS[value] = third ? 3 : second ? 2 : first ? 1 : 0;
}

/** The encoder is quicker than a loop on longer text, but slow to call. */
const LONGEST_COPIED = 80;

const encoder = new TextEncoder();

export class Utf8Buffer {
  private bytes = new Uint8Array(1 << 16);
  private view = new DataView(this.bytes.buffer);
  private length = 0;

  /** One character, by its code. */
  character(code: number): void {
    if (code >= ASCII_END) return this.text(String.fromCharCode(code));
    this.room(1)[this.length++] = code;
  }

  text(text: string): void {
    const bytes = this.room(BYTES_PER_UNIT * text.length);
    const start = this.length;
    for (let i = 0; i < text.length; i++) {
      const code = text.charCodeAt(i);
      if (code >= ASCII_END || text.length > LONGEST_COPIED) {
        this.length += encoder.encodeInto(text, bytes.subarray(start)).written;
        return;
      }
      bytes[start + i] = code;
    }
    this.length += text.length;
  }

  /** The same, if `isPlain` holds 1 for the code of each character. Otherwise it writes nothing, and says so. */
  plainText(text: string, isPlain: Uint8Array): boolean {
    const bytes = this.room(text.length);
    const start = this.length;
    for (let i = 0; i < text.length; i++) {
      const code = text.charCodeAt(i);
      if (code >= ASCII_END || isPlain[code] === 0) return false;
      bytes[start + i] = code;
    }
    this.length += text.length;
    return true;
  }

  /** As `String` writes it. */
  number(value: number): void {
    const size = Math.abs(value);
    const scaled = Math.floor(size * SCALE + 0.5);
    if (!(size < LARGEST_SHORT) || scaled / SCALE !== size) return this.text(String(value));
    const bytes = this.room(LONGEST_SHORT);
    // Signs come at random, so a branch on them would often be mispredicted.
    bytes[this.length] = MINUS;
    let end = this.length + +(value < 0) + 1;
    const whole = size | 0;
    for (let limit = 10; limit <= whole; limit *= 10) end++;
    let place = end;
    let rest = whole;
    do bytes[--place] = ZERO + (rest % 10);
    while ((rest = (rest / 10) | 0) > 0);

    const fraction = (scaled - whole * SCALE) | 0;
    const high = (fraction / 1000) | 0;
    const low = fraction - 1000 * high;
    this.view.setInt32(end, POINT | (TRIPLES[high] << 8), true);
    this.view.setInt32(end + 4, TRIPLES[low], true);
    this.length = end + (low > 0 ? 4 + TRIPLE_LENGTHS[low] : high > 0 ? 1 + TRIPLE_LENGTHS[high] : 0);
  }

  /** What has been written since the last time. */
  take(): Uint8Array {
    const taken = this.bytes.slice(0, this.length);
    this.length = 0;
    return taken;
  }

  private room(needed: number): Uint8Array {
    if (this.length + needed > this.bytes.length) this.grow(2 * (this.length + needed));
    return this.bytes;
  }

  private grow(size: number): void {
    const larger = new Uint8Array(size);
    larger.set(this.bytes);
    this.bytes = larger;
    this.view = new DataView(larger.buffer);
  }
}
