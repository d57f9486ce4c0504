// The faults that FBXLoader would pass over in silence, or report as something else.
import type { Core } from '../../engine/core.ts';
import { SinewError } from '../../engine/errors.ts';
import { textOf } from '../text.ts';
import { binaryArrays, checkSizes, textArrays } from './sizes.ts';

const BINARY_SIGNATURE = 'Kaydara FBX';
const VERSION_OFFSET = 23;
const FIRST_RECORD_OFFSET = 27;
const OLDEST_VERSION = 7000;
/** From this version on, a record's offsets have 64 bits. */
const WIDE_VERSION = 7500;
/** FBXLoader gives up on a text if any of twenty characters near its start is what a binary file would have there. */
const NEUTRAL_COMMENT = ';'.repeat(256);

const truncated = () => new SinewError('truncated', 'The FBX file is truncated: it ends inside a record.');

function checkVersion(version: number): void {
  if (version >= OLDEST_VERSION) return;
  const cure = 'export it as FBX 2011 or later';
  throw new SinewError('unsupported', `The file is FBX ${version / 1000}, and Sinew reads version 7; ${cure}.`);
}

/** Each record at the top begins with the offset of its end, and an offset of 0 closes the list. */
function checkBinary(core: Core, { buffer, byteOffset, length }: Uint8Array): void {
  if (length < FIRST_RECORD_OFFSET) throw truncated();
  const view = new DataView(buffer, byteOffset, length);
  const version = view.getUint32(VERSION_OFFSET, true);
  checkVersion(version);
  let at = FIRST_RECORD_OFFSET;
  for (;;) {
    if (at + BigUint64Array.BYTES_PER_ELEMENT > length) throw truncated();
    const end = version >= WIDE_VERSION ? Number(view.getBigUint64(at, true)) : view.getUint32(at, true);
    if (end === 0) break;
    if (end <= at) throw new SinewError('bad-input', 'The FBX file is corrupted: a record ends before it begins.');
    at = end;
  }
  checkSizes(core, binaryArrays(view, FIRST_RECORD_OFFSET, at, version >= WIDE_VERSION ? 8 : 4));
}

/** FBXLoader finds the nesting by counting tabs, and misreads a property's numbers if there is space between them. */
function respaced(text: string): string {
  const version = /FBXVersion: (\d+)/.exec(text)?.[1];
  if (!version) throw new SinewError('bad-input', 'This is not an FBX file: it has no FBX signature or version.');
  checkVersion(Number(version));
  let depth = 0;
  const lines = text.split('\n').map((untrimmed) => {
    const line = untrimmed.trim();
    if (line.startsWith(';')) return line;
    if (line === '}') depth--;
    // A long list of numbers runs on at the margin.
    const indent = /^[-+.,\d]/.test(line) ? 0 : Math.max(depth, 0);
    if (line.endsWith('{')) depth++;
    return '\t'.repeat(indent) + (line.startsWith('P:') ? line.replace(/(?<=\d),\s+/g, ',') : line);
  });
  if (depth > 0 || !lines.some((line) => line.startsWith('Connections:'))) throw truncated();
  return `${NEUTRAL_COMMENT}\n${lines.join('\n')}`;
}

/** The file, binary or text, in the form that FBXLoader takes. */
export function checkedFbx(core: Core, bytes: Uint8Array<ArrayBuffer>): ArrayBuffer {
  if (textOf(bytes.subarray(0, BINARY_SIGNATURE.length)) !== BINARY_SIGNATURE) {
    const text = textOf(bytes);
    checkSizes(core, textArrays(text));
    return new TextEncoder().encode(respaced(text)).buffer;
  }
  checkBinary(core, bytes);
  return bytes.buffer;
}
