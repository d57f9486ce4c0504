import type { GLTF } from '@gltf-transform/core';
import type { Part } from '../../engine/types.ts';
import { type Morph, spread } from '../morphs.ts';
import { type GlbBuilder, TARGETS } from './glb-builder.ts';

/** Past this share of a part's vertices, listing them takes more room than it saves. */
const MOST_SPARSE_SHARE = 0.75;

function addTarget(glb: GlbBuilder, morph: Morph, { vertexCount, attributes }: Part): Record<string, number> {
  const { vertices } = morph;
  const add = (values: Float32Array, bounded?: true) => {
    if (vertices.length > MOST_SPARSE_SHARE * vertexCount)
      return glb.addAccessor(spread(values, vertices, vertexCount), 3, { target: TARGETS.vertices, bounded });
    // Not every reader takes an accessor with no data at all.
    return vertices.length > 0
      ? glb.addSparseVectors(values, vertices, vertexCount)
      : glb.addSparseVectors(new Float32Array(3), new Uint32Array(1), vertexCount);
  };
  const target: Record<string, number> = { POSITION: add(morph.positions, true) };
  for (const [semantic, values] of Object.entries({ NORMAL: morph.normals, TANGENT: morph.tangents })) {
    if (values.length > 0 && attributes.some((base) => base.semantic === semantic)) target[semantic] = add(values);
  }
  return target;
}

export function addTargets(glb: GlbBuilder, part: Part): GLTF.IMeshPrimitive['targets'] {
  return part.morphs.length > 0 ? part.morphs.map((morph) => addTarget(glb, morph, part)) : undefined;
}

/** glTF has no place for the names, but every program looks for them here. */
export function morphLabelsOf({ morphs }: Part): Pick<GLTF.IMesh, 'weights' | 'extras'> {
  if (morphs.length === 0) return {};
  return { weights: morphs.map(({ weight }) => weight), extras: { targetNames: morphs.map(({ name }) => name) } };
}
