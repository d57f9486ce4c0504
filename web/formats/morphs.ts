import type { Part } from '../engine/types.ts';

export type Morph = Part['morphs'][number];

/** Three numbers for each of `vertexCount` vertices, from those for `vertices` alone. */
export function spread(values: Float32Array, vertices: Uint32Array, vertexCount: number): Float32Array<ArrayBuffer> {
  const dense = new Float32Array(3 * vertexCount);
  for (let i = 0; i < values.length; i++) dense[3 * vertices[Math.floor(i / 3)]! + (i % 3)] = values[i]!;
  return dense;
}
