// A coat is a texture and the way that it is worn. Coats are numbered from 1, and a vertex with 0 has only its colour.
import { type GLTF, ImageUtils } from '@gltf-transform/core';
import { EXTTextureWebP } from '@gltf-transform/extensions';
import { SinewError } from '../engine/errors.ts';
import type { Appearance } from '../engine/types.ts';
import { type Coat, MOST_COATS, TEXTURE_SIDE, WRAPS } from './link-schema.ts';
import { type Image, type Surface, decodeImage } from './surfaces.ts';

const NEAREST = 9728;
const MATT = { metallicFactor: 0, roughnessFactor: 0.8 };

/** By its own bytes. Nothing for one that a link cannot hold, whether for its format or for its size. */
export function imageTypeOf(bytes: Uint8Array): string | undefined {
  EXTTextureWebP.register();
  try {
    const type = ImageUtils.getMimeType(bytes) ?? '';
    const fits = ImageUtils.getSize(bytes, type)?.every((side) => side > 0 && side <= TEXTURE_SIDE);
    return fits && /png|jpeg|webp/.test(type) ? type : undefined;
  } catch {
    return undefined;
  }
}

/** The coats of the surfaces that wear one of these images, and each surface's number. */
export function coatsOf(surfaces: Surface[], images: Image[]): { coats: Coat[]; numbers: number[] } {
  const coats = new Map<string, Coat>();
  const numbers = surfaces.map(({ material, map }) => {
    if (!map || !images.includes(map.image)) return 0;
    const { wrapS, wrapT, magFilter } = map.sampler ?? {};
    const wrap = (mode: number | undefined) => WRAPS.find((known) => known === mode) ?? WRAPS[0];
    const coat: Coat = {
      image: images.indexOf(map.image),
      wrap: [wrap(wrapS), wrap(wrapT)],
      nearest: magFilter === NEAREST,
      unlit: !!material?.extensions?.KHR_materials_unlit,
      alpha: (['MASK', 'BLEND'] as const).find((mode) => mode === material?.alphaMode) ?? 'OPAQUE',
      cutoff: Math.min(Math.max(material?.alphaCutoff ?? 0.5, 0), 1),
    };
    const key = JSON.stringify(coat);
    if (coats.size < MOST_COATS) coats.set(key, coat);
    return [...coats.keys()].indexOf(key) + 1;
  });
  return { coats: [...coats.values()], numbers };
}

/** Its size is read before it is decoded, since a few bytes can ask for gigabytes. */
async function checkedImage(bytes: Image['bytes']): Promise<Image> {
  const mimeType = imageTypeOf(bytes);
  const bitmap = mimeType && (await decodeImage({ mimeType, bytes }));
  if (!bitmap) throw new SinewError('corrupted', 'A texture in it has been altered.');
  bitmap.close();
  return { mimeType, bytes };
}

/** A material for the vertices with no coat, and then one for each coat. */
export async function materialsOf(coats: Coat[], packed: Image['bytes'][]): Promise<Omit<Appearance, 'parts'>> {
  if (coats.some(({ image }) => image >= packed.length))
    throw new SinewError('corrupted', 'A texture is missing from it.');
  const images = await Promise.all(packed.map(checkedImage));
  const isWebp = ({ image }: Coat) => images[image]!.mimeType === 'image/webp';
  const worn = coats.map(({ alpha, cutoff, unlit }, index): GLTF.IMaterial => {
    return {
      doubleSided: true,
      pbrMetallicRoughness: { ...MATT, baseColorTexture: { index } },
      alphaMode: alpha,
      ...(alpha === 'MASK' && { alphaCutoff: cutoff }),
      ...(unlit && { extensions: { KHR_materials_unlit: {} } }),
    };
  });
  const required = coats.some(isWebp) ? ['EXT_texture_webp'] : [];
  const textured = {
    textures: coats.map((coat, sampler) =>
      isWebp(coat)
        ? { sampler, extensions: { EXT_texture_webp: { source: coat.image } } }
        : { sampler, source: coat.image },
    ),
    samplers: coats.map(({ wrap: [wrapS, wrapT], nearest }) => ({
      wrapS,
      wrapT,
      ...(nearest && { magFilter: NEAREST }),
    })),
    extensionsUsed: [...required, 'KHR_materials_unlit'],
    extensionsRequired: required,
  };
  const materials = [{ doubleSided: true, pbrMetallicRoughness: MATT }, ...worn];
  return { images, materials: JSON.stringify({ materials, ...(coats.length > 0 && textured) }) };
}
