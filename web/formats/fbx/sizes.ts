// Refuses an FBX that is cut off or past a limit, before the parser unpacks its arrays.
import { unzlibSync } from 'fflate';
import type { Core } from '../../engine/core.ts';
import { SinewError, checkLimit } from '../../engine/errors.ts';
import { charactersOf } from '../text.ts';

/** The parser takes up to eight bytes for each. */
const MOST_NUMBERS = 125_000_000;
const CORNERS = 'PolygonVertexIndex';
/** A zero byte is there, which a text editor makes a space. */
const SIGNATURE_END = 20;
const BYTE_ORDER_OFFSET = 22;
const VERSION_OFFSET = 23;
const FIRST_RECORD_OFFSET = 27;
const OLDEST_VERSION = 6000;
/** From this version on, a record's offsets have 64 bits. */
const WIDE_VERSION = 7500;
const ARRAY_TYPES = 'bcdfil';
/** Its type's letter, then a word each for its length, whether it is deflated, and its bytes in the file. */
const ARRAY_HEADER_BYTES = 13;
const TEXT_ARRAY = /\b(\w+): \*(\d+)\s*\{([^}]*)/g;
/** A comment, a string or a brace. */
const TEXT_TOKEN = /;.*|"[^"]*"?|[{}]/g;

interface Numbers {
  name: string;
  length: number;
  /** In a list of corners, the last of each polygon is negative. */
  countNegatives: () => number;
}

const truncated = () => new SinewError('truncated', 'The FBX file is truncated: it ends inside a record.');

function checkVersion(version: number): void {
  if (version >= OLDEST_VERSION) return;
  const cause = 'The file is older than FBX 6, and Sinew reads versions 6 and 7';
  throw new SinewError('unsupported', `${cause}; export it as FBX 2011 or later.`);
}

function checkSizes(core: Core, arrays: Iterable<Numbers>): void {
  const cornerLists: Numbers[] = [];
  let [numbers, corners] = [0, 0];
  for (const array of arrays) {
    numbers += array.length;
    if (array.name !== CORNERS) continue;
    cornerLists.push(array);
    corners += array.length;
  }
  checkLimit(numbers, MOST_NUMBERS, 'numbers unpacked');
  const { triangles } = core.limits();
  if (corners <= triangles) return;
  const polygons = cornerLists.reduce((sum, { countNegatives }) => sum + countNegatives(), 0);
  checkLimit(corners - 2 * polygons, triangles, 'triangles');
}

/** A record is three words (its end, and its properties' count and bytes), its name, its properties and its children. */
class Records {
  private readonly view: DataView;
  private readonly littleEndian: boolean;
  private readonly wordBytes: number;

  constructor(private readonly bytes: Uint8Array) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.littleEndian = bytes[BYTE_ORDER_OFFSET] === 0;
    checkVersion(this.uint32(VERSION_OFFSET));
    this.wordBytes = this.uint32(VERSION_OFFSET) >= WIDE_VERSION ? 8 : 4;
  }

  /** Where the last record at the top ends. An offset of 0 closes their list. */
  end(): number {
    for (let at = FIRST_RECORD_OFFSET; ;) {
      if (at + this.wordBytes > this.bytes.length) throw truncated();
      const end = this.word(at);
      if (end === 0) return at;
      if (end <= at) throw new SinewError('bad-input', 'The FBX file is corrupted: a record ends before it begins.');
      at = end;
    }
  }

  /** Children follow their parent's properties, so one pass meets them all. */
  *arrays(): Generator<Numbers> {
    const { bytes, wordBytes } = this;
    const end = this.end();
    for (let at = FIRST_RECORD_OFFSET; at + 3 * wordBytes < end;) {
      const [nameBytes, propertyBytes] = [bytes[at + 3 * wordBytes]!, this.word(at + 2 * wordBytes)];
      const properties = at + 3 * wordBytes + 1 + nameBytes;
      at = properties + propertyBytes;
      if (
        propertyBytes >= ARRAY_HEADER_BYTES &&
        at <= end &&
        ARRAY_TYPES.includes(String.fromCharCode(bytes[properties]!))
      ) {
        yield this.array(charactersOf(bytes.subarray(properties - nameBytes, properties)), properties);
      }
    }
  }

  private array(name: string, at: number): Numbers {
    const length = this.uint32(at + 1);
    const countNegatives = () => {
      const stored = this.bytes.subarray(at + ARRAY_HEADER_BYTES).subarray(0, this.uint32(at + 9));
      const words = this.uint32(at + 5) ? unzlibSync(stored, { out: new Uint8Array(4 * length) }) : stored;
      let negatives = 0;
      for (let highest = this.littleEndian ? 3 : 0; highest < words.length; highest += 4)
        negatives += words[highest]! >> 7;
      return negatives;
    };
    return { name, length, countNegatives };
  }

  private uint32(at: number): number {
    return this.view.getUint32(at, this.littleEndian);
  }

  private word(at: number): number {
    return this.wordBytes === 8 ? Number(this.view.getBigUint64(at, this.littleEndian)) : this.uint32(at);
  }
}

export function checkBinary(core: Core, bytes: Uint8Array): void {
  if (bytes.length < FIRST_RECORD_OFFSET) throw truncated();
  if (bytes[SIGNATURE_END] !== 0) {
    throw new SinewError('bad-input', 'The FBX file is corrupted: it is binary, and was saved or sent as text.');
  }
  checkSizes(core, new Records(bytes).arrays());
}

function* textArrays(text: string): Generator<Numbers> {
  for (const [, name = '', length, numbers = ''] of text.matchAll(TEXT_ARRAY)) {
    const countNegatives = () => {
      let negatives = 0;
      for (let at = numbers.indexOf('-'); at >= 0; at = numbers.indexOf('-', at + 1)) negatives++;
      return negatives;
    };
    yield { name, length: Number(length), countNegatives };
  }
}

export function checkText(core: Core, text: string): void {
  if (!/FBXVersion:|^\s*; FBX \d/.test(text)) {
    throw new SinewError('bad-input', 'This is not an FBX file: it has no FBX signature or version.');
  }
  checkVersion(Number(/FBXVersion: *(\d{4})/.exec(text)?.[1] ?? OLDEST_VERSION));
  let depth = 0;
  for (const [token] of text.matchAll(TEXT_TOKEN)) depth += token === '{' ? 1 : token === '}' ? -1 : 0;
  if (depth > 0 || !text.includes('Connections:')) throw truncated();
  checkSizes(core, textArrays(text));
}
