// What gives each part of a character its base colour.
import { type PartArrays, splitIntoParts } from '../engine/layout.ts';
import type { Appearance, Character } from '../engine/types.ts';
import { type MaterialJson, materialsAsGltf } from '../formats/gltf/materials.ts';

export type Image = Appearance['images'][number];

export interface Surface {
  part: PartArrays;
  material?: NonNullable<MaterialJson['materials']>[number];
  map?: {
    image: Image;
    sampler?: NonNullable<MaterialJson['samplers']>[number];
    /** For each of the part's vertices, after the texture's transform. */
    uvs: Float32Array;
  };
}

interface TextureTransform {
  offset?: [number, number];
  rotation?: number;
  scale?: [number, number];
  texCoord?: number;
}

function transformed(uvs: Float32Array, { offset = [0, 0], rotation = 0, scale = [1, 1] }: TextureTransform) {
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  return uvs.map((_, i) => {
    const [u, v] = [scale[0] * uvs[i & ~1]!, scale[1] * uvs[i | 1]!];
    return i % 2 === 0 ? offset[0] + cos * u + sin * v : offset[1] - sin * u + cos * v;
  });
}

export function surfacesOf(character: Character): Surface[] {
  const { materials = [], textures = [], samplers = [] } = materialsAsGltf(character.appearance, []);
  return splitIntoParts(character).map((part) => {
    const material = materials[part.material];
    const { index = -1, texCoord = 0, extensions } = material?.pbrMetallicRoughness?.baseColorTexture ?? {};
    const transform = (extensions?.KHR_texture_transform ?? {}) as TextureTransform;
    const texture = textures[index];
    const alternatives = Object.values(texture?.extensions ?? {}) as { source?: number }[];
    const image = character.appearance.images[texture?.source ?? alternatives[0]?.source ?? -1];
    const uvs = part.attributes.find(({ semantic }) => semantic === `TEXCOORD_${transform.texCoord ?? texCoord}`);
    const sampler = samplers[texture?.sampler ?? -1];
    return { part, material, map: image && uvs && { image, sampler, uvs: transformed(uvs.values, transform) } };
  });
}

export const isOpaque = ({ material }: Surface) => (material?.alphaMode ?? 'OPAQUE') === 'OPAQUE';

/** Nothing for an image that the browser cannot decode, as in the viewport. */
export function decodeImage({ bytes, mimeType }: Image): Promise<ImageBitmap | undefined> {
  return createImageBitmap(new Blob([bytes], { type: mimeType })).catch(() => undefined);
}

export function canvasOf(width: number, height: number): OffscreenCanvasRenderingContext2D {
  const canvas = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
  canvas.imageSmoothingQuality = 'high';
  return canvas;
}
