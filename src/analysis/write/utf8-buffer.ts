// Builds output as bytes. Making a string of each number, and joining the strings, takes longer than reading the file.

export const ASCII_END = 128;
const [MINUS, POINT, ZERO] = ["-", ".", "0"].map((character) => character.charCodeAt(0));
/** UTF-8 takes at most so many bytes for each unit of a string. */
const BYTES_PER_UNIT = 3;
/** Numbers with up to six decimals and nine digits before them have at most 15 digits, which a double gives back. */
const DECIMALS = 6;
const SCALE = 10 ** DECIMALS;
const LARGEST_SHORT = 1e9;
/** A sign, the digits and the point. */
const LONGEST_SHORT = 17;

/** The encoder is quicker than a loop on longer text, but slow to call. */
const LONGEST_COPIED = 80;

const encoder = new TextEncoder();

export class Utf8Buffer {
  private bytes = new Uint8Array(1 << 16);
  private length = 0;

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
    const scaled = Math.round(size * SCALE);
    if (!(size < LARGEST_SHORT) || scaled / SCALE !== size) return this.text(String(value));
    const bytes = this.room(LONGEST_SHORT);
    if (value < 0) bytes[this.length++] = MINUS;
    const whole = size | 0;
    let count = 1;
    for (let limit = 10; limit <= whole; limit *= 10) count++;
    this.digits(whole, count);

    const fraction = (scaled - whole * SCALE) | 0;
    if (fraction === 0) return;
    bytes[this.length++] = POINT;
    this.digits(fraction, DECIMALS);
    while (bytes[this.length - 1] === ZERO) this.length--;
  }

  /** What has been written since the last time. */
  take(): Uint8Array {
    const taken = this.bytes.slice(0, this.length);
    this.length = 0;
    return taken;
  }

  private digits(value: number, count: number): void {
    const { bytes, length } = this;
    for (let place = length + count - 1; place >= length; place--) {
      const rest = (value / 10) | 0;
      bytes[place] = ZERO + value - 10 * rest;
      value = rest;
    }
    this.length += count;
  }

  private room(needed: number): Uint8Array {
    if (this.length + needed > this.bytes.length) {
      const larger = new Uint8Array(2 * (this.length + needed));
      larger.set(this.bytes);
      this.bytes = larger;
    }
    return this.bytes;
  }
}
