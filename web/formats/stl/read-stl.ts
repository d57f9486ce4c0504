import { BufferAttribute, BufferGeometry, Mesh } from 'three';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';
import type { Core } from '../../engine/core.ts';
import { SinewError, checkLimit } from '../../engine/errors.ts';
import type { Contents, Source } from '../model.ts';
import { hosted } from '../three/hosting.ts';
import { readScene } from '../three/read-scene.ts';
import { Words } from '../words.ts';

const COUNT_OFFSET = 80;
const HEADER_BYTES = 84;
const TRIANGLE_BYTES = 50;

/** A binary file may begin with "solid" too, but the top byte of its count is below any character of a text. */
function isBinary(bytes: Uint8Array): boolean {
  return bytes.length >= HEADER_BYTES && bytes[HEADER_BYTES - 1]! < '\t'.charCodeAt(0);
}

function readBinary(core: Core, bytes: Uint8Array<ArrayBuffer>): BufferGeometry {
  const count = new DataView(bytes.buffer, bytes.byteOffset).getUint32(COUNT_OFFSET, true);
  const present = Math.floor((bytes.length - HEADER_BYTES) / TRIANGLE_BYTES);
  if (present < count) {
    const cause = `it has ${present} of its ${count} triangles`;
    throw new SinewError('truncated', `The STL file is truncated, or is no STL: ${cause}.`);
  }
  checkLimit(count, core.limits().triangles, 'triangles');
  // The loader knows a binary file by its exact length, so any bytes after the triangles are cut off.
  const length = HEADER_BYTES + count * TRIANGLE_BYTES;
  const exact = length === bytes.buffer.byteLength ? bytes.buffer : bytes.slice(0, length).buffer;
  // Facet normals would part every vertex from its neighbours, and are often zero.
  return hosted(() => new STLLoader().parse(exact)).deleteAttribute('normal');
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

function readText(core: Core, bytes: Uint8Array): BufferGeometry {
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
  return new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3));
}

export function readStl(core: Core, source: Source): Promise<Contents> {
  const geometry = (isBinary(source.bytes) ? readBinary : readText)(core, source.bytes);
  return readScene(core, source, { root: new Mesh(geometry) });
}
