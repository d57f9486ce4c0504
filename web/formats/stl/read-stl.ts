import { Mesh } from 'three';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';
import type { Core } from '../../engine/core.ts';
import { SinewError, checkLimit } from '../../engine/errors.ts';
import type { Contents, Source } from '../model.ts';
import { checkTriples, textOf } from '../text.ts';
import { hosted } from '../three/hosting.ts';
import { readScene } from '../three/read-scene.ts';

const COUNT_OFFSET = 80;
const HEADER_BYTES = 84;
const TRIANGLE_BYTES = 50;

/** A binary file may begin with "solid" too, but the top byte of its count is below any character of a text. */
function isBinary(bytes: Uint8Array): boolean {
  return bytes.length >= HEADER_BYTES && bytes[HEADER_BYTES - 1]! < '\t'.charCodeAt(0);
}

/** The loader knows a binary file by its exact length, so any bytes after the triangles are cut off. */
function checkedBinary(core: Core, bytes: Uint8Array<ArrayBuffer>): ArrayBuffer {
  const count = new DataView(bytes.buffer, bytes.byteOffset).getUint32(COUNT_OFFSET, true);
  const present = Math.floor((bytes.length - HEADER_BYTES) / TRIANGLE_BYTES);
  if (present < count) {
    const cause = `it has ${present} of its ${count} triangles`;
    throw new SinewError('truncated', `The STL file is truncated, or is no STL: ${cause}.`);
  }
  checkLimit(count, core.limits().triangles, 'triangles');
  return bytes.slice(0, HEADER_BYTES + count * TRIANGLE_BYTES).buffer;
}

/** The facets as one solid with no name, which is the only place where the loader's keywords could mislead it. */
function checkedText(core: Core, bytes: Uint8Array): string {
  const text = textOf(bytes).toLowerCase();
  if (!/^\s*solid/.test(text)) {
    throw new SinewError('bad-input', 'This is not an STL file: it has neither a binary header nor the word "solid".');
  }
  if (!text.slice(text.trimEnd().lastIndexOf('\n') + 1).includes('endsolid')) {
    throw new SinewError('truncated', 'The STL file is truncated: it does not end with "endsolid".');
  }
  checkTriples(text, 'vertex', 'vertex', 'STL');
  const facets = text.replace(/^[ \t]*(?:end)?solid.*/gm, '');
  const count = facets.match(/endfacet/g)?.length ?? 0;
  checkLimit(count, core.limits().triangles, 'triangles');
  if ((facets.match(/vertex/g)?.length ?? 0) !== 3 * count) {
    throw new SinewError('bad-input', 'A facet of the STL file does not have three vertices; export it again.');
  }
  // Padded, because the loader looks at a binary header's worth of any file.
  return `solid\n${facets}\nendsolid`.padEnd(HEADER_BYTES);
}

export function readStl(core: Core, source: Source): Promise<Contents> {
  const file = isBinary(source.bytes) ? checkedBinary(core, source.bytes) : checkedText(core, source.bytes);
  // Facet normals would part every vertex from its neighbours, and are often zero.
  const geometry = hosted(() => new STLLoader().parse(file)).deleteAttribute('normal');
  return readScene(core, source, { root: new Mesh(geometry) });
}
