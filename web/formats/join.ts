// Several meshes that are bound to one skeleton, as one character.
import type { GLTF } from '@gltf-transform/core';
import type { Appearance, Character } from '../engine/types.ts';
import { type MaterialJson, extractMaterials } from './gltf/materials.ts';
import { provenanceOf } from './gltf/provenance.ts';

type Numbers = Float64Array<ArrayBuffer> | Uint32Array<ArrayBuffer> | Uint16Array<ArrayBuffer>;

function inRow<Array extends Numbers>(type: new (length: number) => Array, first: Array, second: Array): Array {
  const both = new type(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}

function partsOf({ appearance: { parts }, body: { mesh } }: Character): Appearance['parts'] {
  const counts = { vertexCount: mesh.positions.length / 3, triangleCount: mesh.triangles.length / 3 };
  return parts.length > 0 ? parts : [{ name: '', material: -1, ...counts, attributes: [], morphs: [] }];
}

/** The second's materials, textures, samplers and images are numbered on from the first's. */
function joinedMaterials(first: Appearance, second: Appearance): { materials: string; offset: number } {
  const own = JSON.parse(first.materials || '{}') as MaterialJson;
  const steps: Record<string, number> = { source: first.images.length, sampler: own.samplers?.length ?? 0 };
  const added = JSON.parse(second.materials || '{}', (key, value: unknown) => {
    if (typeof value === 'number' && Object.hasOwn(steps, key)) return value + steps[key]!;
    const index = (value as Partial<GLTF.ITextureInfo> | null)?.index;
    return key.endsWith('Texture') && index !== undefined
      ? { ...value!, index: index + (own.textures?.length ?? 0) }
      : value;
  }) as MaterialJson;
  const members = ['materials', 'textures', 'samplers', 'extensionsUsed', 'extensionsRequired'] as const;
  const json = members.map((member) => [member, [...new Set([...(own[member] ?? []), ...(added[member] ?? [])])]]);

  const [kept, more] = [provenanceOf(first), provenanceOf(second)];
  const provenance = {
    ...more,
    ...kept,
    // These number the first's vertices, images and materials.
    face: kept.face,
    thumbnail: kept.thumbnail,
    avatar0: kept.avatar0,
    copyright: [...new Set([kept.copyright, more.copyright])].filter(Boolean).join('; ') || undefined,
    imageNames: [...first.images.map((_, i) => kept.imageNames?.[i] ?? ''), ...(more.imageNames ?? [])],
    meshNames: [...(kept.meshNames ?? []), ...(more.meshNames ?? [])],
  };
  const materials = extractMaterials(Object.fromEntries(json) as GLTF.IGLTF, provenance);
  return { materials, offset: own.materials?.length ?? 0 };
}

/** All but its mesh is the first's. */
export function joined(first: Character, second: Character): Character {
  const [own, added] = [first.body, second.body];
  const vertices = own.mesh.positions.length / 3;
  const mesh = {
    positions: inRow(Float64Array, own.mesh.positions, added.mesh.positions),
    triangles: inRow(
      Uint32Array,
      own.mesh.triangles,
      added.mesh.triangles.map((vertex) => vertex + vertices),
    ),
  };
  const { materials, offset } = joinedMaterials(first.appearance, second.appearance);
  const parts = partsOf(second).map((part) => ({ ...part, material: part.material < 0 ? -1 : part.material + offset }));
  const images = [...first.appearance.images, ...second.appearance.images];
  return {
    ...first,
    body: { ...own, mesh, weights: inRow(Uint16Array, own.weights, added.weights) },
    appearance: { parts: [...partsOf(first), ...parts], materials, images },
  };
}
