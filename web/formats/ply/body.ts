import { SinewError } from '../../engine/errors.ts';
import { badNumbers, lineAt, textOf } from '../text.ts';
import type { Element, Header, NumberType } from './header.ts';

/** One property of every row of an element. */
export interface Values {
  type: NumberType;
  /** A list's rows follow one another. */
  numbers: number[];
  /** How many numbers each row of a list has. */
  lengths: number[];
}

type NextNumber = (type: NumberType) => number;

const BYTES = { Int8: 1, Uint8: 1, Int16: 2, Uint16: 2, Int32: 4, Uint32: 4, Float32: 4, Float64: 8 };

const truncated = () => new SinewError('truncated', 'The PLY file is truncated: it has less than its header lists.');

function binaryNumbers(bytes: Uint8Array, { byteLength, encoding }: Header): NextNumber {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const littleEndian = encoding === 'binary_little_endian';
  const getters = Object.fromEntries(
    (Object.keys(BYTES) as NumberType[]).map((type) => [type, view[`get${type}`].bind(view)]),
  ) as Record<NumberType, (offset: number, littleEndian: boolean) => number>;
  let end = byteLength;
  return (type) => {
    end += BYTES[type];
    if (end > bytes.length) throw truncated();
    return getters[type](end - BYTES[type], littleEndian);
  };
}

function textNumbers(bytes: Uint8Array, { byteLength }: Header): NextNumber {
  const text = textOf(bytes);
  const words = /\S+/g;
  words.lastIndex = textOf(bytes.subarray(0, byteLength)).length;
  return () => {
    const word = words.exec(text);
    if (!word) throw truncated();
    const number = Number(word[0]);
    // Scanners write "nan" for a normal that they could not find.
    if (!Number.isNaN(number) || /nan/i.test(word[0])) return number;
    throw badNumbers(`Line ${lineAt(text, word.index)} of the PLY file`, word[0], 'has a value that is not a number');
  };
}

function readElement({ count, properties }: Element, next: NextNumber): Map<string, Values> {
  const columns = properties.map((property) => ({ ...property, numbers: [] as number[], lengths: [] as number[] }));
  for (let row = 0; row < count && columns.length > 0; row++) {
    for (const { type, countType, numbers, lengths } of columns) {
      const length = countType ? next(countType) : 1;
      if (countType) lengths.push(length);
      for (let i = 0; i < length; i++) numbers.push(next(type));
    }
  }
  return new Map(columns.map((column) => [column.name, column]));
}

/** Each element's properties, by their names. */
export function readBody(bytes: Uint8Array, header: Header): Map<string, Map<string, Values>> {
  const next = header.encoding === 'ascii' ? textNumbers(bytes, header) : binaryNumbers(bytes, header);
  return new Map(header.elements.map((element) => [element.name, readElement(element, next)]));
}
