// Reads a text file's words and numbers where they lie. A mesh of millions of triangles does not fit in JavaScript's
// heap as strings.
import type { SinewError } from '../engine/errors.ts';
import { NUMBER, badNumbers, narrowed, textOf } from './text.ts';

const byteOf = (character: string) => character.charCodeAt(0);
const LF = byteOf('\n');
const CR = byteOf('\r');
const BACKSLASH = byteOf('\\');
const PLUS = byteOf('+');
const MINUS = byteOf('-');
const POINT = byteOf('.');
const ZERO = byteOf('0');
const LETTER_E = byteOf('e');
const LOWER_CASE_BIT = 0x20;
const BYTE_ORDER_MARK = [0xef, 0xbb, 0xbf];
/** What C and DOS programs leave at the end of a file. */
const TERMINATORS = [0x00, 0x1a];

// What a byte means to the cursor.
const LETTER = 0;
const SPACE = 1;
const LINE_END = 2;
const CONTINUATION = 3;

const DECODER = new TextDecoder();
const ONE_NUMBER = new RegExp(`^${NUMBER}$`);
/** These are exact in a double, so one product or quotient with an exact whole number is rounded as parsing rounds. */
const POWERS_OF_TEN = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

export interface Dialect {
  /** The format's name, for refusals. */
  format: string;
  /** Whether "#" begins a comment, and a backslash at the end of a line joins the next to it. */
  wavefront?: boolean;
}

/** A cursor, which stands on one word at a time. It begins before the first word of the line at `from`. */
export class Words {
  /** The current word's place in the bytes. */
  start = 0;
  end: number;
  readonly bytes: Uint8Array;
  private readonly kinds = new Uint8Array(256).fill(LETTER);

  constructor(
    file: Uint8Array,
    private readonly dialect: Dialect,
    from?: number,
  ) {
    const bytes = from === undefined ? narrowed(file) : file;
    this.bytes = bytes.subarray(0, bytes.findLastIndex((byte) => !TERMINATORS.includes(byte)) + 1);
    this.end = from ?? (BYTE_ORDER_MARK.every((byte, i) => bytes[i] === byte) ? BYTE_ORDER_MARK.length : 0);
    for (const space of ' \t\v\f') this.kinds[byteOf(space)] = SPACE;
    for (const ending of dialect.wavefront ? '\n\r#' : '\n\r') this.kinds[byteOf(ending)] = LINE_END;
    if (dialect.wavefront) this.kinds[BACKSLASH] = CONTINUATION;
  }

  /** Moves to the line's next word, if it has one. */
  next(): boolean {
    const { bytes, kinds } = this;
    let at = this.end;
    while (at < bytes.length) {
      if (kinds[bytes[at]!] === SPACE) at++;
      else if (this.continuesAt(at)) at += bytes[at + 1] === CR && bytes[at + 2] === LF ? 3 : 2;
      else break;
    }
    this.start = at;
    for (; at < bytes.length; at++) {
      const kind = kinds[bytes[at]!];
      if (kind !== LETTER && (kind !== CONTINUATION || this.continuesAt(at))) break;
    }
    this.end = at;
    return at > this.start;
  }

  /** Moves to the next word, on whatever line. */
  nextAnywhere(): boolean {
    while (!this.next()) {
      this.skipLine();
      if (this.end >= this.bytes.length) return false;
      this.end++;
    }
    return true;
  }

  /** Passes over what is left of the line. */
  skipLine(): void {
    const { bytes } = this;
    let at = this.end;
    while (at < bytes.length && bytes[at] !== LF && bytes[at] !== CR) at++;
    this.end = at;
  }

  /** What is left of the line, as a name: with any "#" that it holds, and with spaces for tabs. */
  restOfLine(): string {
    const from = this.end;
    while (this.next());
    this.skipLine();
    return textOf(this.bytes.subarray(from, this.end))
      .replace(/\\\n|\t/g, ' ')
      .trim();
  }

  /** Whether the word begins so, in any case. `keyword` is in lower case. */
  beginsWith(keyword: string): boolean {
    if (this.end - this.start < keyword.length) return false;
    for (let i = 0; i < keyword.length; i++) {
      if ((this.bytes[this.start + i]! | LOWER_CASE_BIT) !== keyword.charCodeAt(i)) return false;
    }
    return true;
  }

  is(keyword: string): boolean {
    return this.end - this.start === keyword.length && this.beginsWith(keyword);
  }

  text(): string {
    return DECODER.decode(this.bytes.subarray(this.start, this.end));
  }

  /** The word, or that part of it, as a number; or NaN if it is not wholly one. */
  number(start = this.start, end = this.end): number {
    const { bytes } = this;
    const negative = bytes[start] === MINUS;
    const firstDigit = negative || bytes[start] === PLUS ? start + 1 : start;
    let whole = 0;
    let point = -1;
    let at = firstDigit;
    for (; at < end; at++) {
      const digit = bytes[at]! - ZERO;
      if (digit >= 0 && digit <= 9) whole = 10 * whole + digit;
      else if (bytes[at] === POINT && point < 0) point = at;
      else break;
    }
    if (at - firstDigit <= (point < 0 ? 0 : 1)) return NaN;
    if (at < end && (bytes[at]! | LOWER_CASE_BIT) !== LETTER_E) return NaN;

    const power = (at < end ? this.exponent(at + 1, end) : 0) - (point < 0 ? 0 : at - point - 1);
    if (whole <= Number.MAX_SAFE_INTEGER && Math.abs(power) < POWERS_OF_TEN.length) {
      const size = power < 0 ? whole / POWERS_OF_TEN[-power]! : whole * POWERS_OF_TEN[power]!;
      return negative ? -size : size;
    }
    const text = DECODER.decode(bytes.subarray(start, end));
    return ONE_NUMBER.test(text) ? Number(text) : NaN;
  }

  /** The line's next word as a number, or NaN. */
  nextNumber(): number {
    return this.next() ? this.number() : NaN;
  }

  /** Refuses the current word, and names its line. `noun` is what the line holds, if the format has a name for that. */
  refusal(fault: string, noun?: string): SinewError {
    const { bytes } = this;
    let line = 1;
    for (let at = 0; at < this.start; at++) if (bytes[at] === LF || (bytes[at] === CR && bytes[at + 1] !== LF)) line++;
    const subject = `${noun ? `The ${noun} on line` : 'Line'} ${line} of the ${this.dialect.format} file`;
    return badNumbers(subject, this.text(), fault);
  }

  /** Puts the line's next three words in `numbers`, or refuses them. */
  readPoint(numbers: Float32Array, offset: number): void {
    for (let axis = 0; axis < 3; axis++) {
      const number = this.nextNumber();
      if (Number.isNaN(number)) throw this.refusal('is not three numbers', 'vertex');
      numbers[offset + axis] = number;
    }
  }

  private exponent(start: number, end: number): number {
    const { bytes } = this;
    const firstDigit = bytes[start] === MINUS || bytes[start] === PLUS ? start + 1 : start;
    let size = firstDigit < end ? 0 : NaN;
    for (let at = firstDigit; at < end; at++) {
      const digit = bytes[at]! - ZERO;
      size = digit >= 0 && digit <= 9 ? 10 * size + digit : NaN;
    }
    return bytes[start] === MINUS ? -size : size;
  }

  private continuesAt(at: number): boolean {
    const { bytes } = this;
    return this.kinds[bytes[at]!] === CONTINUATION && (bytes[at + 1] === LF || bytes[at + 1] === CR);
  }
}
