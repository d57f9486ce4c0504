// A character keeps its materials as glTF JSON, so that no property or extension is lost on the way through.
import type { GLTF } from '@gltf-transform/core';
import { SinewError } from '../../engine/errors.ts';
import type { Appearance } from '../../engine/types.ts';

export type MaterialJson = Pick<
  GLTF.IGLTF,
  'materials' | 'textures' | 'samplers' | 'extensionsUsed' | 'extensionsRequired'
>;

/** Only these members are ever kept or read back, so the JSON cannot bring in an address to fetch. */
export function materialMembers(json: MaterialJson): MaterialJson {
  const { materials, textures, samplers } = json;
  const text = JSON.stringify({ materials, textures });
  const mentioned = (names: string[] = []) => names.filter((name) => text.includes(`"${name}":`));
  return {
    materials,
    textures,
    samplers,
    extensionsUsed: mentioned(json.extensionsUsed),
    extensionsRequired: mentioned(json.extensionsRequired),
  };
}

export function extractMaterials(json: GLTF.IGLTF, extras?: object): string {
  return json.materials?.length || extras ? JSON.stringify({ ...materialMembers(json), extras }) : '';
}

/** A glTF file of nothing but the materials, with each image at the address of the same index. */
export function materialsAsGltf({ materials, images }: Appearance, imageUris: string[]): GLTF.IGLTF {
  return {
    asset: { version: '2.0' },
    ...materialMembers(JSON.parse(materials || '{}') as MaterialJson),
    images: images.map(({ mimeType }, i) => ({ mimeType, uri: imageUris[i] })),
  };
}

/** The core carries the materials without reading them, so a file's are checked here. */
export function checkMaterials(appearance: Appearance): void {
  try {
    materialsAsGltf(appearance, []);
  } catch {
    throw new SinewError('bad-input', "The file's materials are not glTF JSON.");
  }
}
