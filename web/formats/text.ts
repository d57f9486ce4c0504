// What the text formats share. Their libraries read "1,5" as 1 and "abc" as no number, without complaint.
import { SinewError } from '../engine/errors.ts';

/** A pattern's source, for a number with a decimal point and an exponent or without. */
export const NUMBER = String.raw`[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?`;

/** The bytes with which Shift-JIS begins its kana and commoner kanji. In Windows-1252 they are rare punctuation. */
const SHIFT_JIS_LEADS = [0x81, 0x9f] as const;

/** Nothing, if the bytes are not of that encoding. */
export function decodedAs(encoding: string, bytes: Uint8Array): string | undefined {
  const decoder = new TextDecoder(encoding, { fatal: true });
  try {
    return decoder.decode(bytes);
  } catch (error) {
    if (error instanceof TypeError) return undefined;
    throw error;
  }
}

/** By its byte-order mark, or by the zeros beside the ASCII that every text format begins with. */
function wideEncodingOf([a, b, c, d]: Uint8Array): string | undefined {
  if ((a === 0xff && b === 0xfe && c === 0 && d === 0) || (a === 0 && b === 0 && c === 0xfe && d === 0xff)) {
    throw new SinewError('unsupported', 'The file is UTF-32 text; save it as UTF-8.');
  }
  if ((a === 0xff && b === 0xfe) || (a && b === 0 && c && d === 0)) return 'utf-16le';
  return (a === 0xfe && b === 0xff) || (a === 0 && b && c === 0 && d) ? 'utf-16be' : undefined;
}

/** A text file in which ASCII is a byte a letter, as Windows' UTF-16 is not. */
export function narrowed<Bytes extends Uint8Array>(bytes: Bytes): Bytes | Uint8Array<ArrayBuffer> {
  const encoding = wideEncodingOf(bytes);
  return encoding ? new TextEncoder().encode(new TextDecoder(encoding).decode(bytes)) : bytes;
}

/** With no byte-order mark, and one kind of line end. What is not Unicode is Shift-JIS or else Windows-1252. */
export function textOf(bytes: Uint8Array): string {
  const [firstLead, lastLead] = SHIFT_JIS_LEADS;
  const text =
    decodedAs('utf-8', narrowed(bytes)) ??
    (bytes.some((byte) => byte >= firstLead && byte <= lastLead) ? decodedAs('shift_jis', bytes) : undefined) ??
    charactersOf(bytes);
  return text.replace(/\r\n?/g, '\n');
}

export function lineAt(text: string, index: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at >= 0 && at < index; at = text.indexOf('\n', at + 1)) line++;
  return line;
}

/** Refuses `found`, which should have been numbers. `fault` says what is wrong if it is not decimal commas. */
export function badNumbers(subject: string, found: string, fault: string): SinewError {
  const cause = /\d,\d/.test(found) ? 'has decimal commas; export it with decimal points' : fault;
  return new SinewError('bad-input', `${subject} ${cause}.`);
}

/** Refuses the first line that begins with `keyword` and does not go on with three numbers. */
export function checkTriples(text: string, keyword: string, noun: string, format: string): void {
  const triple = String.raw`(?:[ \t]+${NUMBER}){3}(?:\s|#|$)`;
  const bad = new RegExp(String.raw`^[ \t]*${keyword}(?=[ \t])(?!${triple}).*`, 'm').exec(text);
  if (!bad) return;
  const subject = `The ${noun} on line ${lineAt(text, bad.index)} of the ${format} file`;
  throw badNumbers(subject, bad[0], 'is not three numbers');
}

/** One for each byte, so that a place in the text is that place in the bytes. Only ASCII keeps its code. */
export function charactersOf(bytes: Uint8Array): string {
  return new TextDecoder('latin1').decode(bytes);
}
