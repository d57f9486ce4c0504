// The faults that glTF-Transform would pass over in silence, or report as something else.
import { Accessor, GLB_BUFFER, type GLTF, type JSONDocument } from '@gltf-transform/core';
import type { Core } from '../../engine/core.ts';
import { SinewError, checkLimit } from '../../engine/errors.ts';
import { charactersOf } from '../text.ts';

const HEADER_BYTES = 12;
/** Nodes, each the child of the last. It leaves room for a plain node between every two joints. */
const MOST_DEPTH = 4096;
/** Sparse, shared and compressed data can each be far larger than the file. */
const MOST_DECODED_BYTES = 2_000_000_000;

export function checkHeader(bytes: Uint8Array<ArrayBuffer>): void {
  if (!'glTF'.startsWith(charactersOf(bytes.subarray(0, 4)))) {
    throw new SinewError('bad-input', 'This is not a GLB file: it does not begin with the glTF signature.');
  }
  if (bytes.length < HEADER_BYTES)
    throw new SinewError('truncated', 'The GLB file is truncated: it ends inside its header.');
  const header = new DataView(bytes.buffer, bytes.byteOffset);
  const [version, length] = [header.getUint32(4, true), header.getUint32(8, true)];
  if (version !== 2)
    throw new SinewError('unsupported', `The file is glTF version ${version}, and Sinew reads version 2.`);
  if (bytes.length < length)
    throw new SinewError('truncated', `The GLB file is truncated: it has ${bytes.length} of its ${length} bytes.`);
}

export function checkText(bytes: Uint8Array): void {
  const text = new TextDecoder().decode(bytes).trim();
  if (!text.startsWith('{')) throw new SinewError('bad-input', 'This is not a glTF file: it is not JSON.');
  if (!text.endsWith('}')) throw new SinewError('truncated', 'The glTF file is truncated: its JSON is never closed.');
}

/** A buffer that meshopt's decoder fills has no bytes of its own. */
export function checkBuffers({ json, resources }: JSONDocument): void {
  json.buffers?.forEach(({ uri, byteLength }, index) => {
    const present = resources[uri ?? (index === 0 ? GLB_BUFFER : '')]?.length ?? byteLength;
    if (present < byteLength) {
      throw new SinewError('truncated', `The model's data is truncated: it has ${present} of its ${byteLength} bytes.`);
    }
  });
}

/** The library allocates whatever an accessor claims to hold, and reads on into its neighbour's bytes. */
export function checkAccessors(core: Core, { accessors = [], bufferViews = [] }: GLTF.IGLTF): void {
  // None needs more than the corners of the largest mesh.
  const mostElements = 3 * core.limits().triangles;
  let decodedBytes = 0;
  for (const { extensions } of bufferViews) {
    const packed = extensions?.EXT_meshopt_compression as { count: number; byteStride: number } | undefined;
    if (packed) decodedBytes += packed.count * packed.byteStride;
  }
  accessors.forEach(({ count, type, componentType, bufferView, byteOffset = 0 }, index) => {
    checkLimit(count, mostElements, 'vertices or indices');
    const view = bufferViews[bufferView ?? -1];
    const size = Accessor.getElementSize(type) * Accessor.getComponentSize(componentType);
    if (view && byteOffset + (count - 1) * (view.byteStride ?? size) + size > view.byteLength) {
      throw new SinewError('bad-input', `Accessor ${index} of the file reaches past the end of its data.`);
    }
    decodedBytes += count * size;
  });
  checkLimit(decodedBytes, MOST_DECODED_BYTES, 'bytes unpacked');
}

/** Peels off nodes that have no parent left, a generation at a time. Only a cycle keeps any from being reached. */
export function checkNodes(core: Core, { nodes = [], skins = [] }: GLTF.IGLTF): void {
  for (const { joints } of skins) checkLimit(new Set(joints).size, core.limits().joints, 'joints');
  const parentsLeft = nodes.map(() => 0);
  for (const { children = [] } of nodes) for (const child of children) parentsLeft[child]!++;
  let [depth, reached] = [0, 0];
  for (let level = nodes.filter((_, i) => parentsLeft[i] === 0); level.length > 0; depth++) {
    reached += level.length;
    level = level.flatMap(({ children = [] }) =>
      children.flatMap((child) => (--parentsLeft[child]! === 0 ? nodes[child]! : [])),
    );
  }
  if (reached < nodes.length)
    throw new SinewError('bad-input', "The file's nodes form a cycle: one is its own ancestor.");
  checkLimit(depth, MOST_DEPTH, 'levels of nested nodes');
}
