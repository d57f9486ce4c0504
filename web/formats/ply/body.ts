// The body is gone through twice: to measure it, and then to fill arrays of just that size.
import { SinewError } from '../../engine/errors.ts';
import { Words } from '../words.ts';
import type { Header, NumberType, Property } from './header.ts';

interface Size {
  /** How many numbers a property has, over all rows. */
  count: number;
  /** How many its lists would make if they were polygons. */
  triangles: number;
}

/** One property of every row of an element. */
export interface Values extends Size {
  type: NumberType;
  /** A list's rows follow one another. */
  numbers: Float64Array;
  /** How many numbers each row of a list has. */
  lengths: Uint32Array;
}

interface Numbers {
  next(type: NumberType): number;
  skip(type: NumberType, count: number): void;
}

const BYTES = { Int8: 1, Uint8: 1, Int16: 2, Uint16: 2, Int32: 4, Uint32: 4, Float32: 4, Float64: 8 };

const truncated = () => new SinewError('truncated', 'The PLY file is truncated: it has less than its header lists.');

function binaryNumbers(bytes: Uint8Array, { byteLength, encoding }: Header): Numbers {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const littleEndian = encoding === 'binary_little_endian';
  const getters = Object.fromEntries(
    (Object.keys(BYTES) as NumberType[]).map((type) => [type, view[`get${type}`].bind(view)]),
  ) as Record<NumberType, (offset: number, littleEndian: boolean) => number>;
  let end = byteLength;
  const skip = (type: NumberType, count: number) => {
    end += count * BYTES[type];
    if (end > bytes.length) throw truncated();
  };
  const next = (type: NumberType) => {
    const start = end;
    skip(type, 1);
    return getters[type](start, littleEndian);
  };
  return { next, skip };
}

function textNumbers(bytes: Uint8Array, { byteLength }: Header): Numbers {
  const words = new Words(bytes, { format: 'PLY' }, byteLength);
  const skip = (_: NumberType, count: number) => {
    for (let i = 0; i < count; i++) if (!words.nextAnywhere()) throw truncated();
  };
  const next = (type: NumberType) => {
    skip(type, 1);
    const number = words.number();
    // Scanners write "nan" for a normal that they could not find.
    if (!Number.isNaN(number) || /nan|inf/i.test(words.text())) return number;
    throw words.refusal('has a value that is not a number');
  };
  return { next, skip };
}

function numbersOf(bytes: Uint8Array, header: Header): Numbers {
  return (header.encoding === 'ascii' ? textNumbers : binaryNumbers)(bytes, header);
}

export function measureBody(bytes: Uint8Array, header: Header): Map<Property, Size> {
  const body = numbersOf(bytes, header);
  const sizes = new Map<Property, Size>();
  for (const { count, properties } of header.elements) {
    const columns = properties.map((property) => ({ property, size: { count: 0, triangles: 0 } }));
    for (let row = 0; row < count && columns.length > 0; row++) {
      for (const { property, size } of columns) {
        const length = property.countType ? body.next(property.countType) : 1;
        if (!Number.isInteger(length) || length < 0)
          throw new SinewError(
            'bad-input',
            `The PLY file has a list of ${length} values, so its header does not fit it.`,
          );
        body.skip(property.type, length);
        size.count += length;
        size.triangles += Math.max(length - 2, 0);
      }
    }
    for (const { property, size } of columns) sizes.set(property, size);
  }
  return sizes;
}

/** The properties that are `wanted` of each element, by their names. */
export function readBody(
  bytes: Uint8Array,
  header: Header,
  sizes: Map<Property, Size>,
  wanted: Map<string, string[]>,
): Map<string, Map<string, Values>> {
  const body = numbersOf(bytes, header);
  const elements = new Map<string, Map<string, Values>>();
  for (const { name, count, properties } of header.elements) {
    // Of two elements with one name, it is the first whose count has been checked.
    const names = elements.has(name) ? [] : (wanted.get(name) ?? []);
    const columns = properties.map((property) => {
      const { type, countType } = property;
      const size = sizes.get(property)!;
      const kept = names.includes(property.name);
      const numbers = new Float64Array(kept ? size.count : 0);
      const lengths = new Uint32Array(kept && countType ? count : 0);
      return { name: property.name, type, countType, ...size, kept, numbers, lengths, filled: 0 };
    });
    for (let row = 0; row < count && columns.length > 0; row++) {
      for (const column of columns) {
        const { type, countType, kept, numbers, lengths } = column;
        const length = countType ? body.next(countType) : 1;
        if (kept && countType) lengths[row] = length;
        if (kept) for (let i = 0; i < length; i++) numbers[column.filled++] = body.next(type);
        else body.skip(type, length);
      }
    }
    if (names.length > 0) elements.set(name, new Map(columns.map((column) => [column.name, column])));
  }
  return elements;
}
