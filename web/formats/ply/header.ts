import { SinewError } from '../../engine/errors.ts';
import { charactersOf, textOf } from '../text.ts';

/** A number's type, as DataView names it. */
export type NumberType = 'Int8' | 'Uint8' | 'Int16' | 'Uint16' | 'Int32' | 'Uint32' | 'Float32' | 'Float64';

export interface Property {
  name: string;
  type: NumberType;
  /** Only a list has one. */
  countType?: NumberType;
}

export interface Element {
  name: string;
  count: number;
  properties: Property[];
}

export interface Header {
  encoding: (typeof ENCODINGS)[number];
  elements: Element[];
  /** MeshLab's references to images, which it writes as comments. */
  textures: string[];
  byteLength: number;
}

const ENCODINGS = ['ascii', 'binary_little_endian', 'binary_big_endian'] as const;
const OLDER_NAMES: Record<NumberType, string> = {
  Int8: 'char',
  Uint8: 'uchar',
  Int16: 'short',
  Uint16: 'ushort',
  Int32: 'int',
  Uint32: 'uint',
  Float32: 'float',
  Float64: 'double',
};
const MOST_HEADER_BYTES = 65_536;

function badLine(line: string): SinewError {
  return new SinewError('bad-input', `The PLY file's header has a line that PLY does not allow: "${line.trim()}".`);
}

function propertyOf(line: string, words: string[]): Property {
  const typeNamed = (word: string | undefined) => {
    const types = Object.keys(OLDER_NAMES) as NumberType[];
    const type = types.find((one) => word === one.toLowerCase() || word === OLDER_NAMES[one]);
    if (!type) throw badLine(line);
    return type;
  };
  const name = words.at(-1)!;
  if (words[0] === 'list') return { name, countType: typeNamed(words[1]), type: typeNamed(words[2]) };
  return { name, type: typeNamed(words[0]) };
}

/** The line ends as the first does, since data may begin with "\n". */
function headerLength(bytes: Uint8Array): number {
  const start = charactersOf(bytes.subarray(0, MOST_HEADER_BYTES));
  if (!/^\s*ply\s/.test(textOf(bytes.subarray(0, MOST_HEADER_BYTES)))) {
    throw new SinewError('bad-input', 'This is not a PLY file: it does not begin with "ply".');
  }
  const lineEnd = /\r\n?|\n/.exec(start)?.[0] ?? '\n';
  const end = new RegExp(`^[ \t]*end_header[ \t]*(?:${lineEnd}|\r?\n)`, 'm').exec(start);
  if (!end) throw new SinewError('truncated', 'The PLY file is truncated: it ends inside its header.');
  return end.index + end[0].length;
}

export function readHeader(bytes: Uint8Array): Header {
  const header: Header = { encoding: 'ascii', elements: [], textures: [], byteLength: headerLength(bytes) };
  for (const line of textOf(bytes.subarray(0, header.byteLength)).split('\n')) {
    const [keyword, ...words] = line.trim().split(/\s+/);
    if (keyword === 'format') {
      const encoding = ENCODINGS.find((one) => one === words[0]);
      if (!encoding) throw badLine(line);
      header.encoding = encoding;
    } else if (keyword === 'element') {
      if (!/^\d+$/.test(words[1] ?? '')) throw badLine(line);
      header.elements.push({ name: words[0]!, count: Number(words[1]), properties: [] });
    } else if (keyword === 'property') {
      if (header.elements.length === 0) throw badLine(line);
      header.elements.at(-1)!.properties.push(propertyOf(line, words));
    } else if (keyword === 'comment' && words[0]?.toLowerCase() === 'texturefile') {
      header.textures.push(words.slice(1).join(' '));
    }
  }
  return header;
}
