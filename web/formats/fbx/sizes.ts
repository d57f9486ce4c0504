// Refuses an FBX that is past a limit, from its arrays' headers.
import { unzlibSync } from 'three/addons/libs/fflate.module.js';
import type { Core } from '../../engine/core.ts';
import { checkLimit } from '../../engine/errors.ts';
import { charactersOf } from '../text.ts';
import { checkTriangles } from '../three/limits.ts';

/** FBXLoader takes eight bytes for each. */
const MOST_NUMBERS = 125_000_000;
const CORNERS = 'PolygonVertexIndex';
const SKIN_WEIGHTS = 'Weights';
const ARRAY_TYPES = 'bcdfil';
/** Its type's letter, then a word each for its length, whether it is deflated, and its bytes in the file. */
const ARRAY_HEADER_BYTES = 13;
const TEXT_ARRAY = /\b(\w+): \*(\d+)\s*\{([^}]*)/g;

interface Numbers {
  name: string;
  length: number;
  /** In a list of corners, the last of each polygon is negative. */
  countNegatives: () => number;
}

function binaryArray(name: string, view: DataView, at: number): Numbers {
  const length = view.getUint32(at + 1, true);
  const countNegatives = () => {
    const stored = new Uint8Array(view.buffer, view.byteOffset + at + ARRAY_HEADER_BYTES, view.getUint32(at + 9, true));
    const words = view.getUint32(at + 5, true) ? unzlibSync(stored, { out: new Uint8Array(4 * length) }) : stored;
    let negatives = 0;
    for (let highest = 3; highest < words.length; highest += 4) negatives += words[highest]! >> 7;
    return negatives;
  };
  return { name, length, countNegatives };
}

/**
 * A record is three words (its end, and its properties' count and bytes), its name, its properties and then its
 * children. So one pass from `at` to `end` meets them all.
 */
export function* binaryArrays(view: DataView, at: number, end: number, wordBytes: number): Generator<Numbers> {
  const letters = (start: number, count: number) =>
    charactersOf(new Uint8Array(view.buffer, view.byteOffset + start, count));
  while (at + 3 * wordBytes < end) {
    const [nameBytes, propertyBytes] = [view.getUint8(at + 3 * wordBytes), view.getUint32(at + 2 * wordBytes, true)];
    const properties = at + 3 * wordBytes + 1 + nameBytes;
    at = properties + propertyBytes;
    if (propertyBytes >= ARRAY_HEADER_BYTES && at <= end && ARRAY_TYPES.includes(letters(properties, 1))) {
      yield binaryArray(letters(properties - nameBytes, nameBytes), view, properties);
    }
  }
}

export function* textArrays(text: string): Generator<Numbers> {
  for (const [, name = '', length, numbers = ''] of text.matchAll(TEXT_ARRAY)) {
    const countNegatives = () => {
      let negatives = 0;
      for (let at = numbers.indexOf('-'); at >= 0; at = numbers.indexOf('-', at + 1)) negatives++;
      return negatives;
    };
    yield { name, length: Number(length), countNegatives };
  }
}

export function checkSizes(core: Core, arrays: Iterable<Numbers>): void {
  const cornerLists: Numbers[] = [];
  let [numbers, skinned] = [0, false];
  for (const array of arrays) {
    numbers += array.length;
    skinned ||= array.name === SKIN_WEIGHTS;
    if (array.name === CORNERS) cornerLists.push(array);
  }
  checkLimit(numbers, MOST_NUMBERS, 'numbers unpacked');
  const triangles = cornerLists.reduce((sum, { length, countNegatives }) => sum + length - 2 * countNegatives(), 0);
  checkTriangles(core, triangles, skinned);
}
