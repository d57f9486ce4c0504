// What the text formats share. Their libraries read "1,5" as 1 and "abc" as no number, without complaint.
import { SinewError } from '../engine/errors.ts';

/** A pattern's source, for a number with a decimal point and an exponent or without. */
export const NUMBER = String.raw`[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?`;

/** With no byte-order mark, and one kind of line end. */
export function textOf(bytes: ArrayBuffer | Uint8Array): string {
  return new TextDecoder().decode(bytes).replace(/\r\n?/g, '\n');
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
