// The materials of formats older than glTF, which share only a colour, an opacity and a colour texture.
import { type GLTF, ImageUtils } from '@gltf-transform/core';
import type { Appearance, Warning } from '../engine/types.ts';
import { warnOf } from './model.ts';
import type { FindSideFile } from './side-files.ts';

export interface Surface {
  name: string;
  /** Linear red, green and blue. */
  colour: number[];
  opacity: number;
  /** A reference to an image file. */
  texture?: string;
  /** Whether the texture's alpha cuts holes, as in cards of hair. */
  cutOut?: boolean;
}

export interface Materials extends Pick<Appearance, 'materials' | 'images'> {
  /** For each surface, whether its texture was found. */
  textured: boolean[];
  warnings: Warning[];
}

export const PLAIN_GREY = [0.5, 0.5, 0.5];

function fraction(value: number, otherwise: number): number {
  return Number.isFinite(value) ? Math.min(Math.max(value, 0), 1) : otherwise;
}

function materialOf(surface: Surface, texture: number): GLTF.IMaterial {
  // Exporters write a colour beside a texture that the texture is meant to replace.
  const colour = texture >= 0 ? [1, 1, 1] : surface.colour.map((channel) => fraction(channel, 0));
  const opacity = fraction(surface.opacity, 1);
  const masked = surface.cutOut && texture >= 0;
  return {
    name: surface.name,
    doubleSided: true,
    alphaMode: opacity < 1 ? 'BLEND' : masked ? 'MASK' : undefined,
    pbrMetallicRoughness: {
      baseColorFactor: [...colour, opacity],
      baseColorTexture: texture >= 0 ? { index: texture } : undefined,
      metallicFactor: 0,
      roughnessFactor: 0.8,
    },
  };
}

/** Nothing, unless it is a PNG or a JPEG, which are all that glTF allows unextended. */
async function imageOf(file: Blob | undefined): Promise<Appearance['images'][number] | undefined> {
  const bytes = new Uint8Array(file ? await file.arrayBuffer() : new ArrayBuffer(0));
  const mimeType = ImageUtils.getMimeType(bytes);
  return mimeType ? { mimeType, bytes } : undefined;
}

/** `lost` names side files that are already known to be missing, to be warned of with the textures. */
export async function materialsOf(
  surfaces: Surface[],
  findSideFile: FindSideFile,
  lost: string[] = [],
): Promise<Materials> {
  const references = surfaces.map(({ texture }) => texture);
  const images: Appearance['images'] = [];
  const found: (string | undefined)[] = [];
  const missing = [...lost];
  for (const reference of new Set(references.filter((one) => one !== undefined))) {
    const image = await imageOf(await findSideFile(reference));
    if (image) images.push(image);
    (image ? found : missing).push(reference);
  }

  const materials = surfaces.map((surface) => materialOf(surface, found.indexOf(surface.texture)));
  const advice = 'The model needs its side files with it, and its textures as PNG or JPEG';
  return {
    materials:
      surfaces.length > 0 ? JSON.stringify({ materials, textures: images.map((_, source) => ({ source })) }) : '',
    images,
    textured: references.map((reference) => found.includes(reference)),
    warnings: warnOf(missing.length, 'side-files-missing', `${advice}; it is shown without ${missing.join(', ')}.`),
  };
}
