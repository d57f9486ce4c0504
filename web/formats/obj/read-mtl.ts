import type { GLTF } from '@gltf-transform/core';
import { type MaterialInfo, MTLLoader } from 'three/addons/loaders/MTLLoader.js';
import type { Appearance, Warning } from '../../engine/types.ts';
import { TEXTURE_TYPES, formatNamedBy } from '../kinds.ts';
import { warnOf } from '../model.ts';
import type { FindSideFile } from '../side-files.ts';
import { statementsOf } from './statements.ts';

const PLAIN_GREY = [0.5, 0.5, 0.5];
/** Such as `-s 1 1 1` or `-clamp on`, before a texture's name. */
const TEXTURE_OPTIONS = /^(?:-[a-z]+(?: +(?:[-+.\d]+|on|off)(?= ))+ +)*/i;

function fraction(value: unknown, otherwise: number): number {
  return Number.isFinite(Number(value)) ? Math.min(Math.max(Number(value), 0), 1) : otherwise;
}

function materialOf(name: string, info: MaterialInfo, texture: number): GLTF.IMaterial {
  // Exporters write a colour beside a texture that the texture is meant to replace.
  const colour = texture >= 0 ? [1, 1, 1] : (info.kd ?? PLAIN_GREY).map((channel) => fraction(channel, 0));
  const opacity = fraction(info.d, 1);
  return {
    name,
    doubleSided: true,
    alphaMode: opacity < 1 ? 'BLEND' : undefined,
    pbrMetallicRoughness: {
      baseColorFactor: [...colour, opacity],
      baseColorTexture: texture >= 0 ? { index: texture } : undefined,
      metallicFactor: 0,
      roughnessFactor: 0.8,
    },
  };
}

/** The named materials' colours, opacities and colour textures. One that no library defines is plain grey. */
export async function readMaterials(
  names: string[],
  libraries: string[],
  findSideFile: FindSideFile,
): Promise<Pick<Appearance, 'materials' | 'images'> & { textured: boolean[]; warnings: Warning[] }> {
  const missing = [];
  const infos = new Map<string, MaterialInfo>();
  for (const library of libraries) {
    const file = await findSideFile(library);
    if (!file) missing.push(library);
    const defined = file ? new MTLLoader().parse(statementsOf(await file.arrayBuffer()), '').materialsInfo : {};
    for (const [name, info] of Object.entries(defined)) infos.set(name, info);
  }

  const references = names.map((name) => infos.get(name)?.map_kd?.replace(TEXTURE_OPTIONS, ''));
  const images: Appearance['images'] = [];
  const found: (string | undefined)[] = [];
  for (const reference of new Set(references.filter((one) => one !== undefined))) {
    const mimeType = TEXTURE_TYPES[formatNamedBy(reference, Object.keys(TEXTURE_TYPES)) ?? ''];
    const file = mimeType && (await findSideFile(reference));
    if (file) images.push({ mimeType, bytes: new Uint8Array(await file.arrayBuffer()) });
    (file ? found : missing).push(reference);
  }

  const materials = names.map((name, i) => materialOf(name, infos.get(name) ?? {}, found.indexOf(references[i])));
  const advice = 'An OBJ needs its MTL file and its PNG or JPEG textures with it';
  return {
    materials: JSON.stringify({ materials, textures: images.map((_, source) => ({ source })) }),
    images,
    textured: references.map((reference) => found.includes(reference)),
    warnings: warnOf(missing.length, 'side-files-missing', `${advice}; it is shown without ${missing.join(', ')}.`),
  };
}
