// Text formats: the start of the file, from which its form is judged, and then the rest, piece by piece.
import type { Parser } from "./format.js";
import type { Reading } from "./reading.js";

/** The table's form is judged from at least this much of the file. */
const HEAD_CHARACTERS = 60_000;
const HEAD_LINES = 50;
/** How long a live stream has to fill the head, once its first row has come. */
const PATIENCE_MS = 300;
/** 16 MB. A longer row is nearly always the rest of the file, after an unclosed quote. */
const LONGEST_ROW = 1 << 24;

export interface Text {
  /** The start of the text, without a byte order mark. */
  head: string;
  byteOrderMark: string;
  /** The rows in the head. */
  parseHead<Parsed extends { lines: number[] }>(parser: Parser<Parsed>): Parsed;
  /** All the rows, once. */
  parse<Parsed extends { lines: number[] }>(parser: Parser<Parsed>): AsyncGenerator<Parsed, void>;
}

export async function openText(chunks: AsyncIterable<Uint8Array>, reading: Reading): Promise<Text> {
  const pieces = decode(chunks, reading);
  const { start, pending } = await readHead(pieces, reading);
  const byteOrderMark = start.startsWith("\uFEFF") ? "\uFEFF" : "";
  const head = start.slice(byteOrderMark.length);
  // No table starts so, but UTF-16 read as UTF-8 does, and most binary files.
  if (head.slice(0, 20).includes("\0")) throw wrongEncoding(reading);

  async function* parse<Parsed extends { lines: number[] }>(parser: Parser<Parsed>): AsyncGenerator<Parsed, void> {
    let text = "";
    let line = 0;
    // An unfinished row is tried again once it has doubled, or a long one would take quadratic time.
    let retryAt = 0;
    let next: IteratorResult<string> | undefined = { value: head };
    try {
      for (let first = true; next && !next.done; next = await (first ? pending : pieces.next()), first = false) {
        text += next.value;
        if (text.length < retryAt) continue;
        const parsed = parser(text, false);
        text = text.slice(parsed.used);
        retryAt = text.length < HEAD_CHARACTERS ? 0 : Math.min(2 * text.length, LONGEST_ROW);
        line = parsed.lines.at(-1) ?? line;
        if (text.length > LONGEST_ROW)
          throw reading.error(`the row after line ${line} runs on for over 16 MB. Look for an unclosed quote.`);
        yield parsed;
      }
      yield parser(text, true);
    } finally {
      pieces.return().catch(() => {});
    }
  }
  return { head, byteOrderMark, parseHead: (parser) => parser(head, !pending), parse };
}

async function* decode(chunks: AsyncIterable<Uint8Array>, reading: Reading): AsyncGenerator<string, void> {
  const decoder = new TextDecoder(reading.options.encoding, { fatal: true, ignoreBOM: true });
  function textIn(chunk?: Uint8Array): string {
    try {
      return decoder.decode(chunk, { stream: chunk !== undefined });
    } catch {
      throw wrongEncoding(reading);
    }
  }
  for await (const chunk of chunks) yield textIn(chunk);
  textIn();
}

function wrongEncoding(reading: Reading): Error {
  const [western, unicode] = ["windows-1252", "utf-16le"].map((label) => reading.caller.spell("encoding", label));
  return reading.error(
    `this is not ${reading.options.encoding ?? "UTF-8"} text. Name its encoding: ${western} for a spreadsheet's CSV ` +
      `in Western Europe or the Americas, or ${unicode} for its "Unicode text".`,
    "encoding",
  );
}

/** `pending` is the piece after the head, unless the head is all there is. */
async function readHead(
  pieces: AsyncIterator<string>,
  reading: Reading,
): Promise<{ start: string; pending?: Promise<IteratorResult<string>> }> {
  let start = "";
  let lines = 0;
  let deadline: number | undefined;
  for (;;) {
    const pending = pieces.next();
    // A failure is reported when its piece is asked for.
    pending.catch(() => {});
    // A JSON array may be all on one line.
    const hasEnoughLines = lines >= HEAD_LINES || /^\s*\[\s*[{[]/.test(start.slice(0, 100));
    if (start.length >= HEAD_CHARACTERS && hasEnoughLines) return { start, pending };
    if (start.length > LONGEST_ROW) {
      if (lines > 1) return { start, pending };
      throw reading.error(`line ${lines + 1} runs on for over 16 MB. Give one row on each line.`);
    }
    const hasRow = reading.caller.isLive && lines >= (start.startsWith("{") ? 1 : 2);
    const next = await (hasRow ? unlessLate(pending, (deadline ??= performance.now() + PATIENCE_MS)) : pending);
    if (!next) return { start, pending };
    if (next.done) return { start };
    start += next.value;
    lines += next.value.split(/\r\n?|\n/).length - 1;
  }
}

function unlessLate<Value>(promise: Promise<Value>, deadline: number): Promise<Value | undefined> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, Math.max(deadline - performance.now(), 0), undefined);
    promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
