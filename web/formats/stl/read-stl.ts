import type { Core } from '../../engine/core.ts';
import { SinewError, checkLimit } from '../../engine/errors.ts';
import type { Contents, Source } from '../model.ts';
import { readScene } from '../scene/read-scene.ts';
import { Words } from '../words.ts';

const FIRST_FACET = /^\s*solid[^]*facet/i;
const COUNT_OFFSET = 80;
const HEADER_BYTES = 84;
const TRIANGLE_BYTES = 50;
/** A facet's normal is passed over: it would part every vertex from its neighbours, and is often zero. */
const NORMAL_BYTES = 12;

/** A binary file may begin with "solid" too, but the top byte of its count is below any character of a text. */
function isBinary(bytes: Uint8Array): boolean {
  // Every other byte of UTF-16 is zero too, so it is known by its words.
  const isWideText = ['utf-16le', 'utf-16be'].some((encoding) =>
    FIRST_FACET.test(new TextDecoder(encoding).decode(bytes.subarray(0, 1000))),
  );
  return !isWideText && bytes.length >= HEADER_BYTES && bytes[HEADER_BYTES - 1]! < '\t'.charCodeAt(0);
}

function readBinary(core: Core, bytes: Uint8Array<ArrayBuffer>): Float32Array {
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const count = view.getUint32(COUNT_OFFSET, true);
  const present = Math.floor((bytes.length - HEADER_BYTES) / TRIANGLE_BYTES);
  if (present < count) {
    const cause = `it has ${present} of its ${count} triangles`;
    throw new SinewError('truncated', `The STL file is truncated, or is no STL: ${cause}.`);
  }
  checkLimit(count, core.limits().triangles, 'triangles');
  const points = new Float32Array(9 * count);
  for (let i = 0; i < points.length; i++) {
    points[i] = view.getFloat32(HEADER_BYTES + TRIANGLE_BYTES * Math.floor(i / 9) + NORMAL_BYTES + 4 * (i % 9), true);
  }
  return points;
}

/** Goes through every word but the solids' names, which may be anything. Returns whether the last solid is closed. */
function walkFacets(bytes: Uint8Array, visit: (words: Words) => void): boolean {
  const words = new Words(bytes, { format: 'STL' });
  if (!words.nextAnywhere() || !words.beginsWith('solid')) {
    throw new SinewError('bad-input', 'This is not an STL file: it has neither a binary header nor the word "solid".');
  }
  let closed;
  do {
    closed = words.beginsWith('endsolid');
    if (closed || words.beginsWith('solid')) words.skipLine();
    else visit(words);
  } while (words.nextAnywhere());
  return closed;
}

function readText(core: Core, bytes: Uint8Array): Float32Array {
  let count = 0;
  if (!walkFacets(bytes, (words) => words.is('endfacet') && count++)) {
    throw new SinewError('truncated', 'The STL file is truncated: it does not end with "endsolid".');
  }
  checkLimit(count, core.limits().triangles, 'triangles');

  const positions = new Float32Array(9 * count);
  let [facets, corners] = [0, 0];
  walkFacets(bytes, (words) => {
    if (words.is('vertex')) words.readPoint(positions, 3 * corners++);
    if (corners > 3 * count || (words.is('endfacet') && corners !== 3 * ++facets))
      throw words.refusal('does not have three vertices; export it again', 'facet');
  });
  return positions;
}

export function readStl(core: Core, source: Source): Promise<Contents> {
  const points = (isBinary(source.bytes) ? readBinary : readText)(core, source.bytes);
  const corners = new Int32Array(points.length / 3).map((_, corner) => corner);
  const sides = new Int32Array(corners.length / 3).fill(3);
  return readScene(core, source, { meshes: [{ name: '', polygons: { points, corners, sides }, surfaces: [] }] });
}
